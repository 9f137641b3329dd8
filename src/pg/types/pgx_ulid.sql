-- pgx_ulid's names, so that schemas written for it load. A timestamp is in UTC, and so has the
-- bits of the timestamptz.

CREATE FUNCTION ulid_from_uuid(id uuid) RETURNS ulid IMMUTABLE STRICT PARALLEL SAFE RETURN id::ulid;
COMMENT ON FUNCTION ulid_from_uuid(uuid) IS 'the same bits';

CREATE FUNCTION ulid_to_uuid(id ulid) RETURNS uuid IMMUTABLE STRICT PARALLEL SAFE RETURN id::uuid;
COMMENT ON FUNCTION ulid_to_uuid(ulid) IS 'the same bits';

CREATE FUNCTION timestamptz_to_ulid(ts timestamptz) RETURNS ulid
    AS 'MODULE_PATHNAME', 'ulidext_ulid_floor' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION timestamptz_to_ulid(timestamptz) IS 'the least id of that time';

CREATE FUNCTION timestamp_to_ulid(ts timestamp) RETURNS ulid
    AS 'MODULE_PATHNAME', 'ulidext_ulid_floor' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION timestamp_to_ulid(timestamp) IS 'the least id of that time in UTC';
CREATE CAST (timestamp AS ulid) WITH FUNCTION timestamp_to_ulid(timestamp);
COMMENT ON CAST (timestamp AS ulid) IS 'the least id of that time in UTC';

CREATE FUNCTION ulid_to_timestamp(id ulid) RETURNS timestamp
    AS 'MODULE_PATHNAME', 'ulidext_ulid_to_timestamptz' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION ulid_to_timestamp(ulid) IS 'the id''s time in UTC';
CREATE CAST (ulid AS timestamp) WITH FUNCTION ulid_to_timestamp(ulid);
COMMENT ON CAST (ulid AS timestamp) IS 'the id''s time in UTC';
