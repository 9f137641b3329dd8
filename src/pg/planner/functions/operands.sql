-- The functions that the planner wraps around a condition's value, whatever the type of the id.

CREATE FUNCTION id_clamped_date(date) RETURNS timestamptz
    AS 'MODULE_PATHNAME', 'ulidext_id_clamped_date' LANGUAGE C STABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION id_clamped_date(date) IS 'internal: the cast, clamped beyond the times of all ids';

CREATE FUNCTION id_clamped_timestamp(timestamp) RETURNS timestamptz
    AS 'MODULE_PATHNAME', 'ulidext_id_clamped_timestamp' LANGUAGE C STABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION id_clamped_timestamp(timestamp) IS 'internal: the cast, clamped beyond the times of all ids';

CREATE FUNCTION uuidv7_or_null(uuid) RETURNS uuidv7
    AS 'MODULE_PATHNAME', 'ulidext_uuidv7_or_null' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION uuidv7_or_null(uuid) IS 'internal: the cast, with null for another version';

-- These undo a step of the calendar: see calendar_bounds.cpp. Each takes a bound and its strategy.
CREATE FUNCTION id_round_bound(timestamptz, integer, digits integer) RETURNS timestamptz
    AS 'MODULE_PATHNAME', 'ulidext_id_round_bound' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION id_round_bound(timestamptz, integer, integer) IS 'internal: a bound on a time before it was rounded';

CREATE FUNCTION id_trunc_bound(timestamptz, integer, unit text) RETURNS timestamptz
    AS 'MODULE_PATHNAME', 'ulidext_id_trunc_bound' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION id_trunc_bound(timestamptz, integer, text) IS 'internal: a bound on a time before date_trunc';

CREATE FUNCTION id_zone_bound(timestamptz, integer, zone text, is_local boolean) RETURNS timestamptz
    AS 'MODULE_PATHNAME', 'ulidext_id_zone_bound' LANGUAGE C STABLE PARALLEL SAFE;
COMMENT ON FUNCTION id_zone_bound(timestamptz, integer, text, boolean) IS 'internal: a bound on a time before AT TIME ZONE';
