-- id_partition_table() makes a table the first partition of a new one. More is in test/tap/live_tables.
SET TimeZone = 'UTC';  -- as the periods are, or the number of partitions would depend on the day
\pset tuples_only on
\pset format unaligned
CREATE SCHEMA live;
SET search_path = live, public;
CREATE FUNCTION places(parent regclass) RETURNS TABLE (place text, rows bigint) LANGUAGE plpgsql AS $$
BEGIN
    RETURN QUERY EXECUTE format($q$ SELECT regexp_replace(tableoid::regclass::text, '_p\d+', '_later'), count(*) FROM %s GROUP BY 1 ORDER BY 1 $q$, parent);
END $$;

-- Old random keys stay in the first partition, and later ones of version 7 go to the others.
CREATE TABLE orders (id uuid PRIMARY KEY DEFAULT gen_uuidv7(), n serial, m bigint GENERATED ALWAYS AS IDENTITY);
CREATE TABLE lines (order_id uuid REFERENCES orders);
INSERT INTO orders SELECT gen_random_uuid() FROM generate_series(1, 100);
INSERT INTO lines SELECT id FROM orders;
SELECT id_partition_table('orders', step => '1 month', ahead => '3 months');
SELECT pg_get_partkeydef('orders'::regclass);
SELECT count(*), min(since), max(until) > now() + '3 months' FROM id_partitions('orders');
INSERT INTO orders VALUES (gen_random_uuid()), (gen_uuidv7(now() + '2 months')) RETURNING n, m;
SELECT * FROM places('orders');

-- The primary key and the foreign key hold as before.
SELECT sqlstate_of('INSERT INTO orders SELECT id FROM orders'), sqlstate_of('INSERT INTO lines VALUES (gen_random_uuid())');
INSERT INTO orders SELECT id FROM orders ON CONFLICT (id) DO NOTHING;
SELECT sqlstate_of('DELETE FROM orders WHERE n <= 10');
SELECT conname, convalidated FROM pg_constraint WHERE conrelid = 'lines'::regclass AND conparentid = 0;

-- A key that is proven to be of version 7 keeps uuid's own order. Every other kind of key works too.
CREATE DOMAIN key AS uuid;
CREATE TABLE proven (id uuid PRIMARY KEY DEFAULT gen_uuidv7() CHECK (uuidv7_time(id) IS NOT NULL));
CREATE TABLE by_domain (id key PRIMARY KEY DEFAULT gen_uuidv7());
CREATE TABLE by_ulid (id ulid PRIMARY KEY DEFAULT gen_ulid());
CREATE TABLE by_objectid (id objectid NOT NULL DEFAULT gen_objectid());
CREATE INDEX ON by_objectid (id DESC);
CREATE TABLE by_typeid (id typeid PRIMARY KEY DEFAULT gen_typeid('order'));
CREATE TABLE by_snowflake (id bigint PRIMARY KEY DEFAULT gen_snowflake());
SELECT count(id_partition_table(t, '1 day', '0', key => 'id'))
FROM unnest('{proven,by_domain,by_ulid,by_objectid,by_typeid,by_snowflake}'::regclass[]) AS t;
SELECT t, pg_get_partkeydef(t), (SELECT count(*) FROM id_partitions(t))
FROM unnest('{proven,by_domain,by_ulid,by_objectid,by_typeid,by_snowflake}'::regclass[]) AS t;

-- A key in the near future moves the bound up, and one beyond "ahead" is refused. Deleted ones do not count.
CREATE TABLE early (id ulid PRIMARY KEY);
INSERT INTO early VALUES (gen_ulid(now() + '5 days')), (gen_ulid(now() + '1 year'));
SELECT error_of($$ SELECT id_partition_table('early', '1 day', '10 days') $$);
DELETE FROM early WHERE id > now() + interval '6 months';
SELECT id_partition_table('early', '1 day', '10 days');
SELECT until BETWEEN now() + '4 days' AND now() + '7 days' FROM id_partitions('early') LIMIT 1;

