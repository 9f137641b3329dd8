-- Living beside uuid and text.
\pset tuples_only on
\pset format unaligned
BEGIN;
CREATE TABLE v (id uuidv7 PRIMARY KEY DEFAULT gen_uuidv7(), n int);
CREATE TABLE u (id ulid PRIMARY KEY, n int);
CREATE TABLE plain (id uuid PRIMARY KEY, n int);
INSERT INTO v VALUES ('017f22e2-79b0-7cc3-98c4-dc0c0c07398f', 0);
INSERT INTO v (n) SELECT generate_series(1, 10000);
INSERT INTO u TABLE v;
INSERT INTO plain TABLE v;
ANALYZE u, v, plain;

CREATE FUNCTION rows_by_index(target text, query text) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
    found bigint;
BEGIN
    EXECUTE query INTO found;
    RETURN CASE WHEN uses_index(target || '_pkey', query) THEN found::text ELSE 'no index' END;
END $$;

-- Values and lists of each type find the row through the index.
SELECT target, string_agg(rows_by_index(target, format('SELECT count(n) FROM %s WHERE %s', target,
           format(test, format('%L::%s', '017f22e2-79b0-7cc3-98c4-dc0c0c07398f', type)))), ' ')
FROM unnest('{u,v,plain}'::text[]) AS target, unnest('{uuid,ulid,uuidv7,text,varchar,bpchar}'::text[]) AS type,
     unnest(ARRAY['id = %s', '%s >= id', 'id = ANY (ARRAY[%s])']) AS test
WHERE target <> 'plain' OR type ~ '^u' GROUP BY 1 ORDER BY 1;

-- So do parameters, in a generic plan.
SET LOCAL plan_cache_mode = force_generic_plan;
PREPARE by_string(varchar) AS SELECT count(n) FROM u WHERE id = $1;
PREPARE by_strings(text[]) AS SELECT count(n) FROM u WHERE id = ANY ($1);
PREPARE by_uuid(uuid) AS SELECT count(n) FROM u WHERE id = $1;
SELECT rows_by_index('u', $$EXECUTE by_string('01FWHE4YDGFK1SHH6W1G60EECF')$$),
       rows_by_index('u', $$EXECUTE by_strings('{01fwhe4ydgfk1shh6w1g60eecf}')$$),
       rows_by_index('u', $$EXECUTE by_uuid('017f22e2-79b0-7cc3-98c4-dc0c0c07398f')$$);

-- A join uses the index on either side.
SELECT a, b, rows_by_index(b, format('SELECT count(b.n) FROM %s a JOIN %s b ON a.id = b.id WHERE a.n = 7', a, b))
FROM unnest('{u,v,plain}'::text[]) AS a, unnest('{u,v,plain}'::text[]) AS b WHERE a <> b ORDER BY 1, 2;

-- Hash and merge joins between the types find every row.
SET LOCAL enable_nestloop = off;
SET LOCAL enable_hashjoin = off;
\set all_three 'SELECT count(*) FROM u JOIN plain ON u.id = plain.id JOIN v ON v.id = u.id'
:all_three WHERE (SELECT uses_node('Merge Join', :'all_three'));
RESET enable_hashjoin;
SET LOCAL enable_mergejoin = off;
:all_three WHERE (SELECT uses_node('Hash Join', :'all_three'));
RESET enable_mergejoin;
RESET enable_nestloop;

