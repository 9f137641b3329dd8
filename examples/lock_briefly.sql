-- CALL lock_briefly('orders, lines') takes ACCESS EXCLUSIVE locks until the transaction ends.
--
-- A plain LOCK holds up every query behind it for as long as it waits, and can make one of them the
-- victim of a deadlock. This waits only briefly for each table, and otherwise lets go and tries
-- again, until the caller's lock_timeout is over. Call it first in the transaction, and name the
-- tables in the order in which your application takes them.
CREATE OR REPLACE PROCEDURE lock_briefly(tables text) LANGUAGE plpgsql AS $$
DECLARE
    callers_timeout CONSTANT text := current_setting('lock_timeout');
    deadline CONSTANT timestamptz := clock_timestamp() + nullif(callers_timeout, '0')::interval;
    member regclass;
BEGIN
    LOOP
        BEGIN
            SET LOCAL lock_timeout = '50ms';
            EXECUTE 'LOCK ' || tables;
            PERFORM set_config('lock_timeout', callers_timeout, true);
            RETURN;
        EXCEPTION WHEN lock_not_available THEN
            IF clock_timestamp() > deadline THEN RAISE; END IF;
            PERFORM pg_sleep(0.5);
        END;

        -- Autovacuum gives way only to someone who has waited for deadlock_timeout. So wait as long
        -- as the caller would for a lock that holds up no query, and let go of it again.
        FOR member IN
            WITH RECURSIVE tree (oid) AS (
                SELECT unnest(string_to_array(tables, ',')::regclass[])::oid
                UNION SELECT inhrelid FROM pg_inherits JOIN tree ON inhparent = oid)
            SELECT oid FROM tree JOIN pg_class USING (oid) WHERE relkind = 'r'
        LOOP
            EXIT WHEN clock_timestamp() > deadline;
            BEGIN
                EXECUTE format('LOCK ONLY %s IN SHARE UPDATE EXCLUSIVE MODE', member);
                RAISE lock_not_available;
            EXCEPTION WHEN lock_not_available THEN
            END;
        END LOOP;
    END LOOP;
END $$;
