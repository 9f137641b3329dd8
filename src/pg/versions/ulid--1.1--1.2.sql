\echo Use "ALTER EXTENSION ulid UPDATE" to load this file. \quit

-- The rules at the top of src/pg/ulid.sql hold here too.

CREATE FUNCTION uuidv7_time(id uuid) RETURNS timestamptz
    SUPPORT id_comparison_support  -- loads the library in time for the planner
    AS 'MODULE_PATHNAME', 'ulidext_uuidv7_time' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION uuidv7_time(uuid) IS 'the time of a UUID of version 7; null for others';

CREATE FUNCTION id_partitions(parent regclass, epoch_ms bigint DEFAULT NULL) RETURNS TABLE (
    partition regclass, since timestamptz, until timestamptz, is_default boolean,
    estimated_rows bigint, bytes bigint
)
    AS 'MODULE_PATHNAME', 'ulidext_id_partitions' LANGUAGE C VOLATILE PARALLEL UNSAFE ROWS 100;
COMMENT ON FUNCTION id_partitions(regclass, bigint) IS 'the partitions in order, with their times and sizes';

CREATE PROCEDURE id_maintain_partitions(
    parent regclass, step interval, ahead interval, keep interval DEFAULT NULL, epoch_ms bigint DEFAULT NULL
)
    AS 'MODULE_PATHNAME', 'ulidext_id_maintain_partitions' LANGUAGE C;
COMMENT ON PROCEDURE id_maintain_partitions(regclass, interval, interval, interval, bigint)
    IS 'creates the partitions until now() + ahead, and drops those before now() - keep';

-- These undo a step of the calendar: see planner/calendar_bounds.cpp. Each takes a bound and its strategy.
CREATE FUNCTION id_round_bound(timestamptz, integer, digits integer) RETURNS timestamptz
    AS 'MODULE_PATHNAME', 'ulidext_id_round_bound' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION id_round_bound(timestamptz, integer, integer) IS 'internal: a bound on a time before it was rounded';

CREATE FUNCTION id_trunc_bound(timestamptz, integer, unit text) RETURNS timestamptz
    AS 'MODULE_PATHNAME', 'ulidext_id_trunc_bound' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION id_trunc_bound(timestamptz, integer, text) IS 'internal: a bound on a time before date_trunc';

CREATE FUNCTION id_zone_bound(timestamptz, integer, zone text, is_local boolean) RETURNS timestamptz
    AS 'MODULE_PATHNAME', 'ulidext_id_zone_bound' LANGUAGE C STABLE PARALLEL SAFE;
COMMENT ON FUNCTION id_zone_bound(timestamptz, integer, text, boolean) IS 'internal: a bound on a time before AT TIME ZONE';

COMMENT ON FUNCTION id_generator_support(internal) IS 'internal: lets COPY write in batches when a default is a generator';
