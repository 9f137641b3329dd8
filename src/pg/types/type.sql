-- Parameters: type; width, in bytes; support, for order.sql; summary and routines, for brin.sql.
-- All that the types of a fixed width have in common.

@include types/io.sql
CREATE TYPE @type@ (
    INPUT = @type@_in, OUTPUT = @type@_out, RECEIVE = @type@_recv, SEND = @type@_send,
    INTERNALLENGTH = @width@, ALIGNMENT = char, STORAGE = plain
);
COMMENT ON TYPE @type@[] IS 'array of @type@';

@include types/from_text.sql padded=from_text
@include types/order.sql
@include types/brin.sql
@include types/time.sql
@include types/time_within.sql
@include planner/functions/bounds.sql

CREATE FUNCTION @type@_from_bytea(bytea) RETURNS @type@
    AS 'MODULE_PATHNAME', 'ulidext_@type@_from_bytea' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION @type@_from_bytea(bytea) IS 'internal: the cast from bytea';
CREATE CAST (bytea AS @type@) WITH FUNCTION @type@_from_bytea(bytea) AS ASSIGNMENT;
COMMENT ON CAST (bytea AS @type@) IS 'checks the value, and reads it as @type@';

CREATE FUNCTION @type@_to_bytea(id @type@) RETURNS bytea
    AS 'MODULE_PATHNAME', 'ulidext_@type@_send' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION @type@_to_bytea(@type@) IS 'the id''s bytes';
CREATE CAST (@type@ AS bytea) WITH FUNCTION @type@_to_bytea(@type@) AS ASSIGNMENT;
COMMENT ON CAST (@type@ AS bytea) IS 'the id''s bytes';

CREATE CAST (timestamptz AS @type@) WITH FUNCTION @type@_floor(timestamptz);
COMMENT ON CAST (timestamptz AS @type@) IS 'the least id of that time';

CREATE FUNCTION gen_@type@(ts timestamptz) RETURNS @type@
    AS 'MODULE_PATHNAME', 'ulidext_@type@_random_at' LANGUAGE C VOLATILE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION gen_@type@(timestamptz) IS 'a random id of that time';
