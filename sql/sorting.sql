-- Sorting with abbreviated keys gives the order of the bytes, whether the keys differ, tie, or
-- are given up because nearly all are equal.
\pset tuples_only on
\pset format unaligned
CREATE TEMP TABLE shapes (type text, shape text, id text);
SELECT * FROM for_each_type($$
    INSERT INTO shapes SELECT '%1$s', shape, id FROM generate_series(1, 25000) AS n, LATERAL (VALUES
        ('generated', gen_%1$s()),
        ('any time', gen_%1$s(to_timestamp(hashint4(n) + 2147483648))),
        ('one tick', gen_%1$s(now())),
        ('one prefix', overlay(gen_%1$s(now())::bytea PLACING '\x0000000000007000' FROM 1)::%1$s)
    ) AS ids (shape, id);
    INSERT INTO shapes SELECT '%1$s', 'any time', id FROM unnest(
        ARRAY[%1$s_lower_bound('-infinity'), %1$s_upper_bound('infinity'), NULL]) AS id $$);

CREATE FUNCTION pg_temp.sorts_as_bytes(type text, shape text) RETURNS boolean LANGUAGE plpgsql AS $$
DECLARE
    same boolean;
BEGIN
    EXECUTE format('CREATE TEMP TABLE shuffled AS SELECT id::%1$s FROM shapes
                    WHERE type = %1$L AND shape = %2$L ORDER BY hashtext(id)', type, shape);
    CREATE INDEX built ON shuffled (id DESC);
    PERFORM bt_index_check('built');
    DROP INDEX built;
    EXECUTE 'SELECT ARRAY(SELECT id FROM shuffled ORDER BY id)::bytea[]
                  = ARRAY(SELECT id::bytea FROM shuffled ORDER BY 1)' INTO same;
    DROP TABLE shuffled;
    RETURN same;
END $$;

SELECT shape, count(*), bool_and(pg_temp.sorts_as_bytes(type, shape))
FROM (SELECT DISTINCT type, shape FROM shapes) AS cases GROUP BY 1 ORDER BY 1;

-- The same when the sort spills to disk.
SET work_mem = '64kB';
SELECT pg_temp.sorts_as_bytes('uuidv7', 'any time');
