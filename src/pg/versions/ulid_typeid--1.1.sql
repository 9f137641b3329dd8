\echo Use "CREATE EXTENSION ulid_typeid CASCADE" to load this file. \quit

-- The rules at the top of ulid.sql hold here too. This script names ulid's types and functions, so
-- it must be in ulid's schema: in another, planted objects of those names would come first.
DO $$
DECLARE
    script_path pg_catalog.text := pg_catalog.current_setting('search_path');
    base pg_catalog.pg_extension;
BEGIN
    PERFORM pg_catalog.set_config('search_path', 'pg_catalog, pg_temp', true);
    SELECT * INTO base FROM pg_extension WHERE extname = 'ulid';
    IF base.extversion = '1.0' THEN
        RAISE object_not_in_prerequisite_state USING MESSAGE = 'ulid_typeid needs version 1.1 of ulid',
            HINT = 'Run ALTER EXTENSION ulid UPDATE.';
    END IF;
    IF base.extnamespace <> (SELECT extnamespace FROM pg_extension WHERE extname = 'ulid_typeid') THEN
        RAISE invalid_schema_name USING MESSAGE = 'ulid_typeid must be in the schema of ulid',
            HINT = format('Run CREATE EXTENSION ulid_typeid SCHEMA %s.', base.extnamespace::regnamespace);
    END IF;
    PERFORM set_config('search_path', script_path, true);
END
$$;

-- Parameters: type.
-- The shell of a type, and the functions that its definition names.

CREATE TYPE typeid;

CREATE FUNCTION typeid_in(cstring) RETURNS typeid
    AS 'MODULE_PATHNAME', 'ulidext_typeid_in' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION typeid_out(typeid) RETURNS cstring
    AS 'MODULE_PATHNAME', 'ulidext_typeid_out' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION typeid_recv(internal) RETURNS typeid
    AS 'MODULE_PATHNAME', 'ulidext_typeid_recv' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION typeid_send(typeid) RETURNS bytea
    AS 'MODULE_PATHNAME', 'ulidext_typeid_send' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;

COMMENT ON FUNCTION typeid_in(cstring) IS 'internal: text input';
COMMENT ON FUNCTION typeid_out(typeid) IS 'internal: text output';
COMMENT ON FUNCTION typeid_recv(internal) IS 'internal: binary input';
COMMENT ON FUNCTION typeid_send(typeid) IS 'internal: binary output';
-- Only a storage other than plain gets the short header.
CREATE TYPE typeid (
    INPUT = typeid_in, OUTPUT = typeid_out, RECEIVE = typeid_recv, SEND = typeid_send,
    INTERNALLENGTH = VARIABLE, STORAGE = main
);
COMMENT ON TYPE typeid IS 'TypeID: a prefix and a 128-bit id, which sorts by time';
COMMENT ON TYPE typeid[] IS 'array of typeid';

-- Parameters: type; padded, the entry point that reads a char(n).
-- The casts are implicit, so that drivers that bind strings get an index scan.

CREATE FUNCTION typeid_is_valid(input text) RETURNS boolean
    AS 'MODULE_PATHNAME', 'ulidext_typeid_is_valid' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION typeid_is_valid(text) IS 'whether the text can be read as typeid';

CREATE FUNCTION typeid_from_text(text) RETURNS typeid
    AS 'MODULE_PATHNAME', 'ulidext_typeid_from_text' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION typeid_from_text(text) IS 'internal: the cast from text';
CREATE CAST (text AS typeid) WITH FUNCTION typeid_from_text(text) AS IMPLICIT;
COMMENT ON CAST (text AS typeid) IS 'checks the value, and reads it as typeid';

CREATE FUNCTION typeid_from_varchar(varchar) RETURNS typeid
    AS 'MODULE_PATHNAME', 'ulidext_typeid_from_text' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION typeid_from_varchar(varchar) IS 'internal: the cast from varchar';
