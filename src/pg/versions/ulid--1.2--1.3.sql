\echo Use "ALTER EXTENSION ulid UPDATE" to load this file. \quit

-- The rules at the top of src/pg/ulid.sql hold here too.

CREATE FUNCTION id_guard_columns() RETURNS event_trigger
    AS 'MODULE_PATHNAME', 'ulidext_id_guard_columns' LANGUAGE C;
COMMENT ON FUNCTION id_guard_columns() IS 'internal: refuses statements that would falsify or silently drop a generated column, or tie a column wrongly';

CREATE EVENT TRIGGER ulid_guard_columns ON ddl_command_start
    WHEN TAG IN ('ALTER TABLE', 'ALTER FOREIGN TABLE', 'ALTER TYPE', 'DROP EXTENSION')
    EXECUTE FUNCTION id_guard_columns();
ALTER EVENT TRIGGER ulid_guard_columns ENABLE ALWAYS;  -- whatever session_replication_role says
COMMENT ON EVENT TRIGGER ulid_guard_columns IS 'refuses statements that would falsify or silently drop a generated column, or tie a column wrongly';

DROP PROCEDURE id_maintain_partitions(regclass, interval, interval, interval, bigint);
CREATE PROCEDURE id_maintain_partitions(
    parent regclass, step interval, ahead interval, keep interval DEFAULT NULL, epoch_ms bigint DEFAULT NULL,
    detach_only boolean DEFAULT false
)
    AS 'MODULE_PATHNAME', 'ulidext_id_maintain_partitions' LANGUAGE C;
COMMENT ON PROCEDURE id_maintain_partitions(regclass, interval, interval, interval, bigint, boolean)
    IS 'creates the partitions until now() + ahead, and drops those before now() - keep';

-- These two are members of the extension, so nothing that was planted can be replaced.
CREATE OR REPLACE FUNCTION snowflake_drop_partitions(
    parent regclass, older_than timestamptz, detach_only boolean DEFAULT false,
    epoch_ms bigint DEFAULT NULL
) RETURNS SETOF text
    AS 'MODULE_PATHNAME', 'ulidext_snowflake_drop_partitions' LANGUAGE C VOLATILE PARALLEL UNSAFE;

CREATE OR REPLACE FUNCTION snowflake_expired_partitions(
    parent regclass, older_than timestamptz, epoch_ms bigint DEFAULT NULL
) RETURNS SETOF regclass
    AS 'MODULE_PATHNAME', 'ulidext_snowflake_expired_partitions' LANGUAGE C VOLATILE PARALLEL UNSAFE;

CREATE FUNCTION id_zone_is_steady(anyelement, unit text, zone text) RETURNS boolean
    AS 'MODULE_PATHNAME', 'ulidext_id_zone_is_steady' LANGUAGE C STABLE PARALLEL SAFE;
COMMENT ON FUNCTION id_zone_is_steady(anyelement, text, text) IS 'internal: whether no clock changes near a time';

-- These serve a CHECK of id_time_within, and lists of times: see windows.cpp.
CREATE FUNCTION id_widen_bound(timestamptz, integer, micros bigint, since timestamptz, others_before timestamptz) RETURNS timestamptz
    AS 'MODULE_PATHNAME', 'ulidext_id_widen_bound' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION id_widen_bound(timestamptz, integer, bigint, timestamptz, timestamptz) IS 'internal: a bound on a time, moved outwards';

CREATE FUNCTION id_tied_bound(anyelement, integer, micros bigint, is_equal boolean, others_before timestamptz) RETURNS timestamptz
    AS 'MODULE_PATHNAME', 'ulidext_id_tied_bound' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION id_tied_bound(anyelement, integer, bigint, boolean, timestamptz) IS 'internal: a bound on the column that is tied to an id';

CREATE FUNCTION id_list_bound(anyarray, integer, part integer, parts integer) RETURNS anyelement
    AS 'MODULE_PATHNAME', 'ulidext_id_list_bound' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION id_list_bound(anyarray, integer, integer, integer) IS 'internal: an end of one of the windows that cover a list of times';

