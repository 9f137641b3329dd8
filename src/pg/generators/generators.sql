-- Generators that draw on the clock or on random bytes.

CREATE FUNCTION gen_ulid() RETURNS ulid
    SUPPORT id_generator_support
    AS 'MODULE_PATHNAME', 'ulidext_gen_ulid' LANGUAGE C VOLATILE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION gen_ulid() IS 'a new ULID, greater than all before it on this server';

CREATE FUNCTION gen_uuidv7() RETURNS uuidv7
    SUPPORT id_generator_support
    AS 'MODULE_PATHNAME', 'ulidext_gen_uuidv7' LANGUAGE C VOLATILE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION gen_uuidv7() IS 'a new UUIDv7, greater than all before it on this server';

CREATE FUNCTION gen_monotonic_ulid() RETURNS ulid
    AS 'MODULE_PATHNAME', 'ulidext_gen_monotonic_ulid' LANGUAGE C VOLATILE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION gen_monotonic_ulid()
    IS 'a new ULID: within a millisecond, the last one plus 1';

CREATE FUNCTION gen_uuidv1() RETURNS uuid
    AS 'MODULE_PATHNAME', 'ulidext_gen_uuidv1' LANGUAGE C VOLATILE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION gen_uuidv1() IS 'a new UUID of version 1, with a random node';

CREATE FUNCTION gen_uuidv4() RETURNS uuid
    AS 'MODULE_PATHNAME', 'ulidext_gen_uuidv4' LANGUAGE C VOLATILE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION gen_uuidv4() IS 'a random UUID';

CREATE FUNCTION gen_uuidv6() RETURNS uuid
    AS 'MODULE_PATHNAME', 'ulidext_gen_uuidv6' LANGUAGE C VOLATILE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION gen_uuidv6()
    IS 'a new UUID of version 6, greater than all before it on this server';

CREATE FUNCTION gen_objectid() RETURNS objectid
    AS 'MODULE_PATHNAME', 'ulidext_gen_objectid' LANGUAGE C VOLATILE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION gen_objectid() IS 'a new ObjectId';

CREATE FUNCTION gen_xid() RETURNS text
    AS 'MODULE_PATHNAME', 'ulidext_gen_xid' LANGUAGE C VOLATILE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION gen_xid() IS 'a new ObjectId, spelled as an xid';
