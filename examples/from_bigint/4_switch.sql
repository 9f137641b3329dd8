-- Makes the new key primary, and drops the old references. A drop fails if a view or a policy still
-- uses the column. Keep orders.id for as long as old links matter.
CREATE UNIQUE INDEX CONCURRENTLY orders_old_id ON orders (id);
CREATE UNIQUE INDEX CONCURRENTLY visits_all_new ON visits_all (order_key, day);

BEGIN;
CALL lock_briefly('orders, lines, visits, totals');
DROP VIEW totals;
CREATE VIEW totals AS SELECT order_key, sum(amount) FROM lines GROUP BY 1;
ALTER POLICY visible ON lines USING (order_key IN (SELECT key FROM orders));
DROP FUNCTION fill_order_keys CASCADE;
ALTER TABLE lines DROP order_id;
ALTER TABLE visits DROP order_id;
ALTER TABLE orders DROP CONSTRAINT orders_pkey, ADD PRIMARY KEY USING INDEX orders_key;
ALTER TABLE visits_all ADD PRIMARY KEY USING INDEX visits_all_new;
ALTER TABLE visits ADD PRIMARY KEY (order_key, day);
DROP INDEX visits_key;
COMMIT;
