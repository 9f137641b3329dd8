-- Makes the new columns NOT NULL. The validated constraints spare the scans.
BEGIN;
CALL id_lock_briefly('orders', 'lines', 'visits');
ALTER TABLE orders ALTER key SET NOT NULL;
ALTER TABLE lines ALTER order_key SET NOT NULL;
ALTER TABLE visits ALTER order_key SET NOT NULL;
ALTER TABLE orders DROP CONSTRAINT filled;
ALTER TABLE lines DROP CONSTRAINT filled;
ALTER TABLE visits_all DROP CONSTRAINT filled;
CREATE UNIQUE INDEX visits_key ON visits (order_key, day);  -- this and the next adopt the partitions'
ALTER TABLE visits ADD FOREIGN KEY (order_key) REFERENCES orders (key);
COMMIT;
