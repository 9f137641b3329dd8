-- Makes the new key primary, and drops the old references. A drop fails if a view or a policy still
-- uses the column. Keep orders.id for as long as old links matter.
CREATE UNIQUE INDEX CONCURRENTLY orders_old_id ON orders (id);
CREATE UNIQUE INDEX CONCURRENTLY visits_all_new ON visits_all (order_key, day);

-- The block does all or nothing, even where psql goes on after an error.
BEGIN;
CALL id_lock_briefly('orders', 'lines', 'visits', 'totals');
DO $$
DECLARE
    settings text := view_settings('totals');
BEGIN
    -- These fail if an earlier step has left a row without its new reference.
    ALTER TABLE lines ALTER order_key SET NOT NULL;
    ALTER TABLE visits ALTER order_key SET NOT NULL;
    ASSERT (SELECT count(*) FROM pg_constraint WHERE conindid = 'orders_key'::regclass AND convalidated
                                                 AND conrelid IN ('lines'::regclass, 'visits'::regclass)) = 2,
           'the new foreign keys are missing, or have not been validated';

    DROP VIEW totals;
    CREATE VIEW totals AS SELECT order_key, sum(amount) FROM lines GROUP BY 1;
    EXECUTE settings;
    ALTER POLICY visible ON lines USING (order_key IN (SELECT key FROM orders));
    DROP FUNCTION fill_order_keys CASCADE;
    ALTER TABLE lines DROP order_id;
    ALTER TABLE visits DROP order_id;
    ALTER TABLE orders DROP CONSTRAINT orders_pkey, ADD PRIMARY KEY USING INDEX orders_key;
    ALTER TABLE visits_all ADD PRIMARY KEY USING INDEX visits_all_new;
    ALTER TABLE visits ADD PRIMARY KEY (order_key, day);
    DROP INDEX visits_key;
END $$;
COMMIT;