CREATE FUNCTION id_time_within(id ulid, at timestamptz, distance interval, others_before timestamptz DEFAULT '-infinity')
    RETURNS boolean SUPPORT id_comparison_support
    AS 'MODULE_PATHNAME', 'ulidext_ulid_time_within' LANGUAGE C IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION id_time_within(ulid, timestamptz, interval, timestamptz) IS 'whether the id''s time lies within the distance of a time';

CREATE FUNCTION id_time_within(id ulid, at timestamp, distance interval, others_before timestamptz DEFAULT '-infinity')
    RETURNS boolean SUPPORT id_comparison_support
    AS 'MODULE_PATHNAME', 'ulidext_ulid_time_within' LANGUAGE C IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION id_time_within(ulid, timestamp, interval, timestamptz) IS 'whether the id''s time lies within the distance of a time';

CREATE FUNCTION id_time_within(id uuidv7, at timestamptz, distance interval, others_before timestamptz DEFAULT '-infinity')
    RETURNS boolean SUPPORT id_comparison_support
    AS 'MODULE_PATHNAME', 'ulidext_uuidv7_time_within' LANGUAGE C IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION id_time_within(uuidv7, timestamptz, interval, timestamptz) IS 'whether the id''s time lies within the distance of a time';

CREATE FUNCTION id_time_within(id uuidv7, at timestamp, distance interval, others_before timestamptz DEFAULT '-infinity')
    RETURNS boolean SUPPORT id_comparison_support
    AS 'MODULE_PATHNAME', 'ulidext_uuidv7_time_within' LANGUAGE C IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION id_time_within(uuidv7, timestamp, interval, timestamptz) IS 'whether the id''s time lies within the distance of a time';

CREATE FUNCTION id_time_within(id objectid, at timestamptz, distance interval, others_before timestamptz DEFAULT '-infinity')
    RETURNS boolean SUPPORT id_comparison_support
    AS 'MODULE_PATHNAME', 'ulidext_objectid_time_within' LANGUAGE C IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION id_time_within(objectid, timestamptz, interval, timestamptz) IS 'whether the id''s time lies within the distance of a time';

CREATE FUNCTION id_time_within(id objectid, at timestamp, distance interval, others_before timestamptz DEFAULT '-infinity')
    RETURNS boolean SUPPORT id_comparison_support
    AS 'MODULE_PATHNAME', 'ulidext_objectid_time_within' LANGUAGE C IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION id_time_within(objectid, timestamp, interval, timestamptz) IS 'whether the id''s time lies within the distance of a time';

CREATE FUNCTION id_time_within(id uuid, at timestamptz, distance interval, others_before timestamptz DEFAULT '-infinity')
    RETURNS boolean SUPPORT id_comparison_support
    AS 'MODULE_PATHNAME', 'ulidext_uuid_time_within' LANGUAGE C IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION id_time_within(uuid, timestamptz, interval, timestamptz) IS 'whether the id''s time lies within the distance of a time';

CREATE FUNCTION id_time_within(id uuid, at timestamp, distance interval, others_before timestamptz DEFAULT '-infinity')
    RETURNS boolean SUPPORT id_comparison_support
    AS 'MODULE_PATHNAME', 'ulidext_uuid_time_within' LANGUAGE C IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION id_time_within(uuid, timestamp, interval, timestamptz) IS 'whether the id''s time lies within the distance of a time';

CREATE FUNCTION uuid_v7_last_cmp(uuid, uuid) RETURNS integer
    AS 'MODULE_PATHNAME', 'ulidext_uuid_v7_last_cmp' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION uuid_v7_last_cmp(uuid, uuid) IS 'internal: the btree comparator';

CREATE FUNCTION uuid_v7_last_lt(uuid, uuid) RETURNS boolean
    AS 'MODULE_PATHNAME', 'ulidext_uuid_v7_last_lt' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION uuid_v7_last_lt(uuid, uuid) IS 'internal: the operator #<#';
CREATE OPERATOR pg_catalog.#<# (
    LEFTARG = uuid, RIGHTARG = uuid, FUNCTION = uuid_v7_last_lt,
    COMMUTATOR = OPERATOR(pg_catalog.#>#), NEGATOR = OPERATOR(pg_catalog.#>=#),
    RESTRICT = pg_catalog.scalarltsel, JOIN = pg_catalog.scalarltjoinsel);