CREATE CAST (varchar AS typeid) WITH FUNCTION typeid_from_varchar(varchar) AS IMPLICIT;
COMMENT ON CAST (varchar AS typeid) IS 'checks the value, and reads it as typeid';

CREATE FUNCTION typeid_from_bpchar(bpchar) RETURNS typeid
    AS 'MODULE_PATHNAME', 'ulidext_typeid_from_bpchar' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION typeid_from_bpchar(bpchar) IS 'internal: the cast from bpchar';
CREATE CAST (bpchar AS typeid) WITH FUNCTION typeid_from_bpchar(bpchar) AS IMPLICIT;
COMMENT ON CAST (bpchar AS typeid) IS 'checks the value, and reads it as typeid';
-- Parameters: type.
-- Comparing, hashing and sorting typeid.

CREATE FUNCTION typeid_cmp(typeid, typeid) RETURNS integer
    AS 'MODULE_PATHNAME', 'ulidext_typeid_cmp' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION typeid_cmp(typeid, typeid) IS 'internal: the btree comparator';

CREATE FUNCTION typeid_eq(typeid, typeid) RETURNS boolean
    AS 'MODULE_PATHNAME', 'ulidext_typeid_eq' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION typeid_eq(typeid, typeid) IS 'internal: the operator =';
CREATE OPERATOR pg_catalog.= (
    LEFTARG = typeid, RIGHTARG = typeid, FUNCTION = typeid_eq,
    COMMUTATOR = OPERATOR(pg_catalog.=), NEGATOR = OPERATOR(pg_catalog.<>),
    RESTRICT = pg_catalog.eqsel, JOIN = pg_catalog.eqjoinsel, HASHES, MERGES);
COMMENT ON OPERATOR pg_catalog.= (typeid, typeid) IS 'compares the bytes with =';

CREATE FUNCTION typeid_ne(typeid, typeid) RETURNS boolean
    AS 'MODULE_PATHNAME', 'ulidext_typeid_ne' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION typeid_ne(typeid, typeid) IS 'internal: the operator <>';
CREATE OPERATOR pg_catalog.<> (
    LEFTARG = typeid, RIGHTARG = typeid, FUNCTION = typeid_ne,
    COMMUTATOR = OPERATOR(pg_catalog.<>), NEGATOR = OPERATOR(pg_catalog.=),
    RESTRICT = pg_catalog.neqsel, JOIN = pg_catalog.neqjoinsel);
COMMENT ON OPERATOR pg_catalog.<> (typeid, typeid) IS 'compares the bytes with <>';

CREATE FUNCTION typeid_lt(typeid, typeid) RETURNS boolean
    AS 'MODULE_PATHNAME', 'ulidext_typeid_lt' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION typeid_lt(typeid, typeid) IS 'internal: the operator <';
CREATE OPERATOR pg_catalog.< (
    LEFTARG = typeid, RIGHTARG = typeid, FUNCTION = typeid_lt,
    COMMUTATOR = OPERATOR(pg_catalog.>), NEGATOR = OPERATOR(pg_catalog.>=),
    RESTRICT = pg_catalog.scalarltsel, JOIN = pg_catalog.scalarltjoinsel);
COMMENT ON OPERATOR pg_catalog.< (typeid, typeid) IS 'compares the bytes with <';

CREATE FUNCTION typeid_le(typeid, typeid) RETURNS boolean
    AS 'MODULE_PATHNAME', 'ulidext_typeid_le' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION typeid_le(typeid, typeid) IS 'internal: the operator <=';
CREATE OPERATOR pg_catalog.<= (
    LEFTARG = typeid, RIGHTARG = typeid, FUNCTION = typeid_le,
    COMMUTATOR = OPERATOR(pg_catalog.>=), NEGATOR = OPERATOR(pg_catalog.>),
    RESTRICT = pg_catalog.scalarlesel, JOIN = pg_catalog.scalarlejoinsel);
COMMENT ON OPERATOR pg_catalog.<= (typeid, typeid) IS 'compares the bytes with <=';

