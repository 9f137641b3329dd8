-- Partitions on a plain uuid and on a Snowflake id, and the list of expired ones.
\pset tuples_only on
\pset format unaligned
BEGIN;
SET LOCAL TimeZone = UTC;

-- A uuid key gets the bounds of version 7.
CREATE TABLE visits (id uuid PRIMARY KEY, n int) PARTITION BY RANGE (id);
SELECT id_create_partitions('visits', '1 day', '2026-01-01', '2026-01-03');
SELECT pg_get_expr(relpartbound, oid) FROM pg_class WHERE relname = 'visits_p20260101';
INSERT INTO visits SELECT gen_uuidv7(t) FROM generate_series(timestamptz '2026-01-01', '2026-01-03', '1 hour') AS t;

-- The list changes nothing.
SELECT pg_typeof(p), p FROM id_expired_partitions('visits', '2026-01-03 12:00') AS p;
SELECT count(*) FROM visits;

-- A version 4 that lies in an old range by chance keeps its partition, even if a policy hides it. The others go.
CREATE ROLE regress_ulid_owner;
ALTER TABLE visits OWNER TO regress_ulid_owner;
ALTER TABLE visits_p20260101 OWNER TO regress_ulid_owner;
ALTER TABLE visits_p20260102 OWNER TO regress_ulid_owner;
INSERT INTO visits VALUES ('019b76db-0401-4000-8000-000000000000');
ALTER TABLE visits_p20260101 ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
SET LOCAL ROLE regress_ulid_owner;
SELECT id_expired_partitions('visits', '2026-01-03');
SET LOCAL client_min_messages = error;
SELECT id_drop_partitions('visits', '2026-01-03');
SELECT count(*) FROM id_drop_partitions('visits', '2026-01-03', detach_only => true);
RESET ROLE;
DELETE FROM visits WHERE NOT uuidv7_is_valid(id::text);
SELECT id_drop_partitions('visits', '2026-01-03');

-- It is also found a level down, in a table whose columns are in another order.
CREATE TABLE split PARTITION OF visits FOR VALUES FROM (MINVALUE) TO (uuidv7_floor('2020-01-01')) PARTITION BY LIST (id);
CREATE TABLE leaf (n int, id uuid NOT NULL);
ALTER TABLE split ATTACH PARTITION leaf DEFAULT;
INSERT INTO visits VALUES ('00000001-0000-4000-8000-000000000000', 1);
SELECT count(*) FROM id_drop_partitions('visits', '2026-01-03');

-- Nor is another variant taken for version 7, whatever its digit there.
UPDATE visits SET id = '00000001-0000-7000-0000-000000000000' WHERE n = 1;
SELECT count(*) FROM id_drop_partitions('visits', '2026-01-03');
RESET client_min_messages;

-- A Snowflake key counts from its epoch.
CREATE TABLE posts (id bigint PRIMARY KEY DEFAULT gen_snowflake()) PARTITION BY RANGE (id);
CREATE TABLE chats (id bigint PRIMARY KEY) PARTITION BY RANGE (id);
SELECT snowflake_create_partitions('posts', '1 day', '2022-06-27', '2022-06-28');
SELECT snowflake_create_partitions('chats', '1 month', '2016-04-30', '2016-05-01', epoch_ms => 1420070400000);
INSERT INTO posts VALUES (1541815603606036480), (snowflake_floor('2022-06-28') - 1) RETURNING tableoid::regclass;
INSERT INTO chats VALUES (175928847299117063) RETURNING tableoid::regclass;
SELECT snowflake_expired_partitions('posts', '2022-06-28 23:59:59.999');
SELECT snowflake_drop_partitions('posts', '2022-06-28');
TABLE posts;

-- No removal assumes an epoch, or takes one that the partitions' names contradict.
SELECT error_of($$SELECT snowflake_drop_partitions('chats', now())$$);
SELECT sqlstate_of($$SELECT snowflake_expired_partitions('chats', now())$$),
       sqlstate_of($$SELECT snowflake_drop_partitions('chats', now(), epoch_ms => 1288834974657)$$);
SELECT count(*) FROM snowflake_drop_partitions('chats', NULL, epoch_ms => 1420070400000);
SELECT snowflake_drop_partitions('chats', '2016-05-01', epoch_ms => 1420070400000);

-- The numbers of a sequence that came before the Snowflake ids are of any age.
CREATE TABLE switched (id bigint DEFAULT gen_snowflake()) PARTITION BY RANGE (id);
CREATE TABLE numbered PARTITION OF switched FOR VALUES FROM (MINVALUE) TO (snowflake_floor('2022-01-01'));
SELECT snowflake_create_partitions('switched', '1 year', '2022-01-01', '2022-01-01');
INSERT INTO switched VALUES (42), (snowflake_floor('2021-01-01')), (snowflake_floor('2022-02-02'));
SELECT snowflake_drop_partitions('switched', '2023-01-01');
DELETE FROM switched WHERE id = 42;
SELECT snowflake_drop_partitions('switched', '2023-01-01');

-- The first period starts at the epoch, and the last one is open.
SELECT snowflake_create_partitions('posts', '1 year', '2010-12-01', '2010-12-01');
SELECT snowflake_create_partitions('posts', '1 year', '2080-01-01', '2080-01-01');
SELECT pg_get_expr(relpartbound, oid) FROM pg_class WHERE relname IN ('posts_p20101104_0142', 'posts_p20800101') ORDER BY relname;
SELECT error_of($$SELECT snowflake_create_partitions('posts', '1 day', '2009-01-01', '2011-01-01')$$);

-- The default, or else the domain's, must not contradict the epoch.
CREATE DOMAIN discord AS bigint DEFAULT gen_snowflake(1420070400000);
CREATE TABLE by_default (id bigint DEFAULT gen_snowflake(epoch_ms => 1420070400000)::numeric::bigint) PARTITION BY RANGE (id);
CREATE TABLE by_domain (id discord) PARTITION BY RANGE (id);
CREATE TABLE overridden (id discord DEFAULT gen_snowflake()) PARTITION BY RANGE (id);
SELECT error_of($$SELECT snowflake_drop_partitions('by_default', now(), epoch_ms => 1288834974657)$$);
SELECT name, sqlstate_of(format($$SELECT snowflake_create_partitions(%L, '1 day', now(), now())$$, name)),
       sqlstate_of(format($$SELECT snowflake_expired_partitions(%L, now(), 1420070400000)$$, name))
FROM unnest('{by_default,by_domain,overridden}'::text[]) AS name;

-- A sequence is never taken for a time.
CREATE TABLE serial_key (id bigserial) PARTITION BY RANGE (id);
SELECT sqlstate_of($$SELECT snowflake_drop_partitions('serial_key', now())$$);
CREATE TABLE counted (id bigint GENERATED ALWAYS AS IDENTITY) PARTITION BY RANGE (id);
SELECT error_of($$SELECT snowflake_drop_partitions('counted', now())$$);
SELECT sqlstate_of($$SELECT snowflake_drop_partitions('visits', now())$$);

-- The list needs SELECT, and no more.
SET LOCAL ROLE regress_ulid_owner;
SELECT error_of($$SELECT snowflake_expired_partitions('posts', now())$$);
RESET ROLE;
GRANT SELECT ON posts TO regress_ulid_owner;
SET LOCAL ROLE regress_ulid_owner;
SELECT snowflake_expired_partitions('posts', '2020-01-01');
ROLLBACK;
