-- What the made-up transactions use, whatever their schema.
CREATE DOMAIN not_zero AS int CHECK (VALUE <> 0);
CREATE FUNCTION unless_zero(moment timestamptz, n int) RETURNS timestamptz STABLE PARALLEL SAFE LANGUAGE plpgsql
    AS $$ BEGIN RETURN moment + interval '1 s' / n; END $$;

-- These two take the rows that fail a condition out of a table, and put each back where it was.
CREATE TABLE aside (leaf regclass, fields jsonb);
CREATE PROCEDURE set_aside(source regclass, condition text) LANGUAGE plpgsql AS $$
BEGIN
    EXECUTE format('WITH gone AS (DELETE FROM %s AS t WHERE (%s) IS NOT TRUE RETURNING tableoid, to_jsonb(t)) INSERT INTO aside TABLE gone',
                   source, condition);
END $$;

CREATE PROCEDURE put_back() LANGUAGE plpgsql AS $$
DECLARE
    r record;
BEGIN
    FOR r IN WITH back AS (DELETE FROM aside RETURNING *) SELECT leaf, jsonb_agg(fields) AS rows FROM back GROUP BY leaf LOOP
        EXECUTE format('INSERT INTO %s (%s) SELECT %2$s FROM jsonb_populate_recordset(NULL::%1$s, $1)', r.leaf,
                       (SELECT string_agg(attname, ', ') FROM pg_attribute
                        WHERE attrelid = r.leaf AND attnum > 0 AND NOT attisdropped AND attgenerated = ''))
        USING r.rows;
    END LOOP;
END $$;
