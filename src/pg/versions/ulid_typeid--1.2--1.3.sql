\echo Use "ALTER EXTENSION ulid_typeid UPDATE" to load this file. \quit

-- The rules at the top of src/pg/ulid.sql hold here too.

CREATE FUNCTION id_time_within(id typeid, at timestamptz, distance interval, others_before timestamptz DEFAULT '-infinity')
    RETURNS boolean SUPPORT id_comparison_support
    AS 'MODULE_PATHNAME', 'ulidext_typeid_time_within' LANGUAGE C IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION id_time_within(typeid, timestamptz, interval, timestamptz) IS 'whether the id''s time lies within the distance of a time';

CREATE FUNCTION id_time_within(id typeid, at timestamp, distance interval, others_before timestamptz DEFAULT '-infinity')
    RETURNS boolean SUPPORT id_comparison_support
    AS 'MODULE_PATHNAME', 'ulidext_typeid_time_within' LANGUAGE C IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION id_time_within(typeid, timestamp, interval, timestamptz) IS 'whether the id''s time lies within the distance of a time';