COMMENT ON OPERATOR pg_catalog.#<# (uuid, uuid) IS 'compares with <, where version 7 comes last';

CREATE FUNCTION uuid_v7_last_le(uuid, uuid) RETURNS boolean
    AS 'MODULE_PATHNAME', 'ulidext_uuid_v7_last_le' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION uuid_v7_last_le(uuid, uuid) IS 'internal: the operator #<=#';
CREATE OPERATOR pg_catalog.#<=# (
    LEFTARG = uuid, RIGHTARG = uuid, FUNCTION = uuid_v7_last_le,
    COMMUTATOR = OPERATOR(pg_catalog.#>=#), NEGATOR = OPERATOR(pg_catalog.#>#),
    RESTRICT = pg_catalog.scalarlesel, JOIN = pg_catalog.scalarlejoinsel);
COMMENT ON OPERATOR pg_catalog.#<=# (uuid, uuid) IS 'compares with <=, where version 7 comes last';

CREATE FUNCTION uuid_v7_last_ge(uuid, uuid) RETURNS boolean
    AS 'MODULE_PATHNAME', 'ulidext_uuid_v7_last_ge' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION uuid_v7_last_ge(uuid, uuid) IS 'internal: the operator #>=#';
CREATE OPERATOR pg_catalog.#>=# (
    LEFTARG = uuid, RIGHTARG = uuid, FUNCTION = uuid_v7_last_ge,
    COMMUTATOR = OPERATOR(pg_catalog.#<=#), NEGATOR = OPERATOR(pg_catalog.#<#),
    RESTRICT = pg_catalog.scalargesel, JOIN = pg_catalog.scalargejoinsel);
COMMENT ON OPERATOR pg_catalog.#>=# (uuid, uuid) IS 'compares with >=, where version 7 comes last';

CREATE FUNCTION uuid_v7_last_gt(uuid, uuid) RETURNS boolean
    AS 'MODULE_PATHNAME', 'ulidext_uuid_v7_last_gt' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION uuid_v7_last_gt(uuid, uuid) IS 'internal: the operator #>#';
CREATE OPERATOR pg_catalog.#># (
    LEFTARG = uuid, RIGHTARG = uuid, FUNCTION = uuid_v7_last_gt,
    COMMUTATOR = OPERATOR(pg_catalog.#<#), NEGATOR = OPERATOR(pg_catalog.#<=#),
    RESTRICT = pg_catalog.scalargtsel, JOIN = pg_catalog.scalargtjoinsel);
COMMENT ON OPERATOR pg_catalog.#># (uuid, uuid) IS 'compares with >, where version 7 comes last';

CREATE OPERATOR CLASS uuid_v7_last_ops FOR TYPE uuid USING btree AS
    OPERATOR 1 pg_catalog.#<# (uuid, uuid),
    OPERATOR 2 pg_catalog.#<=# (uuid, uuid),
    OPERATOR 3 pg_catalog.= (uuid, uuid),
    OPERATOR 4 pg_catalog.#>=# (uuid, uuid),
    OPERATOR 5 pg_catalog.#># (uuid, uuid),
    FUNCTION 1 uuid_v7_last_cmp(uuid, uuid),
    FUNCTION 4 pg_catalog.btequalimage(oid);
COMMENT ON OPERATOR CLASS uuid_v7_last_ops USING btree IS 'partition key on a uuid column that has other versions than 7';
COMMENT ON OPERATOR FAMILY uuid_v7_last_ops USING btree IS 'sorts all other UUIDs before those of version 7';

CREATE FUNCTION id_partition_table(source regclass, step interval, ahead interval, key name DEFAULT NULL) RETURNS regclass
    AS 'MODULE_PATHNAME', 'ulidext_id_partition_table' LANGUAGE C VOLATILE PARALLEL UNSAFE;
COMMENT ON FUNCTION id_partition_table(regclass, interval, interval, name)
    IS 'partitions a table by its key, and returns the first partition, which has all of its rows';
