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
