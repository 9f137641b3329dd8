-- Parameters: type.
-- For a CHECK that ties a column to the id's time. The support function loads the library.

CREATE FUNCTION id_time_within(id @type@, at timestamptz, distance interval, others_before timestamptz DEFAULT '-infinity')
    RETURNS boolean SUPPORT id_comparison_support
    AS 'MODULE_PATHNAME', 'ulidext_@type@_time_within' LANGUAGE C IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION id_time_within(@type@, timestamptz, interval, timestamptz) IS 'whether the id''s time lies within the distance of a time';

CREATE FUNCTION id_time_within(id @type@, at timestamp, distance interval, others_before timestamptz DEFAULT '-infinity')
    RETURNS boolean SUPPORT id_comparison_support
    AS 'MODULE_PATHNAME', 'ulidext_@type@_time_within' LANGUAGE C IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION id_time_within(@type@, timestamp, interval, timestamptz) IS 'whether the id''s time lies within the distance of a time';
