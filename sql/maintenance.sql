-- The nightly call, the list of partitions, and the mistakes that must not remove a row.
\pset tuples_only on
\pset format unaligned
BEGIN;
SET LOCAL TimeZone = UTC;
SET LOCAL DateStyle = ISO;
SET LOCAL IntervalStyle = postgres;
SET LOCAL ulid.snowflake_node = 1;
SET LOCAL client_min_messages = warning;  -- the notices have today's date

-- The list is in order. Open ends are infinite, and a partition's own partitions count.
CREATE TABLE listed (id uuid PRIMARY KEY) PARTITION BY RANGE (id);
CREATE TABLE strays PARTITION OF listed DEFAULT;
CREATE TABLE later PARTITION OF listed FOR VALUES FROM (uuidv7_floor('2030-01-01')) TO (MAXVALUE);
CREATE TABLE earlier PARTITION OF listed FOR VALUES FROM (MINVALUE) TO (uuidv7_floor('2020-01-01')) PARTITION BY LIST (id);
CREATE TABLE leaf PARTITION OF earlier DEFAULT;
SELECT id_create_partitions('listed', '1 day', '2026-01-01', '2026-01-01');
INSERT INTO listed SELECT gen_uuidv7('2019-01-01') FROM generate_series(1, 1000);
ANALYZE leaf;
SELECT partition, since, until, is_default, estimated_rows,
       bytes = pg_total_relation_size(CASE partition WHEN 'earlier'::regclass THEN 'leaf' ELSE partition END)
FROM id_partitions('listed');

-- The estimate follows rows that are newer than the statistics.
INSERT INTO listed SELECT gen_uuidv7('2019-01-01') FROM generate_series(1, 9000);
SELECT max(estimated_rows) BETWEEN 8000 AND 12000 FROM id_partitions('listed');

-- Each kind of key. A table that has had no job for a month is put right by one call.
CREATE DOMAIN discord AS bigint DEFAULT gen_snowflake(1420070400000);
CREATE FUNCTION span(parent regclass, epoch_ms bigint DEFAULT NULL) RETURNS text
    RETURN (SELECT format('%s partitions, from day %s to day %s', count(*), min(since)::date - current_date, max(until)::date - current_date)
            FROM id_partitions(parent, epoch_ms));
CREATE FUNCTION after_a_month(key text, create_with text, epoch_ms bigint DEFAULT NULL) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
    EXECUTE format('CREATE TABLE kept (id %s) PARTITION BY RANGE (id)', key);
    EXECUTE format('SELECT ' || create_with, $a$'kept', '1 day', current_date - 50, current_date - 30$a$);
    CALL id_maintain_partitions('kept', step => '1 day', ahead => '7 days', keep => '40 days', epoch_ms => epoch_ms);
    RAISE USING MESSAGE = span('kept', epoch_ms);
EXCEPTION WHEN raise_exception THEN
    RETURN SQLERRM;
END $$;
SELECT key, after_a_month(key, 'id_create_partitions(%s)') FROM unnest('{ulid,uuidv7,objectid,typeid,uuid}'::text[]) AS key;
SELECT key, after_a_month(key, call, epoch) FROM (VALUES
    ('bigint DEFAULT gen_snowflake()', 'snowflake_create_partitions(%s)', NULL),
    ('discord', 'snowflake_create_partitions(%s, 1420070400000)', NULL),
    ('bigint', 'snowflake_create_partitions(%s, 1420070400000)', 1420070400000)) AS keys (key, call, epoch);

-- Without keep, nothing is dropped.
CREATE TABLE events (id ulid PRIMARY KEY) PARTITION BY RANGE (id);
CREATE TABLE chats (id bigint) PARTITION BY RANGE (id);
CREATE TABLE counted (id bigserial) PARTITION BY RANGE (id);
SELECT count(*) FROM id_create_partitions('events', '1 day', current_date - 30, now());
SELECT count(*) FROM snowflake_create_partitions('chats', '1 year', '2020-01-01', '2020-01-01', 1420070400000);
CALL id_maintain_partitions('events', step => '1 day', ahead => '2 days');
SELECT span('events');

-- Each mistake is refused with its cause and its remedy.
SELECT regexp_replace(error_of(format('CALL id_maintain_partitions(%s)', arguments)), 'events_p\d+', 'events_p...') FROM unnest(ARRAY[
    $$'events', step => '1 day', ahead => '7 days', keep => '90'$$,
    $$'events', step => '1', ahead => '7', keep => '90'$$,
    $$'events', step => '1 day', ahead => '7 days', keep => '-90 days'$$,
    $$'events', step => '1 day', ahead => '-7 days'$$,
    $$'events', step => '1 day', ahead => NULL$$,
    $$'events', step => '1 day', ahead => '7 days', epoch_ms => 0$$,
    $$'counted', step => '1 day', ahead => '7 days', keep => '90 days', epoch_ms => 0$$,
    $$'chats', step => '1 year', ahead => '1 year', keep => '20 years'$$,
    $$'chats', step => '1 year', ahead => '1 year', keep => '20 years', epoch_ms => 1420070400$$,
    $$'chats', step => '1 year', ahead => '1 year', keep => '20 years', epoch_ms => 1288834974657$$,
    $$'events', '1 day', '90 days', '7 days'$$,
    $$'events', step => '1 day', ahead => '7 days', detach_only => NULL$$,
    $$'listed_p20260101', step => '1 day', ahead => '7 days'$$]) AS arguments;
SELECT span('events');

-- keep may be shorter than ahead, and far shorter once the partitions are there.
CALL id_maintain_partitions('events', '1 day', '9 days', keep => '7 days');
SELECT span('events');
SAVEPOINT prepared;
CALL id_maintain_partitions('events', step => '1 day', ahead => '30 days');
CALL id_maintain_partitions('events', step => '1 day', ahead => '30 days', keep => '2 days');
SELECT span('events');
ROLLBACK TO prepared;

-- Where the call cannot commit, a drop that fails undoes the new partitions too.
CREATE TABLE notes (event ulid REFERENCES events);
INSERT INTO events VALUES (ulid_floor(current_date - 7));
INSERT INTO notes TABLE events;
SELECT sqlstate_of($$CALL id_maintain_partitions('events', step => '1 day', ahead => '11 days', keep => '3 days')$$), span('events');
SELECT orphans();

-- The list needs no privilege, and the call needs the owner.
CREATE ROLE regress_ulid_monitor;
SET LOCAL ROLE regress_ulid_monitor;
SELECT span('events'), sqlstate_of($$CALL id_maintain_partitions('events', '1 day', '1 day')$$);
SELECT count(*) FROM id_partitions(NULL);
ROLLBACK;
