-- Fills and indexes the new columns, the parent first. No scan blocks writes, but an UPDATE locks
-- its rows: on a large table, repeat it over ranges of id, and vacuum in between. A partitioned
-- table is prepared partition by partition. Old rows of one millisecond come out in random order.
UPDATE orders SET key = gen_ulid(created_at) WHERE key IS NULL;
CREATE UNIQUE INDEX CONCURRENTLY orders_key ON orders (key);

-- After this, no new row lacks a key.
BEGIN;
CALL lock_briefly('orders, lines, visits');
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
