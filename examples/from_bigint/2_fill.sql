-- Fills and indexes the new columns, the parent first. No scan blocks writes, but an UPDATE locks
-- its rows: on a large table, repeat it over ranges of created_at, and vacuum in between. A partitioned
-- table is prepared partition by partition.
SET row_security = off;  -- an UPDATE then fails if a policy would hide a row

-- The ids of one millisecond are in random order, so they are sorted and then handed out.
WITH drawn AS (SELECT id, created_at, gen_ulid(created_at) AS key FROM orders WHERE key IS NULL)
UPDATE orders SET key = sorted.key
FROM (SELECT unnest(array_agg(id ORDER BY created_at, id)), unnest(array_agg(key ORDER BY key)) FROM drawn) AS sorted (id, key)
WHERE orders.id = sorted.id;
CREATE UNIQUE INDEX CONCURRENTLY orders_key ON orders (key);

-- After this, no new row lacks a key.
BEGIN;
CALL id_lock_briefly('orders', 'lines', 'visits');
ALTER TABLE orders ADD CONSTRAINT filled CHECK (key IS NOT NULL) NOT VALID;
ALTER TABLE lines ADD CONSTRAINT filled CHECK (order_key IS NOT NULL) NOT VALID,
    ADD CONSTRAINT to_key FOREIGN KEY (order_key) REFERENCES orders (key) NOT VALID;
ALTER TABLE visits_all ADD CONSTRAINT filled CHECK (order_key IS NOT NULL) NOT VALID,
    ADD CONSTRAINT to_key FOREIGN KEY (order_key) REFERENCES orders (key) NOT VALID;
COMMIT;

UPDATE lines SET order_key = NULL WHERE order_key IS NULL;  -- the trigger fills it
UPDATE visits SET order_key = NULL WHERE order_key IS NULL;
CREATE INDEX CONCURRENTLY ON lines (order_key);
CREATE UNIQUE INDEX CONCURRENTLY visits_all_key ON visits_all (order_key, day);
ALTER TABLE orders VALIDATE CONSTRAINT filled;
ALTER TABLE lines VALIDATE CONSTRAINT filled, VALIDATE CONSTRAINT to_key;
ALTER TABLE visits_all VALIDATE CONSTRAINT filled, VALIDATE CONSTRAINT to_key;
RESET row_security;
