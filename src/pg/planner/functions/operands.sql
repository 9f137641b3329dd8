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
