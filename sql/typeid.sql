-- Prefixed ids. Their planning is in test/tap, with the other types'.
\pset tuples_only on
\pset format unaligned
BEGIN;
SET LOCAL DateStyle = ISO;
SET LOCAL TimeZone = UTC;
\set T user_01fwhe4ydgfk1shh6w1g60eecf

-- Both extensions have one version number.
SELECT count(*), count(DISTINCT extversion) FROM pg_extension WHERE extname ~ '^ulid';

-- The parts, and the casts. The time is the first 48 bits, whatever the version.
SELECT id, typeid_prefix(id), id::uuid, id::ulid, id::uuidv7, id::timestamptz FROM (SELECT typeid :'T') AS known (id);
SELECT id, typeid_prefix(id) = '', id::timestamptz FROM typeid_from_uuid('', '919108f7-52d1-4320-9bac-f847db4148a8') AS id;
SELECT sqlstate_of($$SELECT typeid_from_uuid('a', gen_random_uuid())::uuidv7$$), sqlstate_of($$SELECT gen_typeid('a') = gen_uuidv7()$$);
SELECT :'T'::char(40)::typeid, typeid_is_valid(:'T'), typeid_is_valid(upper(:'T')), typeid_is_valid(' ' || :'T');
SELECT scheme, created_at, details FROM id_inspect(:'T');

-- Each refusal names its cause.
SELECT error_of(format('SELECT %L::typeid', input)) FROM unnest(ARRAY[
    'User_01fwhe4ydgfk1shh6w1g60eecf', 'v2_01fwhe4ydgfk1shh6w1g60eecf', 'café_01fwhe4ydgfk1shh6w1g60eecf',
    '_01fwhe4ydgfk1shh6w1g60eecf', 'user__01fwhe4ydgfk1shh6w1g60eecf', repeat('a', 64) || '_01fwhe4ydgfk1shh6w1g60eecf',
    'user_01fwhe4ydgfk1shh6w1g60eec', 'user_01fwhe4ydgfk1shh6w1g60eeci', 'user_81fwhe4ydgfk1shh6w1g60eecf', :'T' || ' ',
    'user_01FWHE4YDGFK1SHH6W1G60EECF', '017f22e2-79b0-7cc3-98c4-dc0c0c07398f', '2026-01-01', repeat('a', 100000)]) AS input;
SELECT error_of($$SELECT gen_typeid('order-line')$$);
SELECT error_of(format('SELECT %L::ulid', :'T'));

-- Generated ids are of version 7, and in one order with any prefix. Floor and ceiling enclose every prefix.
SELECT bool_and(id > before), bool_and(uuidv7_is_valid(id::uuid::text))
FROM (SELECT id, lag(id) OVER () AS before FROM (SELECT gen_typeid(chr(122 - n % 26)) FROM generate_series(1, 20000) AS n) AS ids (id)) AS pairs;
SELECT typeid_floor('2026-01-01'), typeid_ceil('2026-01-01'), gen_typeid('user', '2026-01-01')::uuidv7::timestamptz;
SELECT typeid_from_uuid('zz', ulid_ceil(t)) <= t, typeid_from_uuid('a', ulid_floor(t)) >= t, gen_typeid('a', t) > t
FROM (SELECT timestamptz '2026-01-01') AS at (t);

-- Where the 128 bits are equal, the prefix decides: in sorts, in comparisons and in a unique index.
CREATE TABLE same_bits (id typeid PRIMARY KEY);
INSERT INTO same_bits SELECT typeid_from_uuid(prefix, :'T'::typeid::uuid) FROM unnest('{b,"",ab,a}'::text[]) AS prefix;
SELECT array_agg(typeid_prefix(id) ORDER BY id), count(*) FILTER (WHERE id < :'T') FROM same_bits;

-- A null prefix gives a null id, in a COPY too.
CREATE TABLE unnamed (id typeid DEFAULT gen_typeid(current_setting('regress.no_such_prefix', true)), n int);
COPY unnamed (n) FROM stdin;
1
\.
SELECT id IS NULL FROM unnamed;