CREATE FUNCTION typeid_gt(typeid, typeid) RETURNS boolean
    AS 'MODULE_PATHNAME', 'ulidext_typeid_gt' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION typeid_gt(typeid, typeid) IS 'internal: the operator >';
CREATE OPERATOR pg_catalog.> (
    LEFTARG = typeid, RIGHTARG = typeid, FUNCTION = typeid_gt,
    COMMUTATOR = OPERATOR(pg_catalog.<), NEGATOR = OPERATOR(pg_catalog.<=),
    RESTRICT = pg_catalog.scalargtsel, JOIN = pg_catalog.scalargtjoinsel);
COMMENT ON OPERATOR pg_catalog.> (typeid, typeid) IS 'compares the bytes with >';

CREATE FUNCTION typeid_ge(typeid, typeid) RETURNS boolean
    AS 'MODULE_PATHNAME', 'ulidext_typeid_ge' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION typeid_ge(typeid, typeid) IS 'internal: the operator >=';
CREATE OPERATOR pg_catalog.>= (
    LEFTARG = typeid, RIGHTARG = typeid, FUNCTION = typeid_ge,
    COMMUTATOR = OPERATOR(pg_catalog.<=), NEGATOR = OPERATOR(pg_catalog.<),
    RESTRICT = pg_catalog.scalargesel, JOIN = pg_catalog.scalargejoinsel);
COMMENT ON OPERATOR pg_catalog.>= (typeid, typeid) IS 'compares the bytes with >=';

CREATE FUNCTION typeid_sortsupport(internal) RETURNS void
    AS 'MODULE_PATHNAME', 'ulidext_typeid_sortsupport' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION typeid_sortsupport(internal) IS 'internal: sorting with abbreviated keys';

CREATE OPERATOR CLASS typeid_btree_ops DEFAULT FOR TYPE typeid USING btree AS
    OPERATOR 1 pg_catalog.< (typeid, typeid),
    OPERATOR 2 pg_catalog.<= (typeid, typeid),
    OPERATOR 3 pg_catalog.= (typeid, typeid),
    OPERATOR 4 pg_catalog.>= (typeid, typeid),
    OPERATOR 5 pg_catalog.> (typeid, typeid),
    FUNCTION 1 typeid_cmp(typeid, typeid),
    FUNCTION 2 typeid_sortsupport(internal),
    FUNCTION 4 pg_catalog.btequalimage(oid);
COMMENT ON OPERATOR CLASS typeid_btree_ops USING btree IS 'btree index on typeid';
COMMENT ON OPERATOR FAMILY typeid_btree_ops USING btree IS 'what a btree index on typeid can compare';

CREATE FUNCTION typeid_hash(typeid) RETURNS integer
    AS 'MODULE_PATHNAME', 'ulidext_typeid_hash' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION typeid_hash(typeid) IS 'internal: the 32-bit hash';

CREATE FUNCTION typeid_hash_extended(typeid, bigint) RETURNS bigint
    AS 'MODULE_PATHNAME', 'ulidext_typeid_hash_extended' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION typeid_hash_extended(typeid, bigint) IS 'internal: the seeded 64-bit hash';

CREATE OPERATOR CLASS typeid_hash_ops DEFAULT FOR TYPE typeid USING hash AS
    OPERATOR 1 pg_catalog.= (typeid, typeid),
    FUNCTION 1 typeid_hash(typeid),
    FUNCTION 2 typeid_hash_extended(typeid, bigint);
COMMENT ON OPERATOR CLASS typeid_hash_ops USING hash IS 'hash index on typeid';
COMMENT ON OPERATOR FAMILY typeid_hash_ops USING hash IS 'what a hash index on typeid can compare';

CREATE FUNCTION typeid_smaller(typeid, typeid) RETURNS typeid
    AS 'MODULE_PATHNAME', 'ulidext_typeid_smaller' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION typeid_smaller(typeid, typeid) IS 'internal: the smaller of two ids';
