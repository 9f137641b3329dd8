-- COPY at a sequence's speed: see copy.cpp.

CREATE FUNCTION id_generator_support(internal) RETURNS internal
    AS 'MODULE_PATHNAME', 'ulidext_id_generator_support' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION id_generator_support(internal) IS 'internal: lets COPY write in batches when a default is a generator';

CREATE FUNCTION id_no_sequence() RETURNS regclass
    AS 'MODULE_PATHNAME', 'ulidext_id_no_sequence' LANGUAGE C STABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION id_no_sequence() IS 'internal: a null that is never folded';

-- STABLE is the one label of ours that is not true. It is what lets COPY batch its rows. SQL cannot
-- call a function that takes internal, and the one caller passes a volatile argument, which is null.
CREATE FUNCTION gen_ulid_in_copy(internal) RETURNS ulid
    AS 'MODULE_PATHNAME', 'ulidext_gen_ulid_in_copy' LANGUAGE C STABLE PARALLEL SAFE;
COMMENT ON FUNCTION gen_ulid_in_copy(internal) IS 'internal: gen_ulid() in a COPY; volatile through its argument';

CREATE FUNCTION gen_uuidv7_in_copy(internal) RETURNS uuidv7
    AS 'MODULE_PATHNAME', 'ulidext_gen_uuidv7_in_copy' LANGUAGE C STABLE PARALLEL SAFE;
COMMENT ON FUNCTION gen_uuidv7_in_copy(internal) IS 'internal: gen_uuidv7() in a COPY; volatile through its argument';