-- A domain holds a column to one prefix. Foreign keys, strings, arrays and aggregates work on it.
CREATE DOMAIN user_id AS typeid DEFAULT gen_typeid('user') CHECK (typeid_prefix(VALUE) = 'user');
CREATE TABLE users (id user_id PRIMARY KEY, n int);
CREATE TABLE posts (author user_id REFERENCES users);
INSERT INTO users VALUES (:'T', 0);
INSERT INTO users (n) SELECT generate_series(1, 20000);
INSERT INTO posts SELECT id FROM users WHERE n % 2 = 0;
ANALYZE users, posts;
SELECT sqlstate_of($$INSERT INTO users VALUES (gen_typeid('post'))$$), sqlstate_of('INSERT INTO posts DEFAULT VALUES');
SELECT bool_and(uses_index('users_pkey', format('SELECT n FROM users WHERE ' || test, :'T')))
FROM unnest(ARRAY['id = %L::text', 'id = %L::varchar', 'id = ANY (ARRAY[%L::text])']) AS test;
SELECT min(id), max(id) >= now(), (array_agg(id ORDER BY id))[1:1] FROM users, bt_index_parent_check('users_pkey', true, true) AS b;
SET LOCAL enable_nestloop = off;
SET LOCAL enable_mergejoin = off;
SELECT count(*), uses_node('Hash Join', 'SELECT FROM users JOIN posts ON id = author') FROM users JOIN posts ON id = author;
SET LOCAL enable_mergejoin = on;
SET LOCAL enable_hashjoin = off;
SELECT count(*), uses_node('Merge Join', 'SELECT FROM users JOIN posts ON id = author') FROM users JOIN posts ON id = author;

-- One value with a long header, a short one, out of line and compressed, is equal and hashes alike.
CREATE TABLE forms (outside typeid, packed typeid, filler char(2500)) WITH (toast_tuple_target = 128);
ALTER TABLE forms ALTER outside SET STORAGE external, ALTER packed SET STORAGE extended, ALTER filler SET STORAGE plain;
\set long 'typeid_from_uuid(repeat(''a'', 63), ''017f22e2-79b0-7cc3-98c4-dc0c0c07398f'')'
INSERT INTO forms VALUES (:long, :long, ''), (:long, :long, NULL);
SELECT pg_column_size(:long), pg_column_size(outside), pg_column_compression(packed) IS NOT NULL,
       outside = :long AND packed = :long AND typeid_hash(packed) = typeid_hash(:long) AND outside::text = packed::text FROM forms;

-- Hash partitions, and retention. Bounds have no prefix, so there the check is the table's.
CREATE TABLE hashed (id typeid) PARTITION BY HASH (id);
CREATE TABLE even PARTITION OF hashed FOR VALUES WITH (MODULUS 2, REMAINDER 0);
CREATE TABLE odd PARTITION OF hashed FOR VALUES WITH (MODULUS 2, REMAINDER 1);
INSERT INTO hashed SELECT id FROM users;
SELECT count(*) BETWEEN 9000 AND 11000, tables_read(format('SELECT FROM hashed WHERE id = %L', max(id))) FROM odd;
CREATE TABLE events (id typeid PRIMARY KEY CHECK (typeid_prefix(id) = 'event')) PARTITION BY RANGE (id);
CREATE TABLE by_hand PARTITION OF events FOR VALUES FROM (MINVALUE) TO (typeid_from_uuid('f', ulid_floor('2026-01-01')));
SELECT id_create_partitions('events', '1 day', '2026-01-01', '2026-01-02');
SELECT pg_get_expr(relpartbound, oid) FROM pg_class WHERE relname = 'events_p20260101';
SELECT count(*) FROM id_drop_partitions('events', '2026-01-01');
SELECT id_drop_partitions('events', '2026-01-02');
CALL id_horizon('events', typeid :'T');
ROLLBACK;
