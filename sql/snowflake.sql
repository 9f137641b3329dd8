-- Snowflake within one connection. test/tap has crashes, promotions and clock faults.
\pset tuples_only on
\pset format unaligned
SET DateStyle = ISO;
SET TimeZone = UTC;

-- An id of Twitter's, and one of Discord's.
SELECT snowflake_to_timestamptz(1541815603606036480), snowflake_node(1541815603606036480);
SELECT snowflake_to_timestamptz(175928847299117063, 1420070400000), snowflake_node(175928847299117063);
SELECT snowflake_floor(t), snowflake_ceil(t) FROM (SELECT timestamptz '2022-06-28 16:07:40.1059') AS at (t);

SELECT error_of('SELECT ' || call) FROM unnest(ARRAY[
    $$snowflake_floor('2010-01-01')$$, $$snowflake_ceil('infinity', 0)$$, 'snowflake_node(-1)',
    'snowflake_to_timestamptz(1, 9223372036854775807)']) AS call;

-- The node has no default.
LOAD 'ulid';
SET ulid.snowflake_node = -1;
SELECT error_of('SELECT gen_snowflake()');
SELECT sqlstate_of('SET ulid.snowflake_node = 1024');

SET ulid.snowflake_node = 378;
CREATE TEMP TABLE drawn AS SELECT n, clock_timestamp() AS before, gen_snowflake() AS id FROM generate_series(1, 20000) AS n;
SELECT bool_and(id > previous), min(snowflake_node(id)), max(snowflake_node(id)),
       bool_and(id BETWEEN snowflake_floor(before) AND snowflake_ceil(clock_timestamp()))
FROM (SELECT *, lag(id) OVER (ORDER BY n) AS previous FROM drawn) AS pairs;

-- The lease covers them all.
SELECT to_timestamp(last_value / 1000.0) >= (SELECT snowflake_to_timestamptz(max(id)) FROM drawn)
FROM ulid_private.snowflake_lease;

-- It refuses before the epoch, and where it could not write the lease.
SELECT sqlstate_of('SELECT gen_snowflake(200000000000000)');
BEGIN READ ONLY;
SELECT error_of('SELECT gen_snowflake()');
ROLLBACK;

-- A role that may only insert can use it as a default, keeps its lastval(), and cannot tamper.
BEGIN;
SELECT snowflake_reset();
CREATE ROLE regress_ulid_writer;
CREATE TABLE tweets (n serial, id bigint DEFAULT gen_snowflake());
GRANT INSERT ON tweets TO regress_ulid_writer;
GRANT ALL ON ALL SEQUENCES IN SCHEMA public TO regress_ulid_writer;
SELECT 'ulid_private.snowflake_lease'::regclass::oid AS lease \gset
SET LOCAL ROLE regress_ulid_writer;
INSERT INTO tweets DEFAULT VALUES;
SELECT current_user, lastval();
SELECT error_of(statement) FROM unnest(ARRAY[
    format('SELECT setval(%s, 0)', :lease), 'SELECT snowflake_reset()', 'SET ulid.snowflake_node = 1']) AS statement;
ROLLBACK;