CREATE AGGREGATE min(typeid) (
    SFUNC = typeid_smaller, COMBINEFUNC = typeid_smaller, STYPE = typeid,
    SORTOP = OPERATOR(pg_catalog.<), PARALLEL = SAFE);
COMMENT ON AGGREGATE min(typeid) IS 'the least id';

CREATE FUNCTION typeid_larger(typeid, typeid) RETURNS typeid
    AS 'MODULE_PATHNAME', 'ulidext_typeid_larger' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION typeid_larger(typeid, typeid) IS 'internal: the larger of two ids';
CREATE AGGREGATE max(typeid) (
    SFUNC = typeid_larger, COMBINEFUNC = typeid_larger, STYPE = typeid,
    SORTOP = OPERATOR(pg_catalog.>), PARALLEL = SAFE);
COMMENT ON AGGREGATE max(typeid) IS 'the greatest id';
-- Parameters: type.
-- typeid and time.

CREATE FUNCTION typeid_to_timestamptz(id typeid) RETURNS timestamptz
    AS 'MODULE_PATHNAME', 'ulidext_typeid_to_timestamptz' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION typeid_to_timestamptz(typeid) IS 'the id''s time';
CREATE CAST (typeid AS timestamptz) WITH FUNCTION typeid_to_timestamptz(typeid) AS ASSIGNMENT;
COMMENT ON CAST (typeid AS timestamptz) IS 'the id''s time';

CREATE FUNCTION typeid_floor(ts timestamptz) RETURNS typeid
    AS 'MODULE_PATHNAME', 'ulidext_typeid_floor' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION typeid_floor(timestamptz) IS 'the least id of that time';

CREATE FUNCTION typeid_ceil(ts timestamptz) RETURNS typeid
    AS 'MODULE_PATHNAME', 'ulidext_typeid_ceil' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION typeid_ceil(timestamptz) IS 'the greatest id of that time';

CREATE FUNCTION typeid_lower_bound(timestamptz) RETURNS typeid
    AS 'MODULE_PATHNAME', 'ulidext_typeid_lower_bound' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION typeid_lower_bound(timestamptz) IS 'internal: the floor, clamped to Nil and Max';

CREATE FUNCTION typeid_upper_bound(timestamptz) RETURNS typeid
    AS 'MODULE_PATHNAME', 'ulidext_typeid_upper_bound' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION typeid_upper_bound(timestamptz) IS 'internal: the ceiling, clamped to Nil and Max';

-- The planner inlines these into a comparison of two ids, which indexes and partitions serve.
CREATE FUNCTION typeid_lt_timestamptz(id typeid, ts timestamptz) RETURNS boolean
    IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE RETURN id < typeid_lower_bound(ts);
COMMENT ON FUNCTION typeid_lt_timestamptz(typeid, timestamptz) IS 'internal: the operator <';
CREATE OPERATOR pg_catalog.< (
    LEFTARG = typeid, RIGHTARG = timestamptz, FUNCTION = typeid_lt_timestamptz,
    COMMUTATOR = OPERATOR(pg_catalog.>), NEGATOR = OPERATOR(pg_catalog.>=),
    RESTRICT = pg_catalog.scalarltsel, JOIN = pg_catalog.scalarltjoinsel);
COMMENT ON OPERATOR pg_catalog.< (typeid, timestamptz) IS 'compares the times with <';

CREATE FUNCTION timestamptz_gt_typeid(ts timestamptz, id typeid) RETURNS boolean
    IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE RETURN id < typeid_lower_bound(ts);
COMMENT ON FUNCTION timestamptz_gt_typeid(timestamptz, typeid) IS 'internal: the operator >';
CREATE OPERATOR pg_catalog.> (
    LEFTARG = timestamptz, RIGHTARG = typeid, FUNCTION = timestamptz_gt_typeid,
    COMMUTATOR = OPERATOR(pg_catalog.<), NEGATOR = OPERATOR(pg_catalog.<=),
    RESTRICT = pg_catalog.scalargtsel, JOIN = pg_catalog.scalargtjoinsel);