-- With many random keys, it asks for an index that leaves them out.
CREATE TABLE large (id uuid NOT NULL);
INSERT INTO large SELECT overlay(lpad(to_hex(n), 32, 'f') PLACING '4' FROM 13)::uuid FROM generate_series(1, 110000) AS n;
CREATE INDEX ON large (id);
SELECT error_of($$ SELECT id_partition_table('large', '1 day', '1 day', 'id') $$);
CREATE INDEX ON large (id) WHERE uuidv7_time(id) IS NOT NULL;
SELECT id_partition_table('large', '1 day', '1 day', 'id');

-- One error lists all that stands in the way.
CREATE UNLOGGED TABLE messy (id uuid DEFAULT gen_random_uuid(), email text UNIQUE, n int, CHECK (n > 0) NO INHERIT);
CREATE MATERIALIZED VIEW summary AS SELECT count(*) FROM messy;
CREATE VIEW whole AS SELECT messy FROM messy;
CREATE FUNCTION all_of() RETURNS SETOF messy LANGUAGE sql AS 'TABLE messy';
CREATE RULE keep AS ON DELETE TO messy DO INSTEAD NOTHING;
CREATE FUNCTION nothing() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NEW; END';
CREATE TRIGGER audit AFTER INSERT ON messy REFERENCING NEW TABLE AS added FOR EACH ROW EXECUTE FUNCTION nothing();
SELECT line FROM string_to_table(error_of($$ SELECT id_partition_table('messy', '1 day', '1 day', 'id') $$), E'\n') AS line ORDER BY btrim(line) COLLATE "C";

CREATE TABLE by_trigger (id uuid PRIMARY KEY, parent uuid REFERENCES by_trigger DEFERRABLE INITIALLY DEFERRED);
CREATE TRIGGER make_id BEFORE INSERT ON by_trigger FOR EACH ROW EXECUTE FUNCTION nothing();
BEGIN;
INSERT INTO by_trigger VALUES (gen_uuidv7(), gen_uuidv7());
SELECT error_of($$ SELECT id_partition_table('by_trigger', '1 day', '1 day') $$);
ROLLBACK;

-- Bad arguments.
CREATE TABLE numbered (id bigserial PRIMARY KEY, u uuid NOT NULL UNIQUE);
CREATE TABLE fine (id ulid PRIMARY KEY);
SELECT error_of('SELECT id_partition_table(' || arguments || ')') FROM unnest(ARRAY[
    $$'orders', '1 day', '1 day'$$, $$'whole', '1 day', '1 day'$$, $$'orders_first', '1 day', '1 day'$$, $$'lines', '1 day', '1 day'$$,
    $$'numbered', '1 day', '1 day'$$, $$'fine', '1 day', '1 day', 'ctid'$$, $$'fine', '0', '1 day'$$, $$'fine', '1 day', '-1 day'$$,
    $$'fine', '1 s', '1 year'$$, $$'fine', NULL, '1 day'$$]) AS arguments;
SELECT relkind FROM pg_class WHERE oid = 'fine'::regclass;

-- uuid_v7_last_ops is a sound class, and puts version 7 last.
SELECT amvalidate(oid), opcdefault FROM pg_opclass WHERE opcname = 'uuid_v7_last_ops';
SELECT id FROM unnest('{ffffffff-ffff-ffff-ffff-ffffffffffff, 019b76da-a800-7000-8000-000000000000, 00000000-0000-7000-8000-000000000000,
    019b76da-a800-7000-0000-000000000000, c19b76da-a800-4000-8000-000000000000, 00000000-0000-0000-0000-000000000000}'::uuid[]) AS id
ORDER BY id USING #<#;

SET client_min_messages = warning;
DROP SCHEMA live CASCADE;
