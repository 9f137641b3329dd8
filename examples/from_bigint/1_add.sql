-- Adds the new key and the new references. A trigger fills whichever reference a writer left out.
CREATE FUNCTION fill_order_keys() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF NEW.order_id IS NULL OR NEW.order_key <> OLD.order_key AND NEW.order_id = OLD.order_id THEN
        NEW.order_id := (SELECT id FROM orders WHERE key = NEW.order_key);
    ELSIF NEW.order_key IS NULL OR NEW.order_id <> OLD.order_id THEN
        NEW.order_key := (SELECT key FROM orders WHERE id = NEW.order_id);
    END IF;
    RETURN NEW;
END $$;

BEGIN;
CALL id_lock_briefly('orders', 'lines', 'visits');
ALTER TABLE orders ADD key ulid;  -- with the default here, the table would be rewritten
ALTER TABLE orders ALTER key SET DEFAULT gen_ulid();
ALTER TABLE lines ADD order_key ulid;
ALTER TABLE visits ADD order_key ulid;
CREATE TRIGGER fill BEFORE INSERT OR UPDATE ON lines FOR EACH ROW EXECUTE FUNCTION fill_order_keys();
CREATE TRIGGER fill BEFORE INSERT OR UPDATE ON visits FOR EACH ROW EXECUTE FUNCTION fill_order_keys();
COMMIT;