COMMENT ON OPERATOR pg_catalog.> (timestamptz, typeid) IS 'compares the times with >';

CREATE FUNCTION typeid_le_timestamptz(id typeid, ts timestamptz) RETURNS boolean
    IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE RETURN id <= typeid_upper_bound(ts);
COMMENT ON FUNCTION typeid_le_timestamptz(typeid, timestamptz) IS 'internal: the operator <=';
CREATE OPERATOR pg_catalog.<= (
    LEFTARG = typeid, RIGHTARG = timestamptz, FUNCTION = typeid_le_timestamptz,
    COMMUTATOR = OPERATOR(pg_catalog.>=), NEGATOR = OPERATOR(pg_catalog.>),
    RESTRICT = pg_catalog.scalarlesel, JOIN = pg_catalog.scalarlejoinsel);
COMMENT ON OPERATOR pg_catalog.<= (typeid, timestamptz) IS 'compares the times with <=';

CREATE FUNCTION timestamptz_ge_typeid(ts timestamptz, id typeid) RETURNS boolean
    IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE RETURN id <= typeid_upper_bound(ts);
COMMENT ON FUNCTION timestamptz_ge_typeid(timestamptz, typeid) IS 'internal: the operator >=';
CREATE OPERATOR pg_catalog.>= (
    LEFTARG = timestamptz, RIGHTARG = typeid, FUNCTION = timestamptz_ge_typeid,
    COMMUTATOR = OPERATOR(pg_catalog.<=), NEGATOR = OPERATOR(pg_catalog.<),
    RESTRICT = pg_catalog.scalargesel, JOIN = pg_catalog.scalargejoinsel);
COMMENT ON OPERATOR pg_catalog.>= (timestamptz, typeid) IS 'compares the times with >=';

CREATE FUNCTION typeid_gt_timestamptz(id typeid, ts timestamptz) RETURNS boolean
    IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE RETURN id > typeid_upper_bound(ts);
COMMENT ON FUNCTION typeid_gt_timestamptz(typeid, timestamptz) IS 'internal: the operator >';
CREATE OPERATOR pg_catalog.> (
    LEFTARG = typeid, RIGHTARG = timestamptz, FUNCTION = typeid_gt_timestamptz,
    COMMUTATOR = OPERATOR(pg_catalog.<), NEGATOR = OPERATOR(pg_catalog.<=),
    RESTRICT = pg_catalog.scalargtsel, JOIN = pg_catalog.scalargtjoinsel);
COMMENT ON OPERATOR pg_catalog.> (typeid, timestamptz) IS 'compares the times with >';

CREATE FUNCTION timestamptz_lt_typeid(ts timestamptz, id typeid) RETURNS boolean
    IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE RETURN id > typeid_upper_bound(ts);
COMMENT ON FUNCTION timestamptz_lt_typeid(timestamptz, typeid) IS 'internal: the operator <';
CREATE OPERATOR pg_catalog.< (
    LEFTARG = timestamptz, RIGHTARG = typeid, FUNCTION = timestamptz_lt_typeid,
    COMMUTATOR = OPERATOR(pg_catalog.>), NEGATOR = OPERATOR(pg_catalog.>=),
    RESTRICT = pg_catalog.scalarltsel, JOIN = pg_catalog.scalarltjoinsel);
COMMENT ON OPERATOR pg_catalog.< (timestamptz, typeid) IS 'compares the times with <';

CREATE FUNCTION typeid_ge_timestamptz(id typeid, ts timestamptz) RETURNS boolean
    IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE RETURN id >= typeid_lower_bound(ts);
