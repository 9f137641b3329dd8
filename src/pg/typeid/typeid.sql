-- What the type typeid does not share with the others.

CREATE FUNCTION gen_typeid(prefix text) RETURNS typeid
    SUPPORT id_generator_support
    AS 'MODULE_PATHNAME', 'ulidext_gen_typeid' LANGUAGE C VOLATILE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION gen_typeid(text) IS 'a new TypeID, greater than all before it on this server';

-- For the label, see copy/copy.sql.
CREATE FUNCTION gen_typeid_in_copy(text, internal) RETURNS typeid
    AS 'MODULE_PATHNAME', 'ulidext_gen_typeid_in_copy' LANGUAGE C STABLE PARALLEL SAFE;
COMMENT ON FUNCTION gen_typeid_in_copy(text, internal) IS 'internal: gen_typeid() in a COPY; volatile through its argument';

CREATE FUNCTION gen_typeid(prefix text, ts timestamptz) RETURNS typeid
    AS 'MODULE_PATHNAME', 'ulidext_typeid_random_at' LANGUAGE C VOLATILE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION gen_typeid(text, timestamptz) IS 'a random id of that time';

CREATE FUNCTION typeid_prefix(id typeid) RETURNS text
    AS 'MODULE_PATHNAME', 'ulidext_typeid_prefix' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION typeid_prefix(typeid) IS 'the prefix, which may be empty';

CREATE FUNCTION typeid_from_uuid(prefix text, id uuid) RETURNS typeid
    AS 'MODULE_PATHNAME', 'ulidext_typeid_from_uuid' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION typeid_from_uuid(text, uuid) IS 'the same bits, with a prefix';

-- These lose the prefix, so they are explicit.
CREATE FUNCTION typeid_to_uuid(typeid) RETURNS uuid
    AS 'MODULE_PATHNAME', 'ulidext_typeid_to_uuid' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION typeid_to_uuid(typeid) IS 'internal: the cast to uuid';
CREATE CAST (typeid AS uuid) WITH FUNCTION typeid_to_uuid(typeid);
COMMENT ON CAST (typeid AS uuid) IS 'the same bits, without the prefix';

CREATE FUNCTION typeid_to_ulid(typeid) RETURNS ulid
    AS 'MODULE_PATHNAME', 'ulidext_typeid_to_uuid' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION typeid_to_ulid(typeid) IS 'internal: the cast to ulid';
CREATE CAST (typeid AS ulid) WITH FUNCTION typeid_to_ulid(typeid);
COMMENT ON CAST (typeid AS ulid) IS 'the same bits, without the prefix';

CREATE FUNCTION typeid_to_uuidv7(typeid) RETURNS uuidv7
    AS 'MODULE_PATHNAME', 'ulidext_typeid_to_uuidv7' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION typeid_to_uuidv7(typeid) IS 'internal: the cast to uuidv7';
CREATE CAST (typeid AS uuidv7) WITH FUNCTION typeid_to_uuidv7(typeid);
COMMENT ON CAST (typeid AS uuidv7) IS 'checks the version, and drops the prefix';
