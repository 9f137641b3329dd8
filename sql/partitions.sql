-- Making and dropping partitions by key.
\pset tuples_only on
\pset format unaligned
BEGIN;
SET LOCAL DateStyle = ISO;
SET LOCAL TimeZone = 'Asia/Tokyo';

CREATE FUNCTION bounds(parent regclass) RETURNS SETOF text BEGIN ATOMIC
    SELECT relname || ' ' || pg_get_expr(relpartbound, oid)
    FROM pg_inherits JOIN pg_class ON oid = inhrelid WHERE inhparent = parent ORDER BY relname;
END;

-- Days are UTC's, whatever the time zone, and both ends are covered. A second call has no work.
CREATE TABLE events (id ulid PRIMARY KEY) PARTITION BY RANGE (id);
SELECT id_create_partitions('events', '1 day', '2026-01-01 12:00+00', '2026-01-03 00:00+00');
SELECT bounds('events');
SELECT count(*) FROM id_create_partitions('events', '1 day', '2026-01-01 12:00+00', '2026-01-03 00:00+00');

-- Hours, weeks from Monday, months and quarters, for the other types.
CREATE TABLE hourly (id objectid) PARTITION BY RANGE (id);
CREATE TABLE weekly (id uuidv7) PARTITION BY RANGE (id);
CREATE TABLE monthly (id uuidv7) PARTITION BY RANGE (id);
SELECT id_create_partitions('hourly', '1 hour', '2026-01-01 23:30+00', '2026-01-02 00:30+00');
SELECT id_create_partitions('weekly', '1 week', '2026-01-01 00:00+00', '2026-01-05 00:00+00');
SELECT id_create_partitions('monthly', '1 month', '2023-12-31 00:00+00', '2024-02-29 00:00+00');
SELECT id_create_partitions('monthly', '3 months', '1999-05-05 00:00+00', '1999-08-08 00:00+00');

-- Names show as much of the time as the step needs.
CREATE TABLE fine (id ulid) PARTITION BY RANGE (id);
SELECT id_create_partitions('fine', '30 s', '2026-01-01 12:34:56+00', '2026-01-01 12:35+00');
SELECT id_create_partitions('fine', '250 ms', '2026-01-02 12:34:56.8+00', '2026-01-02 12:34:57+00');

-- A foreign table goes like any other partition.
CREATE FOREIGN DATA WRAPPER nowhere;
CREATE SERVER archive FOREIGN DATA WRAPPER nowhere;
CREATE FOREIGN TABLE archived PARTITION OF fine FOR VALUES FROM (MINVALUE) TO (ulid_floor('2020-01-01')) SERVER archive;
SELECT id_drop_partitions('fine', '2021-01-01');
SELECT to_regclass('archived') IS NULL;

-- The first and last periods stop at the ends of the type's range.
SELECT id_create_partitions('weekly', '1 week', 'epoch', 'epoch');
SELECT id_create_partitions('hourly', '1 year', '2106-01-01 00:00+00', '2106-02-01 00:00+00');
SELECT bounds('weekly') UNION ALL SELECT bounds('hourly');

-- Partitions made by hand stay, and the gaps around them are filled.
CREATE TABLE by_hand PARTITION OF events
    FOR VALUES FROM (ulid_floor('2026-01-04 06:00+00')) TO (ulid_ceil('2026-01-05 18:00+00'));
CREATE TABLE ancient PARTITION OF events FOR VALUES FROM (MINVALUE) TO (ulid_floor('2020-01-01 00:00+00'));
CREATE TABLE strays PARTITION OF events DEFAULT;
SELECT id_create_partitions('events', '1 day', '2026-01-03 00:00+00', '2026-01-06 00:00+00');
INSERT INTO events SELECT gen_ulid(t)
    FROM generate_series(timestamptz '2026-01-01 00:00+00', '2026-01-06 23:00+00', '1 hour') AS t;
SELECT count(*) FROM strays;

-- Rows in the default partition are never moved, so their range cannot be made.
INSERT INTO events VALUES (gen_ulid('2026-01-08 12:00+00')), (gen_ulid('2021-01-01 00:00+00'));
SELECT error_of($$SELECT id_create_partitions('events', '1 day', '2026-01-07 00:00+00', '2026-01-09 00:00+00')$$);
SELECT count(*) FROM bounds('events');

-- Only partitions wholly before the cut-off go, and never the default one.
CREATE TABLE kept AS SELECT id FROM events WHERE id >= timestamptz '2026-01-02 23:59:59.999+00';
SELECT id_drop_partitions('events', '2026-01-02 23:59:59.999999+00');
SELECT count(*) FROM (TABLE kept EXCEPT TABLE events) AS lost;
SELECT id_drop_partitions('events', '2026-01-03 00:00+00', detach_only => true);
SELECT count(*) FROM events_p20260102;

-- by_hand still has a part of the millisecond at 18:00.
SELECT id_drop_partitions('events', '2026-01-05 18:00+00');
SELECT count(*) FROM id_drop_partitions('events', '-infinity');