COMMENT ON FUNCTION typeid_ge_timestamptz(typeid, timestamptz) IS 'internal: the operator >=';
CREATE OPERATOR pg_catalog.>= (
    LEFTARG = typeid, RIGHTARG = timestamptz, FUNCTION = typeid_ge_timestamptz,
    COMMUTATOR = OPERATOR(pg_catalog.<=), NEGATOR = OPERATOR(pg_catalog.<),
    RESTRICT = pg_catalog.scalargesel, JOIN = pg_catalog.scalargejoinsel);
COMMENT ON OPERATOR pg_catalog.>= (typeid, timestamptz) IS 'compares the times with >=';

CREATE FUNCTION timestamptz_le_typeid(ts timestamptz, id typeid) RETURNS boolean
    IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE RETURN id >= typeid_lower_bound(ts);
COMMENT ON FUNCTION timestamptz_le_typeid(timestamptz, typeid) IS 'internal: the operator <=';
CREATE OPERATOR pg_catalog.<= (
    LEFTARG = timestamptz, RIGHTARG = typeid, FUNCTION = timestamptz_le_typeid,
    COMMUTATOR = OPERATOR(pg_catalog.>=), NEGATOR = OPERATOR(pg_catalog.>),
    RESTRICT = pg_catalog.scalarlesel, JOIN = pg_catalog.scalarlejoinsel);
COMMENT ON OPERATOR pg_catalog.<= (timestamptz, typeid) IS 'compares the times with <=';
-- Parameters: type.
-- The planner learns that typeid is a time. Each bound is null if no id meets it.

CREATE FUNCTION typeid_first_from(timestamptz) RETURNS typeid
    AS 'MODULE_PATHNAME', 'ulidext_typeid_first_from' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION typeid_first_from(timestamptz) IS 'internal: the least id whose time is at or after this';

CREATE FUNCTION typeid_first_after(timestamptz) RETURNS typeid
    AS 'MODULE_PATHNAME', 'ulidext_typeid_first_after' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION typeid_first_after(timestamptz) IS 'internal: the least id whose time is after this';

CREATE FUNCTION typeid_last_until(timestamptz) RETURNS typeid
    AS 'MODULE_PATHNAME', 'ulidext_typeid_last_until' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION typeid_last_until(timestamptz) IS 'internal: the greatest id whose time is at or before this';

CREATE FUNCTION typeid_last_before(timestamptz) RETURNS typeid
    AS 'MODULE_PATHNAME', 'ulidext_typeid_last_before' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION typeid_last_before(timestamptz) IS 'internal: the greatest id whose time is before this';

ALTER FUNCTION typeid_to_timestamptz(typeid) LEAKPROOF;

ALTER OPERATOR pg_catalog.< (typeid, typeid) SET (RESTRICT = id_range_selectivity);
ALTER OPERATOR pg_catalog.<= (typeid, typeid) SET (RESTRICT = id_range_selectivity);
ALTER OPERATOR pg_catalog.>= (typeid, typeid) SET (RESTRICT = id_range_selectivity);
ALTER OPERATOR pg_catalog.> (typeid, typeid) SET (RESTRICT = id_range_selectivity);

ALTER OPERATOR FAMILY typeid_btree_ops USING btree ADD FUNCTION 5 (typeid, typeid) id_btree_options(internal);
-- What the type typeid does not share with the others.

CREATE FUNCTION gen_typeid(prefix text) RETURNS typeid
    AS 'MODULE_PATHNAME', 'ulidext_gen_typeid' LANGUAGE C VOLATILE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION gen_typeid(text) IS 'a new TypeID, greater than all before it on this server';

-- For the label, see generators/copy.sql.
CREATE FUNCTION gen_typeid_in_copy(text, internal) RETURNS typeid
    AS 'MODULE_PATHNAME', 'ulidext_gen_typeid_in_copy' LANGUAGE C STABLE PARALLEL SAFE;
COMMENT ON FUNCTION gen_typeid_in_copy(text, internal) IS 'internal: gen_typeid() in a COPY; volatile through its argument';
ALTER FUNCTION gen_typeid(text) SUPPORT id_generator_support;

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