-- Hash and BRIN indexes serve a uuid too, and hash partitions are pruned by one.
CREATE TABLE other AS TABLE u;
SET LOCAL enable_seqscan = off;
\set lookup 'SELECT count(n) FROM other WHERE id = uuid ''017f22e2-79b0-7cc3-98c4-dc0c0c07398f'''
CREATE INDEX other_pkey ON other USING hash (id);
SELECT rows_by_index('other', :'lookup');
DROP INDEX other_pkey;
CREATE INDEX other_pkey ON other USING brin (id);
SELECT rows_by_index('other', :'lookup');
DROP INDEX other_pkey;
CREATE INDEX other_pkey ON other USING brin (id ulid_minmax_multi_ops);
SELECT rows_by_index('other', :'lookup');
RESET enable_seqscan;
DROP TABLE other;
CREATE TABLE other (LIKE u) PARTITION BY HASH (id);
CREATE TABLE even PARTITION OF other FOR VALUES WITH (MODULUS 2, REMAINDER 0);
CREATE TABLE odd PARTITION OF other FOR VALUES WITH (MODULUS 2, REMAINDER 1);
INSERT INTO other TABLE u;
SELECT cardinality(tables_read(:'lookup')), (:lookup);

-- Foreign keys work in both directions.
CREATE TABLE refs (to_u uuid REFERENCES u, to_v uuid REFERENCES v,
                   from_u ulid REFERENCES plain ON DELETE CASCADE, from_v uuidv7 REFERENCES plain);
INSERT INTO refs SELECT id, id, id, NULL FROM v WHERE n = 0;
SELECT sqlstate_of(format('INSERT INTO refs (%s) VALUES (gen_uuidv7())', name))
FROM unnest('{to_u,to_v,from_u,from_v}'::text[]) AS name;
SELECT sqlstate_of('DELETE FROM u WHERE n = 0'), sqlstate_of('DELETE FROM v WHERE n = 0');
DELETE FROM plain WHERE n = 0;
SELECT count(*) FROM refs;
DROP TABLE refs;

-- Changing between uuid and ulid leaves the heap's file as it is.
SELECT pg_relation_filenode('plain') AS heap \gset
ALTER TABLE plain ALTER id TYPE ulid;
SELECT pg_relation_filenode('plain') = :heap FROM bt_index_check('plain_pkey', true);
ALTER TABLE plain ALTER id TYPE uuid;
SELECT pg_relation_filenode('plain') = :heap;

-- Comparisons need nothing on the search path.
SET LOCAL search_path = '';
SELECT count(*) FROM public.u WHERE id = '01FWHE4YDGFK1SHH6W1G60EECF' AND id < now() AND id IS DISTINCT FROM NULL;
RESET search_path;

-- The limits. ulid and uuidv7 need a cast to meet in a UNION, a COALESCE or a foreign key.
SELECT sqlstate_of('SELECT id FROM u UNION SELECT id FROM v'),
       sqlstate_of('SELECT coalesce(gen_ulid(), gen_uuidv7())'),
       sqlstate_of('CREATE TABLE refs (id uuidv7 REFERENCES u)'),
       sqlstate_of('SELECT id FROM u UNION SELECT id::ulid FROM v');

-- An exclusion constraint takes the id as a uuid.
SELECT sqlstate_of('CREATE TABLE bookings (id ulid, at int4range, EXCLUDE USING gist (id WITH =, at WITH &&))');
CREATE TABLE bookings (id ulid, at int4range, EXCLUDE USING gist ((id::uuid) WITH =, at WITH &&));
SELECT sqlstate_of($$INSERT INTO bookings SELECT id, '[1,5)' FROM gen_ulid() AS id, generate_series(1, 2)$$);

-- IN with typed strings becomes a chain of ORs, where = ANY stays one condition.
CREATE VIEW listed AS SELECT n FROM u WHERE id IN (varchar '01FWHE4YDGFK1SHH6W1G60EECF', varchar '01GV5PA9EQG7D82Q3Y4PKBZSYV');
SELECT pg_get_viewdef('listed') ~ ' OR ';

-- A foreign key from text is accepted by some versions only, so both sides should be converted.
SELECT (sqlstate_of('CREATE TABLE refs (id text REFERENCES u)') = 'ok')
       = (current_setting('server_version_num')::int < 180000);

-- uuid still does not compare with text.
SELECT sqlstate_of($$SELECT gen_random_uuid() = text 'x'$$);
ROLLBACK;