-- A partition that a foreign key points into stays; one that it does not point into goes.
CREATE TABLE notes (event ulid REFERENCES events);
INSERT INTO notes SELECT max(id) FROM events_p20260106;
SET CONSTRAINTS ALL IMMEDIATE;
SELECT sqlstate_of($$SELECT id_drop_partitions('events', 'infinity')$$);
SELECT id_drop_partitions('events', '2026-01-06 00:00+00');
SELECT bounds('events');
SELECT orphans();

-- Quoted names, names of 63 bytes, other schemas, and names that are taken.
CREATE SCHEMA "Odd schema";
CREATE TABLE "Odd schema"."a""b'; --" (id ulid) PARTITION BY RANGE (id);
CREATE TABLE "ééééééééééééééééééééééééééééééé1" (id ulid) PARTITION BY RANGE (id);
CREATE TABLE "ééééééééééééééééééééééééééééééé2" (id ulid) PARTITION BY RANGE (id);
SELECT id_create_partitions(oid, '1 day', '2026-01-01 00:00+00', '2026-01-01 00:00+00')
FROM (SELECT oid FROM pg_class WHERE relkind = 'p' AND relname ~ '^(é|a")' ORDER BY relname) AS odd;
SELECT id_drop_partitions('"Odd schema"."a""b''; --"', '2026-01-02 00:00+00');

-- Bad calls change nothing.
CREATE TABLE listed (id ulid) PARTITION BY LIST (id);
CREATE TABLE numbered (id bigint) PARTITION BY RANGE (id);
CREATE TABLE two_keys (id ulid, n int) PARTITION BY RANGE (id, n);
CREATE FUNCTION reversed(a ulid, b ulid) RETURNS integer IMMUTABLE RETURN ulid_cmp(b, a);
CREATE OPERATOR CLASS reversed_ops FOR TYPE ulid USING btree AS
    OPERATOR 1 >, OPERATOR 2 >=, OPERATOR 3 =, OPERATOR 4 <=, OPERATOR 5 <, FUNCTION 1 reversed(ulid, ulid);
CREATE TABLE backwards (id ulid) PARTITION BY RANGE (id reversed_ops);
SELECT error_of(format($$SELECT id_drop_partitions(%L, now())$$, name))
FROM unnest('{kept,listed,numbered,two_keys,backwards}'::text[]) AS name;
SELECT error_of(format($$SELECT id_create_partitions('hourly', %L, '2027-01-01', '2029-01-01')$$, step))
FROM unnest('{0,-1 day,1 day -1 hour,1 month 1 day,1.5 seconds,2000 years,1 hour}'::text[]) AS step;
SELECT error_of($$SELECT id_create_partitions('hourly', '1 day', '2027-01-02', '2027-01-01')$$);
SELECT sqlstate_of($$SELECT id_create_partitions('hourly', '1 day', now(), 'infinity')$$),
       sqlstate_of($$SELECT id_drop_partitions(1, now())$$);
SELECT count(*) FROM bounds('hourly');

-- A bound that the key's domain refuses has nothing to do with a default partition.
CREATE DOMAIN recent AS ulid CHECK (VALUE >= timestamptz '2030-01-01');
CREATE TABLE picky (id recent) PARTITION BY RANGE (id);
SELECT error_of($$SELECT id_create_partitions('picky', '1 day', '2026-01-01', '2026-01-01')$$);

-- Another project's type of the same name is not ours.
CREATE TYPE "Odd schema".ulid AS ENUM ();
CREATE TABLE foreigner (id "Odd schema".ulid) PARTITION BY RANGE (id);
SELECT sqlstate_of($$SELECT id_drop_partitions('foreigner', now())$$);

-- A new partition belongs to the parent's owner, if that role may create tables in the schema.
CREATE ROLE regress_ulid_owner;
CREATE ROLE regress_ulid_member IN ROLE regress_ulid_owner;
CREATE SCHEMA shop;
GRANT ALL ON SCHEMA shop TO regress_ulid_member;
GRANT USAGE ON SCHEMA shop TO regress_ulid_owner;
CREATE TABLE shop.owned (id ulid PRIMARY KEY) PARTITION BY RANGE (id);
ALTER TABLE shop.owned OWNER TO regress_ulid_owner;
SELECT id_create_partitions('shop.owned', '1 day', '2026-01-01 00:00+00', '2026-01-01 00:00+00');
SET LOCAL ROLE regress_ulid_member;
SELECT id_create_partitions('shop.owned', '1 day', '2026-01-02 00:00+00', '2026-01-02 00:00+00');
RESET ROLE;
GRANT ALL ON SCHEMA shop TO regress_ulid_owner;
SET LOCAL ROLE regress_ulid_member;
SELECT id_create_partitions('shop.owned', '1 day', '2026-01-03 00:00+00', '2026-01-03 00:00+00');
RESET ROLE;
SELECT relname, relowner::regrole FROM pg_class WHERE relname ~ '^owned_p2' ORDER BY 1;

-- The caller must own the table.
CREATE ROLE regress_ulid_stranger;
SET LOCAL ROLE regress_ulid_stranger;
SELECT error_of($$SELECT id_drop_partitions('hourly', now())$$);
ROLLBACK;
