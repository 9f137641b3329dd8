-- Reading and reordering the fields of a plain uuid.

CREATE FUNCTION uuid_to_timestamptz(id uuid) RETURNS timestamptz
    AS 'MODULE_PATHNAME', 'ulidext_uuid_to_timestamptz' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION uuid_to_timestamptz(uuid)
    IS 'the time of a UUID of version 1, 6 or 7; null for others';

CREATE FUNCTION uuidv7_time(id uuid) RETURNS timestamptz
    SUPPORT id_comparison_support  -- loads the library in time for the planner
    AS 'MODULE_PATHNAME', 'ulidext_uuidv7_time' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION uuidv7_time(uuid) IS 'the time of a UUID of version 7; null for others';

CREATE FUNCTION uuidv1_to_uuidv6(id uuid) RETURNS uuid
    AS 'MODULE_PATHNAME', 'ulidext_uuidv1_to_uuidv6' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION uuidv1_to_uuidv6(uuid) IS 'the same fields, in the order of version 6';

CREATE FUNCTION uuidv6_to_uuidv1(id uuid) RETURNS uuid
    AS 'MODULE_PATHNAME', 'ulidext_uuidv6_to_uuidv1' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION uuidv6_to_uuidv1(uuid) IS 'the same fields, in the order of version 1';

CREATE FUNCTION uuid_to_bin(id uuid, swap boolean DEFAULT false) RETURNS bytea
    AS 'MODULE_PATHNAME', 'ulidext_uuid_to_bin' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION uuid_to_bin(uuid, boolean) IS 'the bytes, as from MySQL''s UUID_TO_BIN';

CREATE FUNCTION bin_to_uuid(bytes bytea, swap boolean DEFAULT false) RETURNS uuid
    AS 'MODULE_PATHNAME', 'ulidext_bin_to_uuid' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION bin_to_uuid(bytea, boolean) IS 'the UUID, as from MySQL''s BIN_TO_UUID';
