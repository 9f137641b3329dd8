-- CALL move_strays('events', '1 day', 'created_at') moves the rows of the default partition into new
-- partitions. The last argument is an expression that gives the time of a row's key. Rows for which it
-- is null stay.
--
-- The rows are deleted and inserted again, which a subscriber repeats, and which fires your triggers.
-- It does all or nothing, and stops if row-level security would hide a row.
CREATE OR REPLACE PROCEDURE move_strays(parent regclass, step interval, key_time text)
LANGUAGE plpgsql SET row_security = off AS $$
DECLARE
    strays regclass;
    columns text;
    moment timestamptz := '-infinity';
    deleted bigint;
    inserted bigint;
BEGIN
    CALL id_lock_briefly(parent);
    SELECT partition INTO strays FROM id_partitions(parent) WHERE is_default;
    IF strays IS NULL THEN RETURN; END IF;
    IF EXISTS (SELECT FROM pg_constraint WHERE confrelid IN (SELECT relid FROM pg_partition_tree(parent))) THEN
        RAISE 'a foreign key refers to %, so deleting its rows could delete others', parent
            USING HINT = 'Drop the foreign key in this transaction, and add it again afterwards.';
    END IF;
    SELECT string_agg(quote_ident(attname), ', ') INTO columns FROM pg_attribute
    WHERE attrelid = parent AND attnum > 0 AND NOT attisdropped AND attgenerated = '';

    EXECUTE format('CREATE TEMP TABLE moved AS WITH gone AS (DELETE FROM %s WHERE (%s) IS NOT NULL RETURNING %s, (%2$s) AS moved_time)
                    TABLE gone', strays, key_time, columns);
    GET DIAGNOSTICS deleted = ROW_COUNT;
    LOOP
        SELECT min(moved_time) INTO moment FROM moved WHERE moved_time >= moment;
        EXIT WHEN moment IS NULL;
        PERFORM id_create_partitions(parent, step, moment, moment);
        SELECT min(until) INTO moment FROM id_partitions(parent) WHERE until > moment;
    END LOOP;
    EXECUTE format('INSERT INTO %s (%s) OVERRIDING SYSTEM VALUE SELECT %2$s FROM moved', parent, columns);
    GET DIAGNOSTICS inserted = ROW_COUNT;
    IF inserted <> deleted THEN RAISE 'a trigger or a rule kept % rows from being inserted again', deleted - inserted; END IF;
    DROP TABLE moved;
END $$;
