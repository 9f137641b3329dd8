\echo Use "CREATE EXTENSION ulid" to load this file. \quit

-- The extension is trusted, so this runs as a superuser in a schema where anyone may have planted
-- objects. Hence: no OR REPLACE and no IF NOT EXISTS; each call of one of our functions or
-- operators matches its argument types exactly; PostgreSQL's functions are qualified.
--
-- Operators go into pg_catalog. A dump cannot qualify the = behind USING, NULLIF or IS DISTINCT
-- FROM, so with operators elsewhere, views that use those would not restore as they were.

-- Parameters: type; width, in bytes; summary, for brin.sql.
-- All that the types of a fixed width have in common.

-- Parameters: type.
-- The shell of a type, and the functions that its definition names.

CREATE TYPE ulid;

CREATE FUNCTION ulid_in(cstring) RETURNS ulid
    AS 'MODULE_PATHNAME', 'ulidext_ulid_in' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION ulid_out(ulid) RETURNS cstring
    AS 'MODULE_PATHNAME', 'ulidext_ulid_out' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION ulid_recv(internal) RETURNS ulid
    AS 'MODULE_PATHNAME', 'ulidext_ulid_recv' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION ulid_send(ulid) RETURNS bytea
    AS 'MODULE_PATHNAME', 'ulidext_ulid_send' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;

COMMENT ON FUNCTION ulid_in(cstring) IS 'internal: text input';
COMMENT ON FUNCTION ulid_out(ulid) IS 'internal: text output';
COMMENT ON FUNCTION ulid_recv(internal) IS 'internal: binary input';
COMMENT ON FUNCTION ulid_send(ulid) IS 'internal: binary output';
CREATE TYPE ulid (
    INPUT = ulid_in, OUTPUT = ulid_out, RECEIVE = ulid_recv, SEND = ulid_send,
    INTERNALLENGTH = 16, ALIGNMENT = char, STORAGE = plain
);
COMMENT ON TYPE ulid[] IS 'array of ulid';

-- Parameters: type; padded, the entry point that reads a char(n).
-- The casts are implicit, so that drivers that bind strings get an index scan.

CREATE FUNCTION ulid_is_valid(input text) RETURNS boolean
    AS 'MODULE_PATHNAME', 'ulidext_ulid_is_valid' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_is_valid(text) IS 'whether the text can be read as ulid';

CREATE FUNCTION ulid_from_text(text) RETURNS ulid
    AS 'MODULE_PATHNAME', 'ulidext_ulid_from_text' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_from_text(text) IS 'internal: the cast from text';
CREATE CAST (text AS ulid) WITH FUNCTION ulid_from_text(text) AS IMPLICIT;
COMMENT ON CAST (text AS ulid) IS 'checks the value, and reads it as ulid';

CREATE FUNCTION ulid_from_varchar(varchar) RETURNS ulid
    AS 'MODULE_PATHNAME', 'ulidext_ulid_from_text' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_from_varchar(varchar) IS 'internal: the cast from varchar';
CREATE CAST (varchar AS ulid) WITH FUNCTION ulid_from_varchar(varchar) AS IMPLICIT;
COMMENT ON CAST (varchar AS ulid) IS 'checks the value, and reads it as ulid';

CREATE FUNCTION ulid_from_bpchar(bpchar) RETURNS ulid
    AS 'MODULE_PATHNAME', 'ulidext_ulid_from_text' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_from_bpchar(bpchar) IS 'internal: the cast from bpchar';
CREATE CAST (bpchar AS ulid) WITH FUNCTION ulid_from_bpchar(bpchar) AS IMPLICIT;
COMMENT ON CAST (bpchar AS ulid) IS 'checks the value, and reads it as ulid';
-- Parameters: type.
-- Comparing, hashing and sorting ulid.

CREATE FUNCTION ulid_cmp(ulid, ulid) RETURNS integer
    AS 'MODULE_PATHNAME', 'ulidext_ulid_cmp' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION ulid_cmp(ulid, ulid) IS 'internal: the btree comparator';

CREATE FUNCTION ulid_eq(ulid, ulid) RETURNS boolean
    AS 'MODULE_PATHNAME', 'ulidext_ulid_eq' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION ulid_eq(ulid, ulid) IS 'internal: the operator =';
CREATE OPERATOR pg_catalog.= (
    LEFTARG = ulid, RIGHTARG = ulid, FUNCTION = ulid_eq,
    COMMUTATOR = OPERATOR(pg_catalog.=), NEGATOR = OPERATOR(pg_catalog.<>),
    RESTRICT = pg_catalog.eqsel, JOIN = pg_catalog.eqjoinsel, HASHES, MERGES);
COMMENT ON OPERATOR pg_catalog.= (ulid, ulid) IS 'compares the bytes with =';

CREATE FUNCTION ulid_ne(ulid, ulid) RETURNS boolean
    AS 'MODULE_PATHNAME', 'ulidext_ulid_ne' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION ulid_ne(ulid, ulid) IS 'internal: the operator <>';
CREATE OPERATOR pg_catalog.<> (
    LEFTARG = ulid, RIGHTARG = ulid, FUNCTION = ulid_ne,
    COMMUTATOR = OPERATOR(pg_catalog.<>), NEGATOR = OPERATOR(pg_catalog.=),
    RESTRICT = pg_catalog.neqsel, JOIN = pg_catalog.neqjoinsel);
COMMENT ON OPERATOR pg_catalog.<> (ulid, ulid) IS 'compares the bytes with <>';

CREATE FUNCTION ulid_lt(ulid, ulid) RETURNS boolean
    AS 'MODULE_PATHNAME', 'ulidext_ulid_lt' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION ulid_lt(ulid, ulid) IS 'internal: the operator <';
CREATE OPERATOR pg_catalog.< (
    LEFTARG = ulid, RIGHTARG = ulid, FUNCTION = ulid_lt,
    COMMUTATOR = OPERATOR(pg_catalog.>), NEGATOR = OPERATOR(pg_catalog.>=),
    RESTRICT = pg_catalog.scalarltsel, JOIN = pg_catalog.scalarltjoinsel);
COMMENT ON OPERATOR pg_catalog.< (ulid, ulid) IS 'compares the bytes with <';

CREATE FUNCTION ulid_le(ulid, ulid) RETURNS boolean
    AS 'MODULE_PATHNAME', 'ulidext_ulid_le' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION ulid_le(ulid, ulid) IS 'internal: the operator <=';
CREATE OPERATOR pg_catalog.<= (
    LEFTARG = ulid, RIGHTARG = ulid, FUNCTION = ulid_le,
    COMMUTATOR = OPERATOR(pg_catalog.>=), NEGATOR = OPERATOR(pg_catalog.>),
    RESTRICT = pg_catalog.scalarlesel, JOIN = pg_catalog.scalarlejoinsel);
COMMENT ON OPERATOR pg_catalog.<= (ulid, ulid) IS 'compares the bytes with <=';

CREATE FUNCTION ulid_gt(ulid, ulid) RETURNS boolean
    AS 'MODULE_PATHNAME', 'ulidext_ulid_gt' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION ulid_gt(ulid, ulid) IS 'internal: the operator >';
CREATE OPERATOR pg_catalog.> (
    LEFTARG = ulid, RIGHTARG = ulid, FUNCTION = ulid_gt,
    COMMUTATOR = OPERATOR(pg_catalog.<), NEGATOR = OPERATOR(pg_catalog.<=),
    RESTRICT = pg_catalog.scalargtsel, JOIN = pg_catalog.scalargtjoinsel);
COMMENT ON OPERATOR pg_catalog.> (ulid, ulid) IS 'compares the bytes with >';

CREATE FUNCTION ulid_ge(ulid, ulid) RETURNS boolean
    AS 'MODULE_PATHNAME', 'ulidext_ulid_ge' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION ulid_ge(ulid, ulid) IS 'internal: the operator >=';
CREATE OPERATOR pg_catalog.>= (
    LEFTARG = ulid, RIGHTARG = ulid, FUNCTION = ulid_ge,
    COMMUTATOR = OPERATOR(pg_catalog.<=), NEGATOR = OPERATOR(pg_catalog.<),
    RESTRICT = pg_catalog.scalargesel, JOIN = pg_catalog.scalargejoinsel);
COMMENT ON OPERATOR pg_catalog.>= (ulid, ulid) IS 'compares the bytes with >=';

CREATE FUNCTION ulid_sortsupport(internal) RETURNS void
    AS 'MODULE_PATHNAME', 'ulidext_ulid_sortsupport' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_sortsupport(internal) IS 'internal: sorting with abbreviated keys';

CREATE OPERATOR CLASS ulid_btree_ops DEFAULT FOR TYPE ulid USING btree AS
    OPERATOR 1 pg_catalog.< (ulid, ulid),
    OPERATOR 2 pg_catalog.<= (ulid, ulid),
    OPERATOR 3 pg_catalog.= (ulid, ulid),
    OPERATOR 4 pg_catalog.>= (ulid, ulid),
    OPERATOR 5 pg_catalog.> (ulid, ulid),
    FUNCTION 1 ulid_cmp(ulid, ulid),
    FUNCTION 2 ulid_sortsupport(internal),
    FUNCTION 4 pg_catalog.btequalimage(oid);
COMMENT ON OPERATOR CLASS ulid_btree_ops USING btree IS 'btree index on ulid';
COMMENT ON OPERATOR FAMILY ulid_btree_ops USING btree IS 'what a btree index on ulid can compare';

CREATE FUNCTION ulid_hash(ulid) RETURNS integer
    AS 'MODULE_PATHNAME', 'ulidext_ulid_hash' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION ulid_hash(ulid) IS 'internal: the 32-bit hash';

CREATE FUNCTION ulid_hash_extended(ulid, bigint) RETURNS bigint
    AS 'MODULE_PATHNAME', 'ulidext_ulid_hash_extended' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION ulid_hash_extended(ulid, bigint) IS 'internal: the seeded 64-bit hash';

CREATE OPERATOR CLASS ulid_hash_ops DEFAULT FOR TYPE ulid USING hash AS
    OPERATOR 1 pg_catalog.= (ulid, ulid),
    FUNCTION 1 ulid_hash(ulid),
    FUNCTION 2 ulid_hash_extended(ulid, bigint);
COMMENT ON OPERATOR CLASS ulid_hash_ops USING hash IS 'hash index on ulid';
COMMENT ON OPERATOR FAMILY ulid_hash_ops USING hash IS 'what a hash index on ulid can compare';

CREATE FUNCTION ulid_smaller(ulid, ulid) RETURNS ulid
    AS 'MODULE_PATHNAME', 'ulidext_ulid_smaller' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION ulid_smaller(ulid, ulid) IS 'internal: the smaller of two ids';
CREATE AGGREGATE min(ulid) (
    SFUNC = ulid_smaller, COMBINEFUNC = ulid_smaller, STYPE = ulid,
    SORTOP = OPERATOR(pg_catalog.<), PARALLEL = SAFE);
COMMENT ON AGGREGATE min(ulid) IS 'the least id';

CREATE FUNCTION ulid_larger(ulid, ulid) RETURNS ulid
    AS 'MODULE_PATHNAME', 'ulidext_ulid_larger' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION ulid_larger(ulid, ulid) IS 'internal: the larger of two ids';
CREATE AGGREGATE max(ulid) (
    SFUNC = ulid_larger, COMBINEFUNC = ulid_larger, STYPE = ulid,
    SORTOP = OPERATOR(pg_catalog.>), PARALLEL = SAFE);
COMMENT ON AGGREGATE max(ulid) IS 'the greatest id';
-- Parameters: type; summary, the type of the index's entries.
-- BRIN looks its operators up by the type of its summaries. That is the column's type, which may
-- be a domain that has none, unless STORAGE names another type than the class's own.

CREATE OPERATOR CLASS ulid_minmax_ops DEFAULT FOR TYPE ulid USING brin AS
    OPERATOR 1 pg_catalog.< (ulid, ulid),
    OPERATOR 2 pg_catalog.<= (ulid, ulid),
    OPERATOR 3 pg_catalog.= (ulid, ulid),
    OPERATOR 4 pg_catalog.>= (ulid, ulid),
    OPERATOR 5 pg_catalog.> (ulid, ulid),
    FUNCTION 1 (ulid, ulid) pg_catalog.brin_minmax_opcinfo(internal),
    FUNCTION 2 (ulid, ulid) pg_catalog.brin_minmax_add_value(internal, internal, internal, internal),
    FUNCTION 3 (ulid, ulid) pg_catalog.brin_minmax_consistent(internal, internal, internal),
    FUNCTION 4 (ulid, ulid) pg_catalog.brin_minmax_union(internal, internal, internal),
    STORAGE uuid;
COMMENT ON OPERATOR CLASS ulid_minmax_ops USING brin IS 'minmax index on ulid';
COMMENT ON OPERATOR FAMILY ulid_minmax_ops USING brin IS 'what a minmax index on ulid can compare';

CREATE FUNCTION ulid_brin_distance(internal, internal) RETURNS float8
    AS 'MODULE_PATHNAME', 'ulidext_ulid_brin_distance' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_brin_distance(internal, internal) IS 'internal: the distance between two ids';

CREATE OPERATOR CLASS ulid_minmax_multi_ops FOR TYPE ulid USING brin AS
    OPERATOR 1 pg_catalog.< (ulid, ulid),
    OPERATOR 2 pg_catalog.<= (ulid, ulid),
    OPERATOR 3 pg_catalog.= (ulid, ulid),
    OPERATOR 4 pg_catalog.>= (ulid, ulid),
    OPERATOR 5 pg_catalog.> (ulid, ulid),
    FUNCTION 1 (ulid, ulid) pg_catalog.brin_minmax_multi_opcinfo(internal),
    FUNCTION 2 (ulid, ulid) pg_catalog.brin_minmax_multi_add_value(internal, internal, internal, internal),
    FUNCTION 3 (ulid, ulid) pg_catalog.brin_minmax_multi_consistent(internal, internal, internal, integer),
    FUNCTION 4 (ulid, ulid) pg_catalog.brin_minmax_multi_union(internal, internal, internal),
    FUNCTION 5 pg_catalog.brin_minmax_multi_options(internal),
    FUNCTION 11 ulid_brin_distance(internal, internal),
    STORAGE uuid;
COMMENT ON OPERATOR CLASS ulid_minmax_multi_ops USING brin IS 'minmax_multi index on ulid';
COMMENT ON OPERATOR FAMILY ulid_minmax_multi_ops USING brin IS 'what a minmax_multi index on ulid can compare';
-- Parameters: type.
-- ulid and time.

CREATE FUNCTION ulid_to_timestamptz(id ulid) RETURNS timestamptz
    AS 'MODULE_PATHNAME', 'ulidext_ulid_to_timestamptz' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_to_timestamptz(ulid) IS 'the id''s time';
CREATE CAST (ulid AS timestamptz) WITH FUNCTION ulid_to_timestamptz(ulid) AS ASSIGNMENT;
COMMENT ON CAST (ulid AS timestamptz) IS 'the id''s time';

CREATE FUNCTION ulid_floor(ts timestamptz) RETURNS ulid
    AS 'MODULE_PATHNAME', 'ulidext_ulid_floor' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_floor(timestamptz) IS 'the least id of that time';

CREATE FUNCTION ulid_ceil(ts timestamptz) RETURNS ulid
    AS 'MODULE_PATHNAME', 'ulidext_ulid_ceil' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_ceil(timestamptz) IS 'the greatest id of that time';

CREATE FUNCTION ulid_lower_bound(timestamptz) RETURNS ulid
    AS 'MODULE_PATHNAME', 'ulidext_ulid_lower_bound' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION ulid_lower_bound(timestamptz) IS 'internal: the floor, clamped to Nil and Max';

CREATE FUNCTION ulid_upper_bound(timestamptz) RETURNS ulid
    AS 'MODULE_PATHNAME', 'ulidext_ulid_upper_bound' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION ulid_upper_bound(timestamptz) IS 'internal: the ceiling, clamped to Nil and Max';

-- The planner inlines these into a comparison of two ids, which indexes and partitions serve.
CREATE FUNCTION ulid_lt_timestamptz(id ulid, ts timestamptz) RETURNS boolean
    IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE RETURN id < ulid_lower_bound(ts);
COMMENT ON FUNCTION ulid_lt_timestamptz(ulid, timestamptz) IS 'internal: the operator <';
CREATE OPERATOR pg_catalog.< (
    LEFTARG = ulid, RIGHTARG = timestamptz, FUNCTION = ulid_lt_timestamptz,
    COMMUTATOR = OPERATOR(pg_catalog.>), NEGATOR = OPERATOR(pg_catalog.>=),
    RESTRICT = pg_catalog.scalarltsel, JOIN = pg_catalog.scalarltjoinsel);
COMMENT ON OPERATOR pg_catalog.< (ulid, timestamptz) IS 'compares the times with <';

CREATE FUNCTION timestamptz_gt_ulid(ts timestamptz, id ulid) RETURNS boolean
    IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE RETURN id < ulid_lower_bound(ts);
COMMENT ON FUNCTION timestamptz_gt_ulid(timestamptz, ulid) IS 'internal: the operator >';
CREATE OPERATOR pg_catalog.> (
    LEFTARG = timestamptz, RIGHTARG = ulid, FUNCTION = timestamptz_gt_ulid,
    COMMUTATOR = OPERATOR(pg_catalog.<), NEGATOR = OPERATOR(pg_catalog.<=),
    RESTRICT = pg_catalog.scalargtsel, JOIN = pg_catalog.scalargtjoinsel);
COMMENT ON OPERATOR pg_catalog.> (timestamptz, ulid) IS 'compares the times with >';

CREATE FUNCTION ulid_le_timestamptz(id ulid, ts timestamptz) RETURNS boolean
    IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE RETURN id <= ulid_upper_bound(ts);
COMMENT ON FUNCTION ulid_le_timestamptz(ulid, timestamptz) IS 'internal: the operator <=';
CREATE OPERATOR pg_catalog.<= (
    LEFTARG = ulid, RIGHTARG = timestamptz, FUNCTION = ulid_le_timestamptz,
    COMMUTATOR = OPERATOR(pg_catalog.>=), NEGATOR = OPERATOR(pg_catalog.>),
    RESTRICT = pg_catalog.scalarlesel, JOIN = pg_catalog.scalarlejoinsel);
COMMENT ON OPERATOR pg_catalog.<= (ulid, timestamptz) IS 'compares the times with <=';

CREATE FUNCTION timestamptz_ge_ulid(ts timestamptz, id ulid) RETURNS boolean
    IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE RETURN id <= ulid_upper_bound(ts);
COMMENT ON FUNCTION timestamptz_ge_ulid(timestamptz, ulid) IS 'internal: the operator >=';
CREATE OPERATOR pg_catalog.>= (
    LEFTARG = timestamptz, RIGHTARG = ulid, FUNCTION = timestamptz_ge_ulid,
    COMMUTATOR = OPERATOR(pg_catalog.<=), NEGATOR = OPERATOR(pg_catalog.<),
    RESTRICT = pg_catalog.scalargesel, JOIN = pg_catalog.scalargejoinsel);
COMMENT ON OPERATOR pg_catalog.>= (timestamptz, ulid) IS 'compares the times with >=';

CREATE FUNCTION ulid_gt_timestamptz(id ulid, ts timestamptz) RETURNS boolean
    IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE RETURN id > ulid_upper_bound(ts);
COMMENT ON FUNCTION ulid_gt_timestamptz(ulid, timestamptz) IS 'internal: the operator >';
CREATE OPERATOR pg_catalog.> (
    LEFTARG = ulid, RIGHTARG = timestamptz, FUNCTION = ulid_gt_timestamptz,
    COMMUTATOR = OPERATOR(pg_catalog.<), NEGATOR = OPERATOR(pg_catalog.<=),
    RESTRICT = pg_catalog.scalargtsel, JOIN = pg_catalog.scalargtjoinsel);
COMMENT ON OPERATOR pg_catalog.> (ulid, timestamptz) IS 'compares the times with >';

CREATE FUNCTION timestamptz_lt_ulid(ts timestamptz, id ulid) RETURNS boolean
    IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE RETURN id > ulid_upper_bound(ts);
COMMENT ON FUNCTION timestamptz_lt_ulid(timestamptz, ulid) IS 'internal: the operator <';
CREATE OPERATOR pg_catalog.< (
    LEFTARG = timestamptz, RIGHTARG = ulid, FUNCTION = timestamptz_lt_ulid,
    COMMUTATOR = OPERATOR(pg_catalog.>), NEGATOR = OPERATOR(pg_catalog.>=),
    RESTRICT = pg_catalog.scalarltsel, JOIN = pg_catalog.scalarltjoinsel);
COMMENT ON OPERATOR pg_catalog.< (timestamptz, ulid) IS 'compares the times with <';

CREATE FUNCTION ulid_ge_timestamptz(id ulid, ts timestamptz) RETURNS boolean
    IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE RETURN id >= ulid_lower_bound(ts);
COMMENT ON FUNCTION ulid_ge_timestamptz(ulid, timestamptz) IS 'internal: the operator >=';
CREATE OPERATOR pg_catalog.>= (
    LEFTARG = ulid, RIGHTARG = timestamptz, FUNCTION = ulid_ge_timestamptz,
    COMMUTATOR = OPERATOR(pg_catalog.<=), NEGATOR = OPERATOR(pg_catalog.<),
    RESTRICT = pg_catalog.scalargesel, JOIN = pg_catalog.scalargejoinsel);
COMMENT ON OPERATOR pg_catalog.>= (ulid, timestamptz) IS 'compares the times with >=';

CREATE FUNCTION timestamptz_le_ulid(ts timestamptz, id ulid) RETURNS boolean
    IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE RETURN id >= ulid_lower_bound(ts);
COMMENT ON FUNCTION timestamptz_le_ulid(timestamptz, ulid) IS 'internal: the operator <=';
CREATE OPERATOR pg_catalog.<= (
    LEFTARG = timestamptz, RIGHTARG = ulid, FUNCTION = timestamptz_le_ulid,
    COMMUTATOR = OPERATOR(pg_catalog.>=), NEGATOR = OPERATOR(pg_catalog.>),
    RESTRICT = pg_catalog.scalarlesel, JOIN = pg_catalog.scalarlejoinsel);
COMMENT ON OPERATOR pg_catalog.<= (timestamptz, ulid) IS 'compares the times with <=';

CREATE FUNCTION ulid_from_bytea(bytea) RETURNS ulid
    AS 'MODULE_PATHNAME', 'ulidext_ulid_from_bytea' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_from_bytea(bytea) IS 'internal: the cast from bytea';
CREATE CAST (bytea AS ulid) WITH FUNCTION ulid_from_bytea(bytea) AS ASSIGNMENT;
COMMENT ON CAST (bytea AS ulid) IS 'checks the value, and reads it as ulid';

CREATE FUNCTION ulid_to_bytea(id ulid) RETURNS bytea
    AS 'MODULE_PATHNAME', 'ulidext_ulid_send' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_to_bytea(ulid) IS 'the id''s bytes';
CREATE CAST (ulid AS bytea) WITH FUNCTION ulid_to_bytea(ulid) AS ASSIGNMENT;
COMMENT ON CAST (ulid AS bytea) IS 'the id''s bytes';

CREATE CAST (timestamptz AS ulid) WITH FUNCTION ulid_floor(timestamptz);
COMMENT ON CAST (timestamptz AS ulid) IS 'the least id of that time';

CREATE FUNCTION gen_ulid(ts timestamptz) RETURNS ulid
    AS 'MODULE_PATHNAME', 'ulidext_ulid_random_at' LANGUAGE C VOLATILE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION gen_ulid(timestamptz) IS 'a random id of that time';
COMMENT ON TYPE ulid IS '128-bit id that sorts by time, written as 26 characters';

-- Parameters: type; width, in bytes; summary, for brin.sql.
-- All that the types of a fixed width have in common.

-- Parameters: type.
-- The shell of a type, and the functions that its definition names.

CREATE TYPE uuidv7;

CREATE FUNCTION uuidv7_in(cstring) RETURNS uuidv7
    AS 'MODULE_PATHNAME', 'ulidext_uuidv7_in' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION uuidv7_out(uuidv7) RETURNS cstring
    AS 'MODULE_PATHNAME', 'ulidext_uuidv7_out' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION uuidv7_recv(internal) RETURNS uuidv7
    AS 'MODULE_PATHNAME', 'ulidext_uuidv7_recv' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION uuidv7_send(uuidv7) RETURNS bytea
    AS 'MODULE_PATHNAME', 'ulidext_uuidv7_send' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;

COMMENT ON FUNCTION uuidv7_in(cstring) IS 'internal: text input';
COMMENT ON FUNCTION uuidv7_out(uuidv7) IS 'internal: text output';
COMMENT ON FUNCTION uuidv7_recv(internal) IS 'internal: binary input';
COMMENT ON FUNCTION uuidv7_send(uuidv7) IS 'internal: binary output';
CREATE TYPE uuidv7 (
    INPUT = uuidv7_in, OUTPUT = uuidv7_out, RECEIVE = uuidv7_recv, SEND = uuidv7_send,
    INTERNALLENGTH = 16, ALIGNMENT = char, STORAGE = plain
);
COMMENT ON TYPE uuidv7[] IS 'array of uuidv7';

-- Parameters: type; padded, the entry point that reads a char(n).
-- The casts are implicit, so that drivers that bind strings get an index scan.

CREATE FUNCTION uuidv7_is_valid(input text) RETURNS boolean
    AS 'MODULE_PATHNAME', 'ulidext_uuidv7_is_valid' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION uuidv7_is_valid(text) IS 'whether the text can be read as uuidv7';

CREATE FUNCTION uuidv7_from_text(text) RETURNS uuidv7
    AS 'MODULE_PATHNAME', 'ulidext_uuidv7_from_text' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION uuidv7_from_text(text) IS 'internal: the cast from text';
CREATE CAST (text AS uuidv7) WITH FUNCTION uuidv7_from_text(text) AS IMPLICIT;
COMMENT ON CAST (text AS uuidv7) IS 'checks the value, and reads it as uuidv7';

CREATE FUNCTION uuidv7_from_varchar(varchar) RETURNS uuidv7
    AS 'MODULE_PATHNAME', 'ulidext_uuidv7_from_text' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION uuidv7_from_varchar(varchar) IS 'internal: the cast from varchar';
CREATE CAST (varchar AS uuidv7) WITH FUNCTION uuidv7_from_varchar(varchar) AS IMPLICIT;
COMMENT ON CAST (varchar AS uuidv7) IS 'checks the value, and reads it as uuidv7';

CREATE FUNCTION uuidv7_from_bpchar(bpchar) RETURNS uuidv7
    AS 'MODULE_PATHNAME', 'ulidext_uuidv7_from_text' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION uuidv7_from_bpchar(bpchar) IS 'internal: the cast from bpchar';
CREATE CAST (bpchar AS uuidv7) WITH FUNCTION uuidv7_from_bpchar(bpchar) AS IMPLICIT;
COMMENT ON CAST (bpchar AS uuidv7) IS 'checks the value, and reads it as uuidv7';
-- Parameters: type.
-- Comparing, hashing and sorting uuidv7.

CREATE FUNCTION uuidv7_cmp(uuidv7, uuidv7) RETURNS integer
    AS 'MODULE_PATHNAME', 'ulidext_uuidv7_cmp' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION uuidv7_cmp(uuidv7, uuidv7) IS 'internal: the btree comparator';

CREATE FUNCTION uuidv7_eq(uuidv7, uuidv7) RETURNS boolean
    AS 'MODULE_PATHNAME', 'ulidext_uuidv7_eq' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION uuidv7_eq(uuidv7, uuidv7) IS 'internal: the operator =';
CREATE OPERATOR pg_catalog.= (
    LEFTARG = uuidv7, RIGHTARG = uuidv7, FUNCTION = uuidv7_eq,
    COMMUTATOR = OPERATOR(pg_catalog.=), NEGATOR = OPERATOR(pg_catalog.<>),
    RESTRICT = pg_catalog.eqsel, JOIN = pg_catalog.eqjoinsel, HASHES, MERGES);
COMMENT ON OPERATOR pg_catalog.= (uuidv7, uuidv7) IS 'compares the bytes with =';

CREATE FUNCTION uuidv7_ne(uuidv7, uuidv7) RETURNS boolean
    AS 'MODULE_PATHNAME', 'ulidext_uuidv7_ne' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION uuidv7_ne(uuidv7, uuidv7) IS 'internal: the operator <>';
CREATE OPERATOR pg_catalog.<> (
    LEFTARG = uuidv7, RIGHTARG = uuidv7, FUNCTION = uuidv7_ne,
    COMMUTATOR = OPERATOR(pg_catalog.<>), NEGATOR = OPERATOR(pg_catalog.=),
    RESTRICT = pg_catalog.neqsel, JOIN = pg_catalog.neqjoinsel);
COMMENT ON OPERATOR pg_catalog.<> (uuidv7, uuidv7) IS 'compares the bytes with <>';

CREATE FUNCTION uuidv7_lt(uuidv7, uuidv7) RETURNS boolean
    AS 'MODULE_PATHNAME', 'ulidext_uuidv7_lt' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION uuidv7_lt(uuidv7, uuidv7) IS 'internal: the operator <';
CREATE OPERATOR pg_catalog.< (
    LEFTARG = uuidv7, RIGHTARG = uuidv7, FUNCTION = uuidv7_lt,
    COMMUTATOR = OPERATOR(pg_catalog.>), NEGATOR = OPERATOR(pg_catalog.>=),
    RESTRICT = pg_catalog.scalarltsel, JOIN = pg_catalog.scalarltjoinsel);
COMMENT ON OPERATOR pg_catalog.< (uuidv7, uuidv7) IS 'compares the bytes with <';

CREATE FUNCTION uuidv7_le(uuidv7, uuidv7) RETURNS boolean
    AS 'MODULE_PATHNAME', 'ulidext_uuidv7_le' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION uuidv7_le(uuidv7, uuidv7) IS 'internal: the operator <=';
CREATE OPERATOR pg_catalog.<= (
    LEFTARG = uuidv7, RIGHTARG = uuidv7, FUNCTION = uuidv7_le,
    COMMUTATOR = OPERATOR(pg_catalog.>=), NEGATOR = OPERATOR(pg_catalog.>),
    RESTRICT = pg_catalog.scalarlesel, JOIN = pg_catalog.scalarlejoinsel);
COMMENT ON OPERATOR pg_catalog.<= (uuidv7, uuidv7) IS 'compares the bytes with <=';

CREATE FUNCTION uuidv7_gt(uuidv7, uuidv7) RETURNS boolean
    AS 'MODULE_PATHNAME', 'ulidext_uuidv7_gt' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION uuidv7_gt(uuidv7, uuidv7) IS 'internal: the operator >';
CREATE OPERATOR pg_catalog.> (
    LEFTARG = uuidv7, RIGHTARG = uuidv7, FUNCTION = uuidv7_gt,
    COMMUTATOR = OPERATOR(pg_catalog.<), NEGATOR = OPERATOR(pg_catalog.<=),
    RESTRICT = pg_catalog.scalargtsel, JOIN = pg_catalog.scalargtjoinsel);
COMMENT ON OPERATOR pg_catalog.> (uuidv7, uuidv7) IS 'compares the bytes with >';

CREATE FUNCTION uuidv7_ge(uuidv7, uuidv7) RETURNS boolean
    AS 'MODULE_PATHNAME', 'ulidext_uuidv7_ge' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION uuidv7_ge(uuidv7, uuidv7) IS 'internal: the operator >=';
CREATE OPERATOR pg_catalog.>= (
    LEFTARG = uuidv7, RIGHTARG = uuidv7, FUNCTION = uuidv7_ge,
    COMMUTATOR = OPERATOR(pg_catalog.<=), NEGATOR = OPERATOR(pg_catalog.<),
    RESTRICT = pg_catalog.scalargesel, JOIN = pg_catalog.scalargejoinsel);
COMMENT ON OPERATOR pg_catalog.>= (uuidv7, uuidv7) IS 'compares the bytes with >=';

CREATE FUNCTION uuidv7_sortsupport(internal) RETURNS void
    AS 'MODULE_PATHNAME', 'ulidext_uuidv7_sortsupport' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION uuidv7_sortsupport(internal) IS 'internal: sorting with abbreviated keys';

CREATE OPERATOR CLASS uuidv7_btree_ops DEFAULT FOR TYPE uuidv7 USING btree AS
    OPERATOR 1 pg_catalog.< (uuidv7, uuidv7),
    OPERATOR 2 pg_catalog.<= (uuidv7, uuidv7),
    OPERATOR 3 pg_catalog.= (uuidv7, uuidv7),
    OPERATOR 4 pg_catalog.>= (uuidv7, uuidv7),
    OPERATOR 5 pg_catalog.> (uuidv7, uuidv7),
    FUNCTION 1 uuidv7_cmp(uuidv7, uuidv7),
    FUNCTION 2 uuidv7_sortsupport(internal),
    FUNCTION 4 pg_catalog.btequalimage(oid);
COMMENT ON OPERATOR CLASS uuidv7_btree_ops USING btree IS 'btree index on uuidv7';
COMMENT ON OPERATOR FAMILY uuidv7_btree_ops USING btree IS 'what a btree index on uuidv7 can compare';

CREATE FUNCTION uuidv7_hash(uuidv7) RETURNS integer
    AS 'MODULE_PATHNAME', 'ulidext_uuidv7_hash' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION uuidv7_hash(uuidv7) IS 'internal: the 32-bit hash';

CREATE FUNCTION uuidv7_hash_extended(uuidv7, bigint) RETURNS bigint
    AS 'MODULE_PATHNAME', 'ulidext_uuidv7_hash_extended' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION uuidv7_hash_extended(uuidv7, bigint) IS 'internal: the seeded 64-bit hash';

CREATE OPERATOR CLASS uuidv7_hash_ops DEFAULT FOR TYPE uuidv7 USING hash AS
    OPERATOR 1 pg_catalog.= (uuidv7, uuidv7),
    FUNCTION 1 uuidv7_hash(uuidv7),
    FUNCTION 2 uuidv7_hash_extended(uuidv7, bigint);
COMMENT ON OPERATOR CLASS uuidv7_hash_ops USING hash IS 'hash index on uuidv7';
COMMENT ON OPERATOR FAMILY uuidv7_hash_ops USING hash IS 'what a hash index on uuidv7 can compare';

CREATE FUNCTION uuidv7_smaller(uuidv7, uuidv7) RETURNS uuidv7
    AS 'MODULE_PATHNAME', 'ulidext_uuidv7_smaller' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION uuidv7_smaller(uuidv7, uuidv7) IS 'internal: the smaller of two ids';
CREATE AGGREGATE min(uuidv7) (
    SFUNC = uuidv7_smaller, COMBINEFUNC = uuidv7_smaller, STYPE = uuidv7,
    SORTOP = OPERATOR(pg_catalog.<), PARALLEL = SAFE);
COMMENT ON AGGREGATE min(uuidv7) IS 'the least id';

CREATE FUNCTION uuidv7_larger(uuidv7, uuidv7) RETURNS uuidv7
    AS 'MODULE_PATHNAME', 'ulidext_uuidv7_larger' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION uuidv7_larger(uuidv7, uuidv7) IS 'internal: the larger of two ids';
CREATE AGGREGATE max(uuidv7) (
    SFUNC = uuidv7_larger, COMBINEFUNC = uuidv7_larger, STYPE = uuidv7,
    SORTOP = OPERATOR(pg_catalog.>), PARALLEL = SAFE);
COMMENT ON AGGREGATE max(uuidv7) IS 'the greatest id';
-- Parameters: type; summary, the type of the index's entries.
-- BRIN looks its operators up by the type of its summaries. That is the column's type, which may
-- be a domain that has none, unless STORAGE names another type than the class's own.

CREATE OPERATOR CLASS uuidv7_minmax_ops DEFAULT FOR TYPE uuidv7 USING brin AS
    OPERATOR 1 pg_catalog.< (uuidv7, uuidv7),
    OPERATOR 2 pg_catalog.<= (uuidv7, uuidv7),
    OPERATOR 3 pg_catalog.= (uuidv7, uuidv7),
    OPERATOR 4 pg_catalog.>= (uuidv7, uuidv7),
    OPERATOR 5 pg_catalog.> (uuidv7, uuidv7),
    FUNCTION 1 (uuidv7, uuidv7) pg_catalog.brin_minmax_opcinfo(internal),
    FUNCTION 2 (uuidv7, uuidv7) pg_catalog.brin_minmax_add_value(internal, internal, internal, internal),
    FUNCTION 3 (uuidv7, uuidv7) pg_catalog.brin_minmax_consistent(internal, internal, internal),
    FUNCTION 4 (uuidv7, uuidv7) pg_catalog.brin_minmax_union(internal, internal, internal),
    STORAGE uuid;
COMMENT ON OPERATOR CLASS uuidv7_minmax_ops USING brin IS 'minmax index on uuidv7';
COMMENT ON OPERATOR FAMILY uuidv7_minmax_ops USING brin IS 'what a minmax index on uuidv7 can compare';

CREATE FUNCTION uuidv7_brin_distance(internal, internal) RETURNS float8
    AS 'MODULE_PATHNAME', 'ulidext_uuidv7_brin_distance' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION uuidv7_brin_distance(internal, internal) IS 'internal: the distance between two ids';

CREATE OPERATOR CLASS uuidv7_minmax_multi_ops FOR TYPE uuidv7 USING brin AS
    OPERATOR 1 pg_catalog.< (uuidv7, uuidv7),
    OPERATOR 2 pg_catalog.<= (uuidv7, uuidv7),
    OPERATOR 3 pg_catalog.= (uuidv7, uuidv7),
    OPERATOR 4 pg_catalog.>= (uuidv7, uuidv7),
    OPERATOR 5 pg_catalog.> (uuidv7, uuidv7),
    FUNCTION 1 (uuidv7, uuidv7) pg_catalog.brin_minmax_multi_opcinfo(internal),
    FUNCTION 2 (uuidv7, uuidv7) pg_catalog.brin_minmax_multi_add_value(internal, internal, internal, internal),
    FUNCTION 3 (uuidv7, uuidv7) pg_catalog.brin_minmax_multi_consistent(internal, internal, internal, integer),
    FUNCTION 4 (uuidv7, uuidv7) pg_catalog.brin_minmax_multi_union(internal, internal, internal),
    FUNCTION 5 pg_catalog.brin_minmax_multi_options(internal),
    FUNCTION 11 uuidv7_brin_distance(internal, internal),
    STORAGE uuid;
COMMENT ON OPERATOR CLASS uuidv7_minmax_multi_ops USING brin IS 'minmax_multi index on uuidv7';
COMMENT ON OPERATOR FAMILY uuidv7_minmax_multi_ops USING brin IS 'what a minmax_multi index on uuidv7 can compare';
-- Parameters: type.
-- uuidv7 and time.

CREATE FUNCTION uuidv7_to_timestamptz(id uuidv7) RETURNS timestamptz
    AS 'MODULE_PATHNAME', 'ulidext_uuidv7_to_timestamptz' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION uuidv7_to_timestamptz(uuidv7) IS 'the id''s time';
CREATE CAST (uuidv7 AS timestamptz) WITH FUNCTION uuidv7_to_timestamptz(uuidv7) AS ASSIGNMENT;
COMMENT ON CAST (uuidv7 AS timestamptz) IS 'the id''s time';

CREATE FUNCTION uuidv7_floor(ts timestamptz) RETURNS uuidv7
    AS 'MODULE_PATHNAME', 'ulidext_uuidv7_floor' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION uuidv7_floor(timestamptz) IS 'the least id of that time';

CREATE FUNCTION uuidv7_ceil(ts timestamptz) RETURNS uuidv7
    AS 'MODULE_PATHNAME', 'ulidext_uuidv7_ceil' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION uuidv7_ceil(timestamptz) IS 'the greatest id of that time';

CREATE FUNCTION uuidv7_lower_bound(timestamptz) RETURNS uuidv7
    AS 'MODULE_PATHNAME', 'ulidext_uuidv7_lower_bound' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION uuidv7_lower_bound(timestamptz) IS 'internal: the floor, clamped to Nil and Max';

CREATE FUNCTION uuidv7_upper_bound(timestamptz) RETURNS uuidv7
    AS 'MODULE_PATHNAME', 'ulidext_uuidv7_upper_bound' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION uuidv7_upper_bound(timestamptz) IS 'internal: the ceiling, clamped to Nil and Max';

-- The planner inlines these into a comparison of two ids, which indexes and partitions serve.
CREATE FUNCTION uuidv7_lt_timestamptz(id uuidv7, ts timestamptz) RETURNS boolean
    IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE RETURN id < uuidv7_lower_bound(ts);
COMMENT ON FUNCTION uuidv7_lt_timestamptz(uuidv7, timestamptz) IS 'internal: the operator <';
CREATE OPERATOR pg_catalog.< (
    LEFTARG = uuidv7, RIGHTARG = timestamptz, FUNCTION = uuidv7_lt_timestamptz,
    COMMUTATOR = OPERATOR(pg_catalog.>), NEGATOR = OPERATOR(pg_catalog.>=),
    RESTRICT = pg_catalog.scalarltsel, JOIN = pg_catalog.scalarltjoinsel);
COMMENT ON OPERATOR pg_catalog.< (uuidv7, timestamptz) IS 'compares the times with <';

CREATE FUNCTION timestamptz_gt_uuidv7(ts timestamptz, id uuidv7) RETURNS boolean
    IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE RETURN id < uuidv7_lower_bound(ts);
COMMENT ON FUNCTION timestamptz_gt_uuidv7(timestamptz, uuidv7) IS 'internal: the operator >';
CREATE OPERATOR pg_catalog.> (
    LEFTARG = timestamptz, RIGHTARG = uuidv7, FUNCTION = timestamptz_gt_uuidv7,
    COMMUTATOR = OPERATOR(pg_catalog.<), NEGATOR = OPERATOR(pg_catalog.<=),
    RESTRICT = pg_catalog.scalargtsel, JOIN = pg_catalog.scalargtjoinsel);
COMMENT ON OPERATOR pg_catalog.> (timestamptz, uuidv7) IS 'compares the times with >';

CREATE FUNCTION uuidv7_le_timestamptz(id uuidv7, ts timestamptz) RETURNS boolean
    IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE RETURN id <= uuidv7_upper_bound(ts);
COMMENT ON FUNCTION uuidv7_le_timestamptz(uuidv7, timestamptz) IS 'internal: the operator <=';
CREATE OPERATOR pg_catalog.<= (
    LEFTARG = uuidv7, RIGHTARG = timestamptz, FUNCTION = uuidv7_le_timestamptz,
    COMMUTATOR = OPERATOR(pg_catalog.>=), NEGATOR = OPERATOR(pg_catalog.>),
    RESTRICT = pg_catalog.scalarlesel, JOIN = pg_catalog.scalarlejoinsel);
COMMENT ON OPERATOR pg_catalog.<= (uuidv7, timestamptz) IS 'compares the times with <=';

CREATE FUNCTION timestamptz_ge_uuidv7(ts timestamptz, id uuidv7) RETURNS boolean
    IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE RETURN id <= uuidv7_upper_bound(ts);
COMMENT ON FUNCTION timestamptz_ge_uuidv7(timestamptz, uuidv7) IS 'internal: the operator >=';
CREATE OPERATOR pg_catalog.>= (
    LEFTARG = timestamptz, RIGHTARG = uuidv7, FUNCTION = timestamptz_ge_uuidv7,
    COMMUTATOR = OPERATOR(pg_catalog.<=), NEGATOR = OPERATOR(pg_catalog.<),
    RESTRICT = pg_catalog.scalargesel, JOIN = pg_catalog.scalargejoinsel);
COMMENT ON OPERATOR pg_catalog.>= (timestamptz, uuidv7) IS 'compares the times with >=';

CREATE FUNCTION uuidv7_gt_timestamptz(id uuidv7, ts timestamptz) RETURNS boolean
    IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE RETURN id > uuidv7_upper_bound(ts);
COMMENT ON FUNCTION uuidv7_gt_timestamptz(uuidv7, timestamptz) IS 'internal: the operator >';
CREATE OPERATOR pg_catalog.> (
    LEFTARG = uuidv7, RIGHTARG = timestamptz, FUNCTION = uuidv7_gt_timestamptz,
    COMMUTATOR = OPERATOR(pg_catalog.<), NEGATOR = OPERATOR(pg_catalog.<=),
    RESTRICT = pg_catalog.scalargtsel, JOIN = pg_catalog.scalargtjoinsel);
COMMENT ON OPERATOR pg_catalog.> (uuidv7, timestamptz) IS 'compares the times with >';

CREATE FUNCTION timestamptz_lt_uuidv7(ts timestamptz, id uuidv7) RETURNS boolean
    IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE RETURN id > uuidv7_upper_bound(ts);
COMMENT ON FUNCTION timestamptz_lt_uuidv7(timestamptz, uuidv7) IS 'internal: the operator <';
CREATE OPERATOR pg_catalog.< (
    LEFTARG = timestamptz, RIGHTARG = uuidv7, FUNCTION = timestamptz_lt_uuidv7,
    COMMUTATOR = OPERATOR(pg_catalog.>), NEGATOR = OPERATOR(pg_catalog.>=),
    RESTRICT = pg_catalog.scalarltsel, JOIN = pg_catalog.scalarltjoinsel);
COMMENT ON OPERATOR pg_catalog.< (timestamptz, uuidv7) IS 'compares the times with <';

CREATE FUNCTION uuidv7_ge_timestamptz(id uuidv7, ts timestamptz) RETURNS boolean
    IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE RETURN id >= uuidv7_lower_bound(ts);
COMMENT ON FUNCTION uuidv7_ge_timestamptz(uuidv7, timestamptz) IS 'internal: the operator >=';
CREATE OPERATOR pg_catalog.>= (
    LEFTARG = uuidv7, RIGHTARG = timestamptz, FUNCTION = uuidv7_ge_timestamptz,
    COMMUTATOR = OPERATOR(pg_catalog.<=), NEGATOR = OPERATOR(pg_catalog.<),
    RESTRICT = pg_catalog.scalargesel, JOIN = pg_catalog.scalargejoinsel);
COMMENT ON OPERATOR pg_catalog.>= (uuidv7, timestamptz) IS 'compares the times with >=';

CREATE FUNCTION timestamptz_le_uuidv7(ts timestamptz, id uuidv7) RETURNS boolean
    IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE RETURN id >= uuidv7_lower_bound(ts);
COMMENT ON FUNCTION timestamptz_le_uuidv7(timestamptz, uuidv7) IS 'internal: the operator <=';
CREATE OPERATOR pg_catalog.<= (
    LEFTARG = timestamptz, RIGHTARG = uuidv7, FUNCTION = timestamptz_le_uuidv7,
    COMMUTATOR = OPERATOR(pg_catalog.>=), NEGATOR = OPERATOR(pg_catalog.>),
    RESTRICT = pg_catalog.scalarlesel, JOIN = pg_catalog.scalarlejoinsel);
COMMENT ON OPERATOR pg_catalog.<= (timestamptz, uuidv7) IS 'compares the times with <=';

CREATE FUNCTION uuidv7_from_bytea(bytea) RETURNS uuidv7
    AS 'MODULE_PATHNAME', 'ulidext_uuidv7_from_bytea' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION uuidv7_from_bytea(bytea) IS 'internal: the cast from bytea';
CREATE CAST (bytea AS uuidv7) WITH FUNCTION uuidv7_from_bytea(bytea) AS ASSIGNMENT;
COMMENT ON CAST (bytea AS uuidv7) IS 'checks the value, and reads it as uuidv7';

CREATE FUNCTION uuidv7_to_bytea(id uuidv7) RETURNS bytea
    AS 'MODULE_PATHNAME', 'ulidext_uuidv7_send' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION uuidv7_to_bytea(uuidv7) IS 'the id''s bytes';
CREATE CAST (uuidv7 AS bytea) WITH FUNCTION uuidv7_to_bytea(uuidv7) AS ASSIGNMENT;
COMMENT ON CAST (uuidv7 AS bytea) IS 'the id''s bytes';

CREATE CAST (timestamptz AS uuidv7) WITH FUNCTION uuidv7_floor(timestamptz);
COMMENT ON CAST (timestamptz AS uuidv7) IS 'the least id of that time';

CREATE FUNCTION gen_uuidv7(ts timestamptz) RETURNS uuidv7
    AS 'MODULE_PATHNAME', 'ulidext_uuidv7_random_at' LANGUAGE C VOLATILE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION gen_uuidv7(timestamptz) IS 'a random id of that time';
COMMENT ON TYPE uuidv7 IS 'UUID of version 7, which sorts by time';

-- Parameters: type; width, in bytes; summary, for brin.sql.
-- All that the types of a fixed width have in common.

-- Parameters: type.
-- The shell of a type, and the functions that its definition names.

CREATE TYPE objectid;

CREATE FUNCTION objectid_in(cstring) RETURNS objectid
    AS 'MODULE_PATHNAME', 'ulidext_objectid_in' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION objectid_out(objectid) RETURNS cstring
    AS 'MODULE_PATHNAME', 'ulidext_objectid_out' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION objectid_recv(internal) RETURNS objectid
    AS 'MODULE_PATHNAME', 'ulidext_objectid_recv' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION objectid_send(objectid) RETURNS bytea
    AS 'MODULE_PATHNAME', 'ulidext_objectid_send' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;

COMMENT ON FUNCTION objectid_in(cstring) IS 'internal: text input';
COMMENT ON FUNCTION objectid_out(objectid) IS 'internal: text output';
COMMENT ON FUNCTION objectid_recv(internal) IS 'internal: binary input';
COMMENT ON FUNCTION objectid_send(objectid) IS 'internal: binary output';
CREATE TYPE objectid (
    INPUT = objectid_in, OUTPUT = objectid_out, RECEIVE = objectid_recv, SEND = objectid_send,
    INTERNALLENGTH = 12, ALIGNMENT = char, STORAGE = plain
);
COMMENT ON TYPE objectid[] IS 'array of objectid';

-- Parameters: type; padded, the entry point that reads a char(n).
-- The casts are implicit, so that drivers that bind strings get an index scan.

CREATE FUNCTION objectid_is_valid(input text) RETURNS boolean
    AS 'MODULE_PATHNAME', 'ulidext_objectid_is_valid' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION objectid_is_valid(text) IS 'whether the text can be read as objectid';

CREATE FUNCTION objectid_from_text(text) RETURNS objectid
    AS 'MODULE_PATHNAME', 'ulidext_objectid_from_text' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION objectid_from_text(text) IS 'internal: the cast from text';
CREATE CAST (text AS objectid) WITH FUNCTION objectid_from_text(text) AS IMPLICIT;
COMMENT ON CAST (text AS objectid) IS 'checks the value, and reads it as objectid';

CREATE FUNCTION objectid_from_varchar(varchar) RETURNS objectid
    AS 'MODULE_PATHNAME', 'ulidext_objectid_from_text' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION objectid_from_varchar(varchar) IS 'internal: the cast from varchar';
CREATE CAST (varchar AS objectid) WITH FUNCTION objectid_from_varchar(varchar) AS IMPLICIT;
COMMENT ON CAST (varchar AS objectid) IS 'checks the value, and reads it as objectid';

CREATE FUNCTION objectid_from_bpchar(bpchar) RETURNS objectid
    AS 'MODULE_PATHNAME', 'ulidext_objectid_from_text' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION objectid_from_bpchar(bpchar) IS 'internal: the cast from bpchar';
CREATE CAST (bpchar AS objectid) WITH FUNCTION objectid_from_bpchar(bpchar) AS IMPLICIT;
COMMENT ON CAST (bpchar AS objectid) IS 'checks the value, and reads it as objectid';
-- Parameters: type.
-- Comparing, hashing and sorting objectid.

CREATE FUNCTION objectid_cmp(objectid, objectid) RETURNS integer
    AS 'MODULE_PATHNAME', 'ulidext_objectid_cmp' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION objectid_cmp(objectid, objectid) IS 'internal: the btree comparator';

CREATE FUNCTION objectid_eq(objectid, objectid) RETURNS boolean
    AS 'MODULE_PATHNAME', 'ulidext_objectid_eq' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION objectid_eq(objectid, objectid) IS 'internal: the operator =';
CREATE OPERATOR pg_catalog.= (
    LEFTARG = objectid, RIGHTARG = objectid, FUNCTION = objectid_eq,
    COMMUTATOR = OPERATOR(pg_catalog.=), NEGATOR = OPERATOR(pg_catalog.<>),
    RESTRICT = pg_catalog.eqsel, JOIN = pg_catalog.eqjoinsel, HASHES, MERGES);
COMMENT ON OPERATOR pg_catalog.= (objectid, objectid) IS 'compares the bytes with =';

CREATE FUNCTION objectid_ne(objectid, objectid) RETURNS boolean
    AS 'MODULE_PATHNAME', 'ulidext_objectid_ne' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION objectid_ne(objectid, objectid) IS 'internal: the operator <>';
CREATE OPERATOR pg_catalog.<> (
    LEFTARG = objectid, RIGHTARG = objectid, FUNCTION = objectid_ne,
    COMMUTATOR = OPERATOR(pg_catalog.<>), NEGATOR = OPERATOR(pg_catalog.=),
    RESTRICT = pg_catalog.neqsel, JOIN = pg_catalog.neqjoinsel);
COMMENT ON OPERATOR pg_catalog.<> (objectid, objectid) IS 'compares the bytes with <>';

CREATE FUNCTION objectid_lt(objectid, objectid) RETURNS boolean
    AS 'MODULE_PATHNAME', 'ulidext_objectid_lt' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION objectid_lt(objectid, objectid) IS 'internal: the operator <';
CREATE OPERATOR pg_catalog.< (
    LEFTARG = objectid, RIGHTARG = objectid, FUNCTION = objectid_lt,
    COMMUTATOR = OPERATOR(pg_catalog.>), NEGATOR = OPERATOR(pg_catalog.>=),
    RESTRICT = pg_catalog.scalarltsel, JOIN = pg_catalog.scalarltjoinsel);
COMMENT ON OPERATOR pg_catalog.< (objectid, objectid) IS 'compares the bytes with <';

CREATE FUNCTION objectid_le(objectid, objectid) RETURNS boolean
    AS 'MODULE_PATHNAME', 'ulidext_objectid_le' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION objectid_le(objectid, objectid) IS 'internal: the operator <=';
CREATE OPERATOR pg_catalog.<= (
    LEFTARG = objectid, RIGHTARG = objectid, FUNCTION = objectid_le,
    COMMUTATOR = OPERATOR(pg_catalog.>=), NEGATOR = OPERATOR(pg_catalog.>),
    RESTRICT = pg_catalog.scalarlesel, JOIN = pg_catalog.scalarlejoinsel);
COMMENT ON OPERATOR pg_catalog.<= (objectid, objectid) IS 'compares the bytes with <=';

CREATE FUNCTION objectid_gt(objectid, objectid) RETURNS boolean
    AS 'MODULE_PATHNAME', 'ulidext_objectid_gt' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION objectid_gt(objectid, objectid) IS 'internal: the operator >';
CREATE OPERATOR pg_catalog.> (
    LEFTARG = objectid, RIGHTARG = objectid, FUNCTION = objectid_gt,
    COMMUTATOR = OPERATOR(pg_catalog.<), NEGATOR = OPERATOR(pg_catalog.<=),
    RESTRICT = pg_catalog.scalargtsel, JOIN = pg_catalog.scalargtjoinsel);
COMMENT ON OPERATOR pg_catalog.> (objectid, objectid) IS 'compares the bytes with >';

CREATE FUNCTION objectid_ge(objectid, objectid) RETURNS boolean
    AS 'MODULE_PATHNAME', 'ulidext_objectid_ge' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION objectid_ge(objectid, objectid) IS 'internal: the operator >=';
CREATE OPERATOR pg_catalog.>= (
    LEFTARG = objectid, RIGHTARG = objectid, FUNCTION = objectid_ge,
    COMMUTATOR = OPERATOR(pg_catalog.<=), NEGATOR = OPERATOR(pg_catalog.<),
    RESTRICT = pg_catalog.scalargesel, JOIN = pg_catalog.scalargejoinsel);
COMMENT ON OPERATOR pg_catalog.>= (objectid, objectid) IS 'compares the bytes with >=';

CREATE FUNCTION objectid_sortsupport(internal) RETURNS void
    AS 'MODULE_PATHNAME', 'ulidext_objectid_sortsupport' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION objectid_sortsupport(internal) IS 'internal: sorting with abbreviated keys';

CREATE OPERATOR CLASS objectid_btree_ops DEFAULT FOR TYPE objectid USING btree AS
    OPERATOR 1 pg_catalog.< (objectid, objectid),
    OPERATOR 2 pg_catalog.<= (objectid, objectid),
    OPERATOR 3 pg_catalog.= (objectid, objectid),
    OPERATOR 4 pg_catalog.>= (objectid, objectid),
    OPERATOR 5 pg_catalog.> (objectid, objectid),
    FUNCTION 1 objectid_cmp(objectid, objectid),
    FUNCTION 2 objectid_sortsupport(internal),
    FUNCTION 4 pg_catalog.btequalimage(oid);
COMMENT ON OPERATOR CLASS objectid_btree_ops USING btree IS 'btree index on objectid';
COMMENT ON OPERATOR FAMILY objectid_btree_ops USING btree IS 'what a btree index on objectid can compare';

CREATE FUNCTION objectid_hash(objectid) RETURNS integer
    AS 'MODULE_PATHNAME', 'ulidext_objectid_hash' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION objectid_hash(objectid) IS 'internal: the 32-bit hash';

CREATE FUNCTION objectid_hash_extended(objectid, bigint) RETURNS bigint
    AS 'MODULE_PATHNAME', 'ulidext_objectid_hash_extended' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION objectid_hash_extended(objectid, bigint) IS 'internal: the seeded 64-bit hash';

CREATE OPERATOR CLASS objectid_hash_ops DEFAULT FOR TYPE objectid USING hash AS
    OPERATOR 1 pg_catalog.= (objectid, objectid),
    FUNCTION 1 objectid_hash(objectid),
    FUNCTION 2 objectid_hash_extended(objectid, bigint);
COMMENT ON OPERATOR CLASS objectid_hash_ops USING hash IS 'hash index on objectid';
COMMENT ON OPERATOR FAMILY objectid_hash_ops USING hash IS 'what a hash index on objectid can compare';

CREATE FUNCTION objectid_smaller(objectid, objectid) RETURNS objectid
    AS 'MODULE_PATHNAME', 'ulidext_objectid_smaller' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION objectid_smaller(objectid, objectid) IS 'internal: the smaller of two ids';
CREATE AGGREGATE min(objectid) (
    SFUNC = objectid_smaller, COMBINEFUNC = objectid_smaller, STYPE = objectid,
    SORTOP = OPERATOR(pg_catalog.<), PARALLEL = SAFE);
COMMENT ON AGGREGATE min(objectid) IS 'the least id';

CREATE FUNCTION objectid_larger(objectid, objectid) RETURNS objectid
    AS 'MODULE_PATHNAME', 'ulidext_objectid_larger' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION objectid_larger(objectid, objectid) IS 'internal: the larger of two ids';
CREATE AGGREGATE max(objectid) (
    SFUNC = objectid_larger, COMBINEFUNC = objectid_larger, STYPE = objectid,
    SORTOP = OPERATOR(pg_catalog.>), PARALLEL = SAFE);
COMMENT ON AGGREGATE max(objectid) IS 'the greatest id';
-- Parameters: type; summary, the type of the index's entries.
-- BRIN looks its operators up by the type of its summaries. That is the column's type, which may
-- be a domain that has none, unless STORAGE names another type than the class's own.

CREATE OPERATOR CLASS objectid_minmax_ops DEFAULT FOR TYPE objectid USING brin AS
    OPERATOR 1 pg_catalog.< (objectid, objectid),
    OPERATOR 2 pg_catalog.<= (objectid, objectid),
    OPERATOR 3 pg_catalog.= (objectid, objectid),
    OPERATOR 4 pg_catalog.>= (objectid, objectid),
    OPERATOR 5 pg_catalog.> (objectid, objectid),
    FUNCTION 1 (objectid, objectid) pg_catalog.brin_minmax_opcinfo(internal),
    FUNCTION 2 (objectid, objectid) pg_catalog.brin_minmax_add_value(internal, internal, internal, internal),
    FUNCTION 3 (objectid, objectid) pg_catalog.brin_minmax_consistent(internal, internal, internal),
    FUNCTION 4 (objectid, objectid) pg_catalog.brin_minmax_union(internal, internal, internal),
    STORAGE objectid;
COMMENT ON OPERATOR CLASS objectid_minmax_ops USING brin IS 'minmax index on objectid';
COMMENT ON OPERATOR FAMILY objectid_minmax_ops USING brin IS 'what a minmax index on objectid can compare';

CREATE FUNCTION objectid_brin_distance(internal, internal) RETURNS float8
    AS 'MODULE_PATHNAME', 'ulidext_objectid_brin_distance' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION objectid_brin_distance(internal, internal) IS 'internal: the distance between two ids';

CREATE OPERATOR CLASS objectid_minmax_multi_ops FOR TYPE objectid USING brin AS
    OPERATOR 1 pg_catalog.< (objectid, objectid),
    OPERATOR 2 pg_catalog.<= (objectid, objectid),
    OPERATOR 3 pg_catalog.= (objectid, objectid),
    OPERATOR 4 pg_catalog.>= (objectid, objectid),
    OPERATOR 5 pg_catalog.> (objectid, objectid),
    FUNCTION 1 (objectid, objectid) pg_catalog.brin_minmax_multi_opcinfo(internal),
    FUNCTION 2 (objectid, objectid) pg_catalog.brin_minmax_multi_add_value(internal, internal, internal, internal),
    FUNCTION 3 (objectid, objectid) pg_catalog.brin_minmax_multi_consistent(internal, internal, internal, integer),
    FUNCTION 4 (objectid, objectid) pg_catalog.brin_minmax_multi_union(internal, internal, internal),
    FUNCTION 5 pg_catalog.brin_minmax_multi_options(internal),
    FUNCTION 11 objectid_brin_distance(internal, internal),
    STORAGE objectid;
COMMENT ON OPERATOR CLASS objectid_minmax_multi_ops USING brin IS 'minmax_multi index on objectid';
COMMENT ON OPERATOR FAMILY objectid_minmax_multi_ops USING brin IS 'what a minmax_multi index on objectid can compare';
-- Parameters: type.
-- objectid and time.

CREATE FUNCTION objectid_to_timestamptz(id objectid) RETURNS timestamptz
    AS 'MODULE_PATHNAME', 'ulidext_objectid_to_timestamptz' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION objectid_to_timestamptz(objectid) IS 'the id''s time';
CREATE CAST (objectid AS timestamptz) WITH FUNCTION objectid_to_timestamptz(objectid) AS ASSIGNMENT;
COMMENT ON CAST (objectid AS timestamptz) IS 'the id''s time';

CREATE FUNCTION objectid_floor(ts timestamptz) RETURNS objectid
    AS 'MODULE_PATHNAME', 'ulidext_objectid_floor' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION objectid_floor(timestamptz) IS 'the least id of that time';

CREATE FUNCTION objectid_ceil(ts timestamptz) RETURNS objectid
    AS 'MODULE_PATHNAME', 'ulidext_objectid_ceil' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION objectid_ceil(timestamptz) IS 'the greatest id of that time';

CREATE FUNCTION objectid_lower_bound(timestamptz) RETURNS objectid
    AS 'MODULE_PATHNAME', 'ulidext_objectid_lower_bound' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION objectid_lower_bound(timestamptz) IS 'internal: the floor, clamped to Nil and Max';

CREATE FUNCTION objectid_upper_bound(timestamptz) RETURNS objectid
    AS 'MODULE_PATHNAME', 'ulidext_objectid_upper_bound' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION objectid_upper_bound(timestamptz) IS 'internal: the ceiling, clamped to Nil and Max';

-- The planner inlines these into a comparison of two ids, which indexes and partitions serve.
CREATE FUNCTION objectid_lt_timestamptz(id objectid, ts timestamptz) RETURNS boolean
    IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE RETURN id < objectid_lower_bound(ts);
COMMENT ON FUNCTION objectid_lt_timestamptz(objectid, timestamptz) IS 'internal: the operator <';
CREATE OPERATOR pg_catalog.< (
    LEFTARG = objectid, RIGHTARG = timestamptz, FUNCTION = objectid_lt_timestamptz,
    COMMUTATOR = OPERATOR(pg_catalog.>), NEGATOR = OPERATOR(pg_catalog.>=),
    RESTRICT = pg_catalog.scalarltsel, JOIN = pg_catalog.scalarltjoinsel);
COMMENT ON OPERATOR pg_catalog.< (objectid, timestamptz) IS 'compares the times with <';

CREATE FUNCTION timestamptz_gt_objectid(ts timestamptz, id objectid) RETURNS boolean
    IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE RETURN id < objectid_lower_bound(ts);
COMMENT ON FUNCTION timestamptz_gt_objectid(timestamptz, objectid) IS 'internal: the operator >';
CREATE OPERATOR pg_catalog.> (
    LEFTARG = timestamptz, RIGHTARG = objectid, FUNCTION = timestamptz_gt_objectid,
    COMMUTATOR = OPERATOR(pg_catalog.<), NEGATOR = OPERATOR(pg_catalog.<=),
    RESTRICT = pg_catalog.scalargtsel, JOIN = pg_catalog.scalargtjoinsel);
COMMENT ON OPERATOR pg_catalog.> (timestamptz, objectid) IS 'compares the times with >';

CREATE FUNCTION objectid_le_timestamptz(id objectid, ts timestamptz) RETURNS boolean
    IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE RETURN id <= objectid_upper_bound(ts);
COMMENT ON FUNCTION objectid_le_timestamptz(objectid, timestamptz) IS 'internal: the operator <=';
CREATE OPERATOR pg_catalog.<= (
    LEFTARG = objectid, RIGHTARG = timestamptz, FUNCTION = objectid_le_timestamptz,
    COMMUTATOR = OPERATOR(pg_catalog.>=), NEGATOR = OPERATOR(pg_catalog.>),
    RESTRICT = pg_catalog.scalarlesel, JOIN = pg_catalog.scalarlejoinsel);
COMMENT ON OPERATOR pg_catalog.<= (objectid, timestamptz) IS 'compares the times with <=';

CREATE FUNCTION timestamptz_ge_objectid(ts timestamptz, id objectid) RETURNS boolean
    IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE RETURN id <= objectid_upper_bound(ts);
COMMENT ON FUNCTION timestamptz_ge_objectid(timestamptz, objectid) IS 'internal: the operator >=';
CREATE OPERATOR pg_catalog.>= (
    LEFTARG = timestamptz, RIGHTARG = objectid, FUNCTION = timestamptz_ge_objectid,
    COMMUTATOR = OPERATOR(pg_catalog.<=), NEGATOR = OPERATOR(pg_catalog.<),
    RESTRICT = pg_catalog.scalargesel, JOIN = pg_catalog.scalargejoinsel);
COMMENT ON OPERATOR pg_catalog.>= (timestamptz, objectid) IS 'compares the times with >=';

CREATE FUNCTION objectid_gt_timestamptz(id objectid, ts timestamptz) RETURNS boolean
    IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE RETURN id > objectid_upper_bound(ts);
COMMENT ON FUNCTION objectid_gt_timestamptz(objectid, timestamptz) IS 'internal: the operator >';
CREATE OPERATOR pg_catalog.> (
    LEFTARG = objectid, RIGHTARG = timestamptz, FUNCTION = objectid_gt_timestamptz,
    COMMUTATOR = OPERATOR(pg_catalog.<), NEGATOR = OPERATOR(pg_catalog.<=),
    RESTRICT = pg_catalog.scalargtsel, JOIN = pg_catalog.scalargtjoinsel);
COMMENT ON OPERATOR pg_catalog.> (objectid, timestamptz) IS 'compares the times with >';

CREATE FUNCTION timestamptz_lt_objectid(ts timestamptz, id objectid) RETURNS boolean
    IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE RETURN id > objectid_upper_bound(ts);
COMMENT ON FUNCTION timestamptz_lt_objectid(timestamptz, objectid) IS 'internal: the operator <';
CREATE OPERATOR pg_catalog.< (
    LEFTARG = timestamptz, RIGHTARG = objectid, FUNCTION = timestamptz_lt_objectid,
    COMMUTATOR = OPERATOR(pg_catalog.>), NEGATOR = OPERATOR(pg_catalog.>=),
    RESTRICT = pg_catalog.scalarltsel, JOIN = pg_catalog.scalarltjoinsel);
COMMENT ON OPERATOR pg_catalog.< (timestamptz, objectid) IS 'compares the times with <';

CREATE FUNCTION objectid_ge_timestamptz(id objectid, ts timestamptz) RETURNS boolean
    IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE RETURN id >= objectid_lower_bound(ts);
COMMENT ON FUNCTION objectid_ge_timestamptz(objectid, timestamptz) IS 'internal: the operator >=';
CREATE OPERATOR pg_catalog.>= (
    LEFTARG = objectid, RIGHTARG = timestamptz, FUNCTION = objectid_ge_timestamptz,
    COMMUTATOR = OPERATOR(pg_catalog.<=), NEGATOR = OPERATOR(pg_catalog.<),
    RESTRICT = pg_catalog.scalargesel, JOIN = pg_catalog.scalargejoinsel);
COMMENT ON OPERATOR pg_catalog.>= (objectid, timestamptz) IS 'compares the times with >=';

CREATE FUNCTION timestamptz_le_objectid(ts timestamptz, id objectid) RETURNS boolean
    IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE RETURN id >= objectid_lower_bound(ts);
COMMENT ON FUNCTION timestamptz_le_objectid(timestamptz, objectid) IS 'internal: the operator <=';
CREATE OPERATOR pg_catalog.<= (
    LEFTARG = timestamptz, RIGHTARG = objectid, FUNCTION = timestamptz_le_objectid,
    COMMUTATOR = OPERATOR(pg_catalog.>=), NEGATOR = OPERATOR(pg_catalog.>),
    RESTRICT = pg_catalog.scalarlesel, JOIN = pg_catalog.scalarlejoinsel);
COMMENT ON OPERATOR pg_catalog.<= (timestamptz, objectid) IS 'compares the times with <=';

CREATE FUNCTION objectid_from_bytea(bytea) RETURNS objectid
    AS 'MODULE_PATHNAME', 'ulidext_objectid_from_bytea' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION objectid_from_bytea(bytea) IS 'internal: the cast from bytea';
CREATE CAST (bytea AS objectid) WITH FUNCTION objectid_from_bytea(bytea) AS ASSIGNMENT;
COMMENT ON CAST (bytea AS objectid) IS 'checks the value, and reads it as objectid';

CREATE FUNCTION objectid_to_bytea(id objectid) RETURNS bytea
    AS 'MODULE_PATHNAME', 'ulidext_objectid_send' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION objectid_to_bytea(objectid) IS 'the id''s bytes';
CREATE CAST (objectid AS bytea) WITH FUNCTION objectid_to_bytea(objectid) AS ASSIGNMENT;
COMMENT ON CAST (objectid AS bytea) IS 'the id''s bytes';

CREATE CAST (timestamptz AS objectid) WITH FUNCTION objectid_floor(timestamptz);
COMMENT ON CAST (timestamptz AS objectid) IS 'the least id of that time';

CREATE FUNCTION gen_objectid(ts timestamptz) RETURNS objectid
    AS 'MODULE_PATHNAME', 'ulidext_objectid_random_at' LANGUAGE C VOLATILE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION gen_objectid(timestamptz) IS 'a random id of that time';
COMMENT ON TYPE objectid IS '96-bit id that sorts by time: MongoDB''s ObjectId, and xid';

-- Parameters: type.
-- ulid beside uuid.
--
-- A comparison of the two resolves to uuid's own operator, through the implicit cast. Our operator
-- families hold those operators, so that our indexes serve it. PostgreSQL's families are left
-- alone, since pg_upgrade would drop the change. The cross-type operators complete the families
-- and serve foreign keys. Named = or <, they would capture "uuid = text" through the text cast.

CREATE CAST (ulid AS uuid) WITHOUT FUNCTION AS IMPLICIT;
COMMENT ON CAST (ulid AS uuid) IS 'the same bits';

-- Parameters: type; left and right, of which one is the type and the other uuid.

CREATE FUNCTION ulid_cmp_uuid(ulid, uuid) RETURNS integer
    AS 'MODULE_PATHNAME', 'ulidext_ulid_cmp' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION ulid_cmp_uuid(ulid, uuid) IS 'internal: the btree comparator';

CREATE FUNCTION ulid_eq_uuid(ulid, uuid) RETURNS boolean
    AS 'MODULE_PATHNAME', 'ulidext_ulid_eq' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION ulid_eq_uuid(ulid, uuid) IS 'internal: the operator ~=~';
CREATE OPERATOR pg_catalog.~=~ (
    LEFTARG = ulid, RIGHTARG = uuid, FUNCTION = ulid_eq_uuid,
    COMMUTATOR = OPERATOR(pg_catalog.~=~), NEGATOR = OPERATOR(pg_catalog.~<>~),
    RESTRICT = pg_catalog.eqsel, JOIN = pg_catalog.eqjoinsel, HASHES, MERGES);
COMMENT ON OPERATOR pg_catalog.~=~ (ulid, uuid) IS 'compares the bytes with =';

CREATE FUNCTION ulid_ne_uuid(ulid, uuid) RETURNS boolean
    AS 'MODULE_PATHNAME', 'ulidext_ulid_ne' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION ulid_ne_uuid(ulid, uuid) IS 'internal: the operator ~<>~';
CREATE OPERATOR pg_catalog.~<>~ (
    LEFTARG = ulid, RIGHTARG = uuid, FUNCTION = ulid_ne_uuid,
    COMMUTATOR = OPERATOR(pg_catalog.~<>~), NEGATOR = OPERATOR(pg_catalog.~=~),
    RESTRICT = pg_catalog.neqsel, JOIN = pg_catalog.neqjoinsel);
COMMENT ON OPERATOR pg_catalog.~<>~ (ulid, uuid) IS 'compares the bytes with <>';

CREATE FUNCTION ulid_lt_uuid(ulid, uuid) RETURNS boolean
    AS 'MODULE_PATHNAME', 'ulidext_ulid_lt' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION ulid_lt_uuid(ulid, uuid) IS 'internal: the operator ~<~';
CREATE OPERATOR pg_catalog.~<~ (
    LEFTARG = ulid, RIGHTARG = uuid, FUNCTION = ulid_lt_uuid,
    COMMUTATOR = OPERATOR(pg_catalog.~>~), NEGATOR = OPERATOR(pg_catalog.~>=~),
    RESTRICT = pg_catalog.scalarltsel, JOIN = pg_catalog.scalarltjoinsel);
COMMENT ON OPERATOR pg_catalog.~<~ (ulid, uuid) IS 'compares the bytes with <';

CREATE FUNCTION ulid_le_uuid(ulid, uuid) RETURNS boolean
    AS 'MODULE_PATHNAME', 'ulidext_ulid_le' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION ulid_le_uuid(ulid, uuid) IS 'internal: the operator ~<=~';
CREATE OPERATOR pg_catalog.~<=~ (
    LEFTARG = ulid, RIGHTARG = uuid, FUNCTION = ulid_le_uuid,
    COMMUTATOR = OPERATOR(pg_catalog.~>=~), NEGATOR = OPERATOR(pg_catalog.~>~),
    RESTRICT = pg_catalog.scalarlesel, JOIN = pg_catalog.scalarlejoinsel);
COMMENT ON OPERATOR pg_catalog.~<=~ (ulid, uuid) IS 'compares the bytes with <=';

CREATE FUNCTION ulid_gt_uuid(ulid, uuid) RETURNS boolean
    AS 'MODULE_PATHNAME', 'ulidext_ulid_gt' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION ulid_gt_uuid(ulid, uuid) IS 'internal: the operator ~>~';
CREATE OPERATOR pg_catalog.~>~ (
    LEFTARG = ulid, RIGHTARG = uuid, FUNCTION = ulid_gt_uuid,
    COMMUTATOR = OPERATOR(pg_catalog.~<~), NEGATOR = OPERATOR(pg_catalog.~<=~),
    RESTRICT = pg_catalog.scalargtsel, JOIN = pg_catalog.scalargtjoinsel);
COMMENT ON OPERATOR pg_catalog.~>~ (ulid, uuid) IS 'compares the bytes with >';

CREATE FUNCTION ulid_ge_uuid(ulid, uuid) RETURNS boolean
    AS 'MODULE_PATHNAME', 'ulidext_ulid_ge' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION ulid_ge_uuid(ulid, uuid) IS 'internal: the operator ~>=~';
CREATE OPERATOR pg_catalog.~>=~ (
    LEFTARG = ulid, RIGHTARG = uuid, FUNCTION = ulid_ge_uuid,
    COMMUTATOR = OPERATOR(pg_catalog.~<=~), NEGATOR = OPERATOR(pg_catalog.~<~),
    RESTRICT = pg_catalog.scalargesel, JOIN = pg_catalog.scalargejoinsel);
COMMENT ON OPERATOR pg_catalog.~>=~ (ulid, uuid) IS 'compares the bytes with >=';
-- Parameters: type; left and right, of which one is the type and the other uuid.

CREATE FUNCTION uuid_cmp_ulid(uuid, ulid) RETURNS integer
    AS 'MODULE_PATHNAME', 'ulidext_ulid_cmp' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION uuid_cmp_ulid(uuid, ulid) IS 'internal: the btree comparator';

CREATE FUNCTION uuid_eq_ulid(uuid, ulid) RETURNS boolean
    AS 'MODULE_PATHNAME', 'ulidext_ulid_eq' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION uuid_eq_ulid(uuid, ulid) IS 'internal: the operator ~=~';
CREATE OPERATOR pg_catalog.~=~ (
    LEFTARG = uuid, RIGHTARG = ulid, FUNCTION = uuid_eq_ulid,
    COMMUTATOR = OPERATOR(pg_catalog.~=~), NEGATOR = OPERATOR(pg_catalog.~<>~),
    RESTRICT = pg_catalog.eqsel, JOIN = pg_catalog.eqjoinsel, HASHES, MERGES);
COMMENT ON OPERATOR pg_catalog.~=~ (uuid, ulid) IS 'compares the bytes with =';

CREATE FUNCTION uuid_ne_ulid(uuid, ulid) RETURNS boolean
    AS 'MODULE_PATHNAME', 'ulidext_ulid_ne' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION uuid_ne_ulid(uuid, ulid) IS 'internal: the operator ~<>~';
CREATE OPERATOR pg_catalog.~<>~ (
    LEFTARG = uuid, RIGHTARG = ulid, FUNCTION = uuid_ne_ulid,
    COMMUTATOR = OPERATOR(pg_catalog.~<>~), NEGATOR = OPERATOR(pg_catalog.~=~),
    RESTRICT = pg_catalog.neqsel, JOIN = pg_catalog.neqjoinsel);
COMMENT ON OPERATOR pg_catalog.~<>~ (uuid, ulid) IS 'compares the bytes with <>';

CREATE FUNCTION uuid_lt_ulid(uuid, ulid) RETURNS boolean
    AS 'MODULE_PATHNAME', 'ulidext_ulid_lt' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION uuid_lt_ulid(uuid, ulid) IS 'internal: the operator ~<~';
CREATE OPERATOR pg_catalog.~<~ (
    LEFTARG = uuid, RIGHTARG = ulid, FUNCTION = uuid_lt_ulid,
    COMMUTATOR = OPERATOR(pg_catalog.~>~), NEGATOR = OPERATOR(pg_catalog.~>=~),
    RESTRICT = pg_catalog.scalarltsel, JOIN = pg_catalog.scalarltjoinsel);
COMMENT ON OPERATOR pg_catalog.~<~ (uuid, ulid) IS 'compares the bytes with <';

CREATE FUNCTION uuid_le_ulid(uuid, ulid) RETURNS boolean
    AS 'MODULE_PATHNAME', 'ulidext_ulid_le' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION uuid_le_ulid(uuid, ulid) IS 'internal: the operator ~<=~';
CREATE OPERATOR pg_catalog.~<=~ (
    LEFTARG = uuid, RIGHTARG = ulid, FUNCTION = uuid_le_ulid,
    COMMUTATOR = OPERATOR(pg_catalog.~>=~), NEGATOR = OPERATOR(pg_catalog.~>~),
    RESTRICT = pg_catalog.scalarlesel, JOIN = pg_catalog.scalarlejoinsel);
COMMENT ON OPERATOR pg_catalog.~<=~ (uuid, ulid) IS 'compares the bytes with <=';

CREATE FUNCTION uuid_gt_ulid(uuid, ulid) RETURNS boolean
    AS 'MODULE_PATHNAME', 'ulidext_ulid_gt' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION uuid_gt_ulid(uuid, ulid) IS 'internal: the operator ~>~';
CREATE OPERATOR pg_catalog.~>~ (
    LEFTARG = uuid, RIGHTARG = ulid, FUNCTION = uuid_gt_ulid,
    COMMUTATOR = OPERATOR(pg_catalog.~<~), NEGATOR = OPERATOR(pg_catalog.~<=~),
    RESTRICT = pg_catalog.scalargtsel, JOIN = pg_catalog.scalargtjoinsel);
COMMENT ON OPERATOR pg_catalog.~>~ (uuid, ulid) IS 'compares the bytes with >';

CREATE FUNCTION uuid_ge_ulid(uuid, ulid) RETURNS boolean
    AS 'MODULE_PATHNAME', 'ulidext_ulid_ge' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION uuid_ge_ulid(uuid, ulid) IS 'internal: the operator ~>=~';
CREATE OPERATOR pg_catalog.~>=~ (
    LEFTARG = uuid, RIGHTARG = ulid, FUNCTION = uuid_ge_ulid,
    COMMUTATOR = OPERATOR(pg_catalog.~<=~), NEGATOR = OPERATOR(pg_catalog.~<~),
    RESTRICT = pg_catalog.scalargesel, JOIN = pg_catalog.scalargejoinsel);
COMMENT ON OPERATOR pg_catalog.~>=~ (uuid, ulid) IS 'compares the bytes with >=';

-- Parameters: type; class and method, which name an ordered family of the type.

ALTER OPERATOR FAMILY ulid_btree_ops USING btree ADD
    OPERATOR 1 pg_catalog.< (uuid, uuid),
    OPERATOR 2 pg_catalog.<= (uuid, uuid),
    OPERATOR 3 pg_catalog.= (uuid, uuid),
    OPERATOR 4 pg_catalog.>= (uuid, uuid),
    OPERATOR 5 pg_catalog.> (uuid, uuid),
    OPERATOR 1 pg_catalog.~<~ (ulid, uuid),
    OPERATOR 2 pg_catalog.~<=~ (ulid, uuid),
    OPERATOR 3 pg_catalog.~=~ (ulid, uuid),
    OPERATOR 4 pg_catalog.~>=~ (ulid, uuid),
    OPERATOR 5 pg_catalog.~>~ (ulid, uuid),
    OPERATOR 1 pg_catalog.~<~ (uuid, ulid),
    OPERATOR 2 pg_catalog.~<=~ (uuid, ulid),
    OPERATOR 3 pg_catalog.~=~ (uuid, ulid),
    OPERATOR 4 pg_catalog.~>=~ (uuid, ulid),
    OPERATOR 5 pg_catalog.~>~ (uuid, ulid);
ALTER OPERATOR FAMILY ulid_btree_ops USING btree ADD
    FUNCTION 1 pg_catalog.uuid_cmp(uuid, uuid),
    FUNCTION 2 (uuid, uuid) pg_catalog.uuid_sortsupport(internal),
    FUNCTION 1 ulid_cmp_uuid(ulid, uuid),
    FUNCTION 1 uuid_cmp_ulid(uuid, ulid);

ALTER OPERATOR FAMILY ulid_hash_ops USING hash ADD
    OPERATOR 1 pg_catalog.= (uuid, uuid),
    OPERATOR 1 pg_catalog.~=~ (ulid, uuid),
    OPERATOR 1 pg_catalog.~=~ (uuid, ulid),
    FUNCTION 1 pg_catalog.uuid_hash(uuid),
    FUNCTION 2 pg_catalog.uuid_hash_extended(uuid, bigint);

-- Parameters: type; class and method, which name an ordered family of the type.

ALTER OPERATOR FAMILY ulid_minmax_ops USING brin ADD
    OPERATOR 1 pg_catalog.< (uuid, uuid),
    OPERATOR 2 pg_catalog.<= (uuid, uuid),
    OPERATOR 3 pg_catalog.= (uuid, uuid),
    OPERATOR 4 pg_catalog.>= (uuid, uuid),
    OPERATOR 5 pg_catalog.> (uuid, uuid),
    OPERATOR 1 pg_catalog.~<~ (ulid, uuid),
    OPERATOR 2 pg_catalog.~<=~ (ulid, uuid),
    OPERATOR 3 pg_catalog.~=~ (ulid, uuid),
    OPERATOR 4 pg_catalog.~>=~ (ulid, uuid),
    OPERATOR 5 pg_catalog.~>~ (ulid, uuid),
    OPERATOR 1 pg_catalog.~<~ (uuid, ulid),
    OPERATOR 2 pg_catalog.~<=~ (uuid, ulid),
    OPERATOR 3 pg_catalog.~=~ (uuid, ulid),
    OPERATOR 4 pg_catalog.~>=~ (uuid, ulid),
    OPERATOR 5 pg_catalog.~>~ (uuid, ulid);
ALTER OPERATOR FAMILY ulid_minmax_ops USING brin ADD
    FUNCTION 1 (uuid, uuid) pg_catalog.brin_minmax_opcinfo(internal),
    FUNCTION 2 (uuid, uuid) pg_catalog.brin_minmax_add_value(internal, internal, internal, internal),
    FUNCTION 3 (uuid, uuid) pg_catalog.brin_minmax_consistent(internal, internal, internal),
    FUNCTION 4 (uuid, uuid) pg_catalog.brin_minmax_union(internal, internal, internal);

-- Parameters: type; class and method, which name an ordered family of the type.

ALTER OPERATOR FAMILY ulid_minmax_multi_ops USING brin ADD
    OPERATOR 1 pg_catalog.< (uuid, uuid),
    OPERATOR 2 pg_catalog.<= (uuid, uuid),
    OPERATOR 3 pg_catalog.= (uuid, uuid),
    OPERATOR 4 pg_catalog.>= (uuid, uuid),
    OPERATOR 5 pg_catalog.> (uuid, uuid),
    OPERATOR 1 pg_catalog.~<~ (ulid, uuid),
    OPERATOR 2 pg_catalog.~<=~ (ulid, uuid),
    OPERATOR 3 pg_catalog.~=~ (ulid, uuid),
    OPERATOR 4 pg_catalog.~>=~ (ulid, uuid),
    OPERATOR 5 pg_catalog.~>~ (ulid, uuid),
    OPERATOR 1 pg_catalog.~<~ (uuid, ulid),
    OPERATOR 2 pg_catalog.~<=~ (uuid, ulid),
    OPERATOR 3 pg_catalog.~=~ (uuid, ulid),
    OPERATOR 4 pg_catalog.~>=~ (uuid, ulid),
    OPERATOR 5 pg_catalog.~>~ (uuid, ulid);
ALTER OPERATOR FAMILY ulid_minmax_multi_ops USING brin ADD
    FUNCTION 1 (uuid, uuid) pg_catalog.brin_minmax_multi_opcinfo(internal),
    FUNCTION 2 (uuid, uuid) pg_catalog.brin_minmax_multi_add_value(internal, internal, internal, internal),
    FUNCTION 3 (uuid, uuid) pg_catalog.brin_minmax_multi_consistent(internal, internal, internal, integer),
    FUNCTION 4 (uuid, uuid) pg_catalog.brin_minmax_multi_union(internal, internal, internal),
    FUNCTION 5 (uuid, uuid) pg_catalog.brin_minmax_multi_options(internal),
    FUNCTION 11 (uuid, uuid) pg_catalog.brin_minmax_multi_distance_uuid(internal, internal);
-- Parameters: type.
-- uuidv7 beside uuid.
--
-- A comparison of the two resolves to uuid's own operator, through the implicit cast. Our operator
-- families hold those operators, so that our indexes serve it. PostgreSQL's families are left
-- alone, since pg_upgrade would drop the change. The cross-type operators complete the families
-- and serve foreign keys. Named = or <, they would capture "uuid = text" through the text cast.

CREATE CAST (uuidv7 AS uuid) WITHOUT FUNCTION AS IMPLICIT;
COMMENT ON CAST (uuidv7 AS uuid) IS 'the same bits';

-- Parameters: type; left and right, of which one is the type and the other uuid.

CREATE FUNCTION uuidv7_cmp_uuid(uuidv7, uuid) RETURNS integer
    AS 'MODULE_PATHNAME', 'ulidext_uuidv7_cmp' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION uuidv7_cmp_uuid(uuidv7, uuid) IS 'internal: the btree comparator';

CREATE FUNCTION uuidv7_eq_uuid(uuidv7, uuid) RETURNS boolean
    AS 'MODULE_PATHNAME', 'ulidext_uuidv7_eq' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION uuidv7_eq_uuid(uuidv7, uuid) IS 'internal: the operator ~=~';
CREATE OPERATOR pg_catalog.~=~ (
    LEFTARG = uuidv7, RIGHTARG = uuid, FUNCTION = uuidv7_eq_uuid,
    COMMUTATOR = OPERATOR(pg_catalog.~=~), NEGATOR = OPERATOR(pg_catalog.~<>~),
    RESTRICT = pg_catalog.eqsel, JOIN = pg_catalog.eqjoinsel, HASHES, MERGES);
COMMENT ON OPERATOR pg_catalog.~=~ (uuidv7, uuid) IS 'compares the bytes with =';

CREATE FUNCTION uuidv7_ne_uuid(uuidv7, uuid) RETURNS boolean
    AS 'MODULE_PATHNAME', 'ulidext_uuidv7_ne' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION uuidv7_ne_uuid(uuidv7, uuid) IS 'internal: the operator ~<>~';
CREATE OPERATOR pg_catalog.~<>~ (
    LEFTARG = uuidv7, RIGHTARG = uuid, FUNCTION = uuidv7_ne_uuid,
    COMMUTATOR = OPERATOR(pg_catalog.~<>~), NEGATOR = OPERATOR(pg_catalog.~=~),
    RESTRICT = pg_catalog.neqsel, JOIN = pg_catalog.neqjoinsel);
COMMENT ON OPERATOR pg_catalog.~<>~ (uuidv7, uuid) IS 'compares the bytes with <>';

CREATE FUNCTION uuidv7_lt_uuid(uuidv7, uuid) RETURNS boolean
    AS 'MODULE_PATHNAME', 'ulidext_uuidv7_lt' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION uuidv7_lt_uuid(uuidv7, uuid) IS 'internal: the operator ~<~';
CREATE OPERATOR pg_catalog.~<~ (
    LEFTARG = uuidv7, RIGHTARG = uuid, FUNCTION = uuidv7_lt_uuid,
    COMMUTATOR = OPERATOR(pg_catalog.~>~), NEGATOR = OPERATOR(pg_catalog.~>=~),
    RESTRICT = pg_catalog.scalarltsel, JOIN = pg_catalog.scalarltjoinsel);
COMMENT ON OPERATOR pg_catalog.~<~ (uuidv7, uuid) IS 'compares the bytes with <';

CREATE FUNCTION uuidv7_le_uuid(uuidv7, uuid) RETURNS boolean
    AS 'MODULE_PATHNAME', 'ulidext_uuidv7_le' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION uuidv7_le_uuid(uuidv7, uuid) IS 'internal: the operator ~<=~';
CREATE OPERATOR pg_catalog.~<=~ (
    LEFTARG = uuidv7, RIGHTARG = uuid, FUNCTION = uuidv7_le_uuid,
    COMMUTATOR = OPERATOR(pg_catalog.~>=~), NEGATOR = OPERATOR(pg_catalog.~>~),
    RESTRICT = pg_catalog.scalarlesel, JOIN = pg_catalog.scalarlejoinsel);
COMMENT ON OPERATOR pg_catalog.~<=~ (uuidv7, uuid) IS 'compares the bytes with <=';

CREATE FUNCTION uuidv7_gt_uuid(uuidv7, uuid) RETURNS boolean
    AS 'MODULE_PATHNAME', 'ulidext_uuidv7_gt' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION uuidv7_gt_uuid(uuidv7, uuid) IS 'internal: the operator ~>~';
CREATE OPERATOR pg_catalog.~>~ (
    LEFTARG = uuidv7, RIGHTARG = uuid, FUNCTION = uuidv7_gt_uuid,
    COMMUTATOR = OPERATOR(pg_catalog.~<~), NEGATOR = OPERATOR(pg_catalog.~<=~),
    RESTRICT = pg_catalog.scalargtsel, JOIN = pg_catalog.scalargtjoinsel);
COMMENT ON OPERATOR pg_catalog.~>~ (uuidv7, uuid) IS 'compares the bytes with >';

CREATE FUNCTION uuidv7_ge_uuid(uuidv7, uuid) RETURNS boolean
    AS 'MODULE_PATHNAME', 'ulidext_uuidv7_ge' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION uuidv7_ge_uuid(uuidv7, uuid) IS 'internal: the operator ~>=~';
CREATE OPERATOR pg_catalog.~>=~ (
    LEFTARG = uuidv7, RIGHTARG = uuid, FUNCTION = uuidv7_ge_uuid,
    COMMUTATOR = OPERATOR(pg_catalog.~<=~), NEGATOR = OPERATOR(pg_catalog.~<~),
    RESTRICT = pg_catalog.scalargesel, JOIN = pg_catalog.scalargejoinsel);
COMMENT ON OPERATOR pg_catalog.~>=~ (uuidv7, uuid) IS 'compares the bytes with >=';
-- Parameters: type; left and right, of which one is the type and the other uuid.

CREATE FUNCTION uuid_cmp_uuidv7(uuid, uuidv7) RETURNS integer
    AS 'MODULE_PATHNAME', 'ulidext_uuidv7_cmp' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION uuid_cmp_uuidv7(uuid, uuidv7) IS 'internal: the btree comparator';

CREATE FUNCTION uuid_eq_uuidv7(uuid, uuidv7) RETURNS boolean
    AS 'MODULE_PATHNAME', 'ulidext_uuidv7_eq' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION uuid_eq_uuidv7(uuid, uuidv7) IS 'internal: the operator ~=~';
CREATE OPERATOR pg_catalog.~=~ (
    LEFTARG = uuid, RIGHTARG = uuidv7, FUNCTION = uuid_eq_uuidv7,
    COMMUTATOR = OPERATOR(pg_catalog.~=~), NEGATOR = OPERATOR(pg_catalog.~<>~),
    RESTRICT = pg_catalog.eqsel, JOIN = pg_catalog.eqjoinsel, HASHES, MERGES);
COMMENT ON OPERATOR pg_catalog.~=~ (uuid, uuidv7) IS 'compares the bytes with =';

CREATE FUNCTION uuid_ne_uuidv7(uuid, uuidv7) RETURNS boolean
    AS 'MODULE_PATHNAME', 'ulidext_uuidv7_ne' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION uuid_ne_uuidv7(uuid, uuidv7) IS 'internal: the operator ~<>~';
CREATE OPERATOR pg_catalog.~<>~ (
    LEFTARG = uuid, RIGHTARG = uuidv7, FUNCTION = uuid_ne_uuidv7,
    COMMUTATOR = OPERATOR(pg_catalog.~<>~), NEGATOR = OPERATOR(pg_catalog.~=~),
    RESTRICT = pg_catalog.neqsel, JOIN = pg_catalog.neqjoinsel);
COMMENT ON OPERATOR pg_catalog.~<>~ (uuid, uuidv7) IS 'compares the bytes with <>';

CREATE FUNCTION uuid_lt_uuidv7(uuid, uuidv7) RETURNS boolean
    AS 'MODULE_PATHNAME', 'ulidext_uuidv7_lt' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION uuid_lt_uuidv7(uuid, uuidv7) IS 'internal: the operator ~<~';
CREATE OPERATOR pg_catalog.~<~ (
    LEFTARG = uuid, RIGHTARG = uuidv7, FUNCTION = uuid_lt_uuidv7,
    COMMUTATOR = OPERATOR(pg_catalog.~>~), NEGATOR = OPERATOR(pg_catalog.~>=~),
    RESTRICT = pg_catalog.scalarltsel, JOIN = pg_catalog.scalarltjoinsel);
COMMENT ON OPERATOR pg_catalog.~<~ (uuid, uuidv7) IS 'compares the bytes with <';

CREATE FUNCTION uuid_le_uuidv7(uuid, uuidv7) RETURNS boolean
    AS 'MODULE_PATHNAME', 'ulidext_uuidv7_le' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION uuid_le_uuidv7(uuid, uuidv7) IS 'internal: the operator ~<=~';
CREATE OPERATOR pg_catalog.~<=~ (
    LEFTARG = uuid, RIGHTARG = uuidv7, FUNCTION = uuid_le_uuidv7,
    COMMUTATOR = OPERATOR(pg_catalog.~>=~), NEGATOR = OPERATOR(pg_catalog.~>~),
    RESTRICT = pg_catalog.scalarlesel, JOIN = pg_catalog.scalarlejoinsel);
COMMENT ON OPERATOR pg_catalog.~<=~ (uuid, uuidv7) IS 'compares the bytes with <=';

CREATE FUNCTION uuid_gt_uuidv7(uuid, uuidv7) RETURNS boolean
    AS 'MODULE_PATHNAME', 'ulidext_uuidv7_gt' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION uuid_gt_uuidv7(uuid, uuidv7) IS 'internal: the operator ~>~';
CREATE OPERATOR pg_catalog.~>~ (
    LEFTARG = uuid, RIGHTARG = uuidv7, FUNCTION = uuid_gt_uuidv7,
    COMMUTATOR = OPERATOR(pg_catalog.~<~), NEGATOR = OPERATOR(pg_catalog.~<=~),
    RESTRICT = pg_catalog.scalargtsel, JOIN = pg_catalog.scalargtjoinsel);
COMMENT ON OPERATOR pg_catalog.~>~ (uuid, uuidv7) IS 'compares the bytes with >';

CREATE FUNCTION uuid_ge_uuidv7(uuid, uuidv7) RETURNS boolean
    AS 'MODULE_PATHNAME', 'ulidext_uuidv7_ge' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION uuid_ge_uuidv7(uuid, uuidv7) IS 'internal: the operator ~>=~';
CREATE OPERATOR pg_catalog.~>=~ (
    LEFTARG = uuid, RIGHTARG = uuidv7, FUNCTION = uuid_ge_uuidv7,
    COMMUTATOR = OPERATOR(pg_catalog.~<=~), NEGATOR = OPERATOR(pg_catalog.~<~),
    RESTRICT = pg_catalog.scalargesel, JOIN = pg_catalog.scalargejoinsel);
COMMENT ON OPERATOR pg_catalog.~>=~ (uuid, uuidv7) IS 'compares the bytes with >=';

-- Parameters: type; class and method, which name an ordered family of the type.

ALTER OPERATOR FAMILY uuidv7_btree_ops USING btree ADD
    OPERATOR 1 pg_catalog.< (uuid, uuid),
    OPERATOR 2 pg_catalog.<= (uuid, uuid),
    OPERATOR 3 pg_catalog.= (uuid, uuid),
    OPERATOR 4 pg_catalog.>= (uuid, uuid),
    OPERATOR 5 pg_catalog.> (uuid, uuid),
    OPERATOR 1 pg_catalog.~<~ (uuidv7, uuid),
    OPERATOR 2 pg_catalog.~<=~ (uuidv7, uuid),
    OPERATOR 3 pg_catalog.~=~ (uuidv7, uuid),
    OPERATOR 4 pg_catalog.~>=~ (uuidv7, uuid),
    OPERATOR 5 pg_catalog.~>~ (uuidv7, uuid),
    OPERATOR 1 pg_catalog.~<~ (uuid, uuidv7),
    OPERATOR 2 pg_catalog.~<=~ (uuid, uuidv7),
    OPERATOR 3 pg_catalog.~=~ (uuid, uuidv7),
    OPERATOR 4 pg_catalog.~>=~ (uuid, uuidv7),
    OPERATOR 5 pg_catalog.~>~ (uuid, uuidv7);
ALTER OPERATOR FAMILY uuidv7_btree_ops USING btree ADD
    FUNCTION 1 pg_catalog.uuid_cmp(uuid, uuid),
    FUNCTION 2 (uuid, uuid) pg_catalog.uuid_sortsupport(internal),
    FUNCTION 1 uuidv7_cmp_uuid(uuidv7, uuid),
    FUNCTION 1 uuid_cmp_uuidv7(uuid, uuidv7);

ALTER OPERATOR FAMILY uuidv7_hash_ops USING hash ADD
    OPERATOR 1 pg_catalog.= (uuid, uuid),
    OPERATOR 1 pg_catalog.~=~ (uuidv7, uuid),
    OPERATOR 1 pg_catalog.~=~ (uuid, uuidv7),
    FUNCTION 1 pg_catalog.uuid_hash(uuid),
    FUNCTION 2 pg_catalog.uuid_hash_extended(uuid, bigint);

-- Parameters: type; class and method, which name an ordered family of the type.

ALTER OPERATOR FAMILY uuidv7_minmax_ops USING brin ADD
    OPERATOR 1 pg_catalog.< (uuid, uuid),
    OPERATOR 2 pg_catalog.<= (uuid, uuid),
    OPERATOR 3 pg_catalog.= (uuid, uuid),
    OPERATOR 4 pg_catalog.>= (uuid, uuid),
    OPERATOR 5 pg_catalog.> (uuid, uuid),
    OPERATOR 1 pg_catalog.~<~ (uuidv7, uuid),
    OPERATOR 2 pg_catalog.~<=~ (uuidv7, uuid),
    OPERATOR 3 pg_catalog.~=~ (uuidv7, uuid),
    OPERATOR 4 pg_catalog.~>=~ (uuidv7, uuid),
    OPERATOR 5 pg_catalog.~>~ (uuidv7, uuid),
    OPERATOR 1 pg_catalog.~<~ (uuid, uuidv7),
    OPERATOR 2 pg_catalog.~<=~ (uuid, uuidv7),
    OPERATOR 3 pg_catalog.~=~ (uuid, uuidv7),
    OPERATOR 4 pg_catalog.~>=~ (uuid, uuidv7),
    OPERATOR 5 pg_catalog.~>~ (uuid, uuidv7);
ALTER OPERATOR FAMILY uuidv7_minmax_ops USING brin ADD
    FUNCTION 1 (uuid, uuid) pg_catalog.brin_minmax_opcinfo(internal),
    FUNCTION 2 (uuid, uuid) pg_catalog.brin_minmax_add_value(internal, internal, internal, internal),
    FUNCTION 3 (uuid, uuid) pg_catalog.brin_minmax_consistent(internal, internal, internal),
    FUNCTION 4 (uuid, uuid) pg_catalog.brin_minmax_union(internal, internal, internal);

-- Parameters: type; class and method, which name an ordered family of the type.

ALTER OPERATOR FAMILY uuidv7_minmax_multi_ops USING brin ADD
    OPERATOR 1 pg_catalog.< (uuid, uuid),
    OPERATOR 2 pg_catalog.<= (uuid, uuid),
    OPERATOR 3 pg_catalog.= (uuid, uuid),
    OPERATOR 4 pg_catalog.>= (uuid, uuid),
    OPERATOR 5 pg_catalog.> (uuid, uuid),
    OPERATOR 1 pg_catalog.~<~ (uuidv7, uuid),
    OPERATOR 2 pg_catalog.~<=~ (uuidv7, uuid),
    OPERATOR 3 pg_catalog.~=~ (uuidv7, uuid),
    OPERATOR 4 pg_catalog.~>=~ (uuidv7, uuid),
    OPERATOR 5 pg_catalog.~>~ (uuidv7, uuid),
    OPERATOR 1 pg_catalog.~<~ (uuid, uuidv7),
    OPERATOR 2 pg_catalog.~<=~ (uuid, uuidv7),
    OPERATOR 3 pg_catalog.~=~ (uuid, uuidv7),
    OPERATOR 4 pg_catalog.~>=~ (uuid, uuidv7),
    OPERATOR 5 pg_catalog.~>~ (uuid, uuidv7);
ALTER OPERATOR FAMILY uuidv7_minmax_multi_ops USING brin ADD
    FUNCTION 1 (uuid, uuid) pg_catalog.brin_minmax_multi_opcinfo(internal),
    FUNCTION 2 (uuid, uuid) pg_catalog.brin_minmax_multi_add_value(internal, internal, internal, internal),
    FUNCTION 3 (uuid, uuid) pg_catalog.brin_minmax_multi_consistent(internal, internal, internal, integer),
    FUNCTION 4 (uuid, uuid) pg_catalog.brin_minmax_multi_union(internal, internal, internal),
    FUNCTION 5 (uuid, uuid) pg_catalog.brin_minmax_multi_options(internal),
    FUNCTION 11 (uuid, uuid) pg_catalog.brin_minmax_multi_distance_uuid(internal, internal);
-- Casts into the 16-byte types. Without a function, ALTER COLUMN ... TYPE leaves the heap alone.

CREATE CAST (uuid AS ulid) WITHOUT FUNCTION AS ASSIGNMENT;
COMMENT ON CAST (uuid AS ulid) IS 'the same bits';

CREATE CAST (uuidv7 AS ulid) WITHOUT FUNCTION AS ASSIGNMENT;
COMMENT ON CAST (uuidv7 AS ulid) IS 'the same bits';

CREATE FUNCTION uuidv7_from_uuid(uuid) RETURNS uuidv7
    AS 'MODULE_PATHNAME', 'ulidext_uuidv7_from_uuid' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION uuidv7_from_uuid(uuid) IS 'internal: the cast from uuid';
CREATE CAST (uuid AS uuidv7) WITH FUNCTION uuidv7_from_uuid(uuid) AS ASSIGNMENT;
COMMENT ON CAST (uuid AS uuidv7) IS 'checks the value, and reads it as uuidv7';

CREATE FUNCTION uuidv7_from_ulid(ulid) RETURNS uuidv7
    AS 'MODULE_PATHNAME', 'ulidext_uuidv7_from_uuid' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION uuidv7_from_ulid(ulid) IS 'internal: the cast from ulid';
CREATE CAST (ulid AS uuidv7) WITH FUNCTION uuidv7_from_ulid(ulid) AS ASSIGNMENT;
COMMENT ON CAST (ulid AS uuidv7) IS 'checks the value, and reads it as uuidv7';
-- An objectid, spelled as an xid.

CREATE FUNCTION objectid_to_xid(id objectid) RETURNS text
    AS 'MODULE_PATHNAME', 'ulidext_objectid_to_xid' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION objectid_to_xid(objectid) IS 'the 20-character spelling';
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
    AS 'MODULE_PATHNAME', 'ulidext_ulid_to_timestamptz' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_to_timestamp(ulid) IS 'the id''s time in UTC';
CREATE CAST (ulid AS timestamp) WITH FUNCTION ulid_to_timestamp(ulid);
COMMENT ON CAST (ulid AS timestamp) IS 'the id''s time in UTC';
-- Generators that draw on the clock or on random bytes.

CREATE FUNCTION gen_ulid() RETURNS ulid
    AS 'MODULE_PATHNAME', 'ulidext_gen_ulid' LANGUAGE C VOLATILE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION gen_ulid() IS 'a new ULID, greater than all before it on this server';

CREATE FUNCTION gen_uuidv7() RETURNS uuidv7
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
-- Nano ID.

CREATE FUNCTION gen_nanoid(
    size integer DEFAULT 21,
    alphabet text DEFAULT 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-'
) RETURNS text
    AS 'MODULE_PATHNAME', 'ulidext_gen_nanoid' LANGUAGE C VOLATILE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION gen_nanoid(integer, text) IS 'a random Nano ID';
-- Ids that are derived from a text by hashing.

CREATE FUNCTION gen_uuidv3(namespace uuid, name text) RETURNS uuid
    AS 'MODULE_PATHNAME', 'ulidext_gen_uuidv3' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION gen_uuidv3(uuid, text) IS 'the UUID of a name, by MD5';

CREATE FUNCTION gen_uuidv5(namespace uuid, name text) RETURNS uuid
    AS 'MODULE_PATHNAME', 'ulidext_gen_uuidv5' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION gen_uuidv5(uuid, text) IS 'the UUID of a name, by SHA-1';

CREATE FUNCTION gen_uuidv8_sha256(namespace uuid, name text) RETURNS uuid
    AS 'MODULE_PATHNAME', 'ulidext_gen_uuidv8_sha256' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION gen_uuidv8_sha256(uuid, text) IS 'the UUID of a name, by SHA-256';

CREATE FUNCTION id_scatter(key text, digits integer DEFAULT 4) RETURNS text
    AS 'MODULE_PATHNAME', 'ulidext_id_scatter' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION id_scatter(text, integer) IS 'the key, after a prefix from its SHA-256';

CREATE FUNCTION id_unscatter(scattered text) RETURNS text
    AS 'MODULE_PATHNAME', 'ulidext_id_unscatter' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION id_unscatter(text) IS 'the key, once its prefix has been verified';
-- Hiding an id's creation time.

CREATE FUNCTION ulid_mask(id ulid, key bytea) RETURNS ulid
    AS 'MODULE_PATHNAME', 'ulidext_ulid_mask' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_mask(ulid, bytea) IS 'the id with its time hidden';

CREATE FUNCTION ulid_unmask(id ulid, key bytea) RETURNS ulid
    AS 'MODULE_PATHNAME', 'ulidext_ulid_mask' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_unmask(ulid, bytea) IS 'reverses ulid_mask';

CREATE FUNCTION uuidv7_mask(id uuidv7, key bytea) RETURNS uuid
    AS 'MODULE_PATHNAME', 'ulidext_uuidv7_mask' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION uuidv7_mask(uuidv7, bytea)
    IS 'the id with its time hidden, marked as version 4';

CREATE FUNCTION uuidv7_unmask(id uuid, key bytea) RETURNS uuidv7
    AS 'MODULE_PATHNAME', 'ulidext_uuidv7_unmask' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION uuidv7_unmask(uuid, bytea) IS 'reverses uuidv7_mask';
-- Reading and reordering the fields of a plain uuid.

CREATE FUNCTION uuid_to_timestamptz(id uuid) RETURNS timestamptz
    AS 'MODULE_PATHNAME', 'ulidext_uuid_to_timestamptz' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION uuid_to_timestamptz(uuid)
    IS 'the time of a UUID of version 1, 6 or 7; null for others';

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
-- The means to choose a scheme.

CREATE FUNCTION id_schemes() RETURNS TABLE (
    scheme text, bytes integer, text_length integer, random_bits integer, ids_for_even_odds float8,
    tick text, other_parts text, sortable boolean, needs_coordination boolean, generator text,
    unguessable_bits integer
)
    AS 'MODULE_PATHNAME', 'ulidext_id_schemes' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE ROWS 9;
COMMENT ON FUNCTION id_schemes() IS 'the id schemes, side by side';

CREATE FUNCTION id_count_for_collision(
    random_bits integer, probability float8 DEFAULT 0.5
) RETURNS float8
    AS 'MODULE_PATHNAME', 'ulidext_id_count_for_collision' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION id_count_for_collision(integer, float8)
    IS 'how many random draws give that chance of a collision';

CREATE FUNCTION id_collision_probability(
    scheme text, ids_per_second float8, during interval, generators integer DEFAULT NULL
) RETURNS float8
    AS 'MODULE_PATHNAME', 'ulidext_id_collision_probability' LANGUAGE C IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION id_collision_probability(text, float8, interval, integer)
    IS 'the chance of any collision among independent generators';

CREATE FUNCTION id_inspect(
    id text
) RETURNS TABLE (scheme text, created_at timestamptz, details jsonb)
    AS 'MODULE_PATHNAME', 'ulidext_id_inspect' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE ROWS 2;
COMMENT ON FUNCTION id_inspect(text) IS 'a row for each scheme that the text could be';
-- Snowflake ids. The default epoch is Twitter's.

CREATE FUNCTION gen_snowflake(epoch_ms bigint DEFAULT 1288834974657) RETURNS bigint
    AS 'MODULE_PATHNAME', 'ulidext_gen_snowflake' LANGUAGE C VOLATILE STRICT PARALLEL UNSAFE;
COMMENT ON FUNCTION gen_snowflake(bigint) IS 'a new Snowflake id for the node ulid.snowflake_node';

CREATE FUNCTION snowflake_reset() RETURNS void
    AS 'MODULE_PATHNAME', 'ulidext_snowflake_reset' LANGUAGE C VOLATILE STRICT PARALLEL UNSAFE;
COMMENT ON FUNCTION snowflake_reset()
    IS 'forgets the Snowflake time that a fast clock has used up; for superusers';

CREATE FUNCTION snowflake_to_timestamptz(
    id bigint, epoch_ms bigint DEFAULT 1288834974657
) RETURNS timestamptz
    AS 'MODULE_PATHNAME', 'ulidext_snowflake_to_timestamptz' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION snowflake_to_timestamptz(bigint, bigint) IS 'the id''s time';

CREATE FUNCTION snowflake_floor(
    ts timestamptz, epoch_ms bigint DEFAULT 1288834974657
) RETURNS bigint
    AS 'MODULE_PATHNAME', 'ulidext_snowflake_floor' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION snowflake_floor(timestamptz, bigint) IS 'the least id of that time';

CREATE FUNCTION snowflake_ceil(
    ts timestamptz, epoch_ms bigint DEFAULT 1288834974657
) RETURNS bigint
    AS 'MODULE_PATHNAME', 'ulidext_snowflake_ceil' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION snowflake_ceil(timestamptz, bigint) IS 'the greatest id of that time';

CREATE FUNCTION snowflake_node(id bigint) RETURNS integer
    AS 'MODULE_PATHNAME', 'ulidext_snowflake_node' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION snowflake_node(bigint) IS 'the id''s node';

-- The lease has a schema of its own, out of the way of GRANT ... ON ALL SEQUENCES.
CREATE SCHEMA ulid_private;
COMMENT ON SCHEMA ulid_private IS 'state of the ulid extension; grant nothing on it';

CREATE SEQUENCE ulid_private.snowflake_lease MINVALUE 0;
COMMENT ON SEQUENCE ulid_private.snowflake_lease
    IS 'the Unix millisecond up to which Snowflake ids may have been issued';

CREATE SEQUENCE ulid_private.snowflake_holder;
COMMENT ON SEQUENCE ulid_private.snowflake_holder IS 'the run of the server that holds the lease';

-- Takes back what ALTER DEFAULT PRIVILEGES may have granted on them.
DO $$
DECLARE
    script_path pg_catalog.text := pg_catalog.current_setting('search_path');
    grantee pg_catalog.text;
BEGIN
    PERFORM pg_catalog.set_config('search_path', 'pg_catalog, pg_temp', true);
    FOR grantee IN
        SELECT DISTINCT CASE acl.grantee WHEN 0 THEN 'PUBLIC' ELSE acl.grantee::regrole::text END
        FROM pg_namespace n JOIN pg_class c ON c.relnamespace = n.oid,
             aclexplode(n.nspacl || c.relacl) acl
        WHERE n.nspname = 'ulid_private' AND acl.grantee <> n.nspowner
    LOOP
        EXECUTE 'REVOKE ALL ON SCHEMA ulid_private FROM ' || grantee;
        EXECUTE 'REVOKE ALL ON ALL SEQUENCES IN SCHEMA ulid_private FROM ' || grantee;
    END LOOP;
    PERFORM set_config('search_path', script_path, true);
END
$$;
-- Maintaining a table that is partitioned by range on an id.

CREATE FUNCTION id_create_partitions(
    parent regclass, step interval, since timestamptz, through timestamptz
) RETURNS SETOF text
    AS 'MODULE_PATHNAME', 'ulidext_id_create_partitions' LANGUAGE C VOLATILE STRICT PARALLEL UNSAFE;
COMMENT ON FUNCTION id_create_partitions(regclass, interval, timestamptz, timestamptz)
    IS 'creates the missing partitions for a span of time, and returns their names';

CREATE FUNCTION id_drop_partitions(
    parent regclass, older_than timestamptz, detach_only boolean DEFAULT false
) RETURNS SETOF text
    AS 'MODULE_PATHNAME', 'ulidext_id_drop_partitions' LANGUAGE C VOLATILE STRICT PARALLEL UNSAFE;
COMMENT ON FUNCTION id_drop_partitions(regclass, timestamptz, boolean)
    IS 'removes the partitions that lie wholly before a time, and returns their names';

-- Version 1.1 adds the rest, through the same files as the update from 1.0.
-- Listing expired partitions, and partitions on a Snowflake key.

CREATE FUNCTION id_expired_partitions(parent regclass, older_than timestamptz) RETURNS SETOF regclass
    AS 'MODULE_PATHNAME', 'ulidext_id_expired_partitions' LANGUAGE C VOLATILE STRICT PARALLEL UNSAFE;
COMMENT ON FUNCTION id_expired_partitions(regclass, timestamptz)
    IS 'the partitions that id_drop_partitions would remove';

-- These have names of their own, so that a bigint is taken for a time only on request.
CREATE FUNCTION snowflake_create_partitions(
    parent regclass, step interval, since timestamptz, through timestamptz,
    epoch_ms bigint DEFAULT 1288834974657
) RETURNS SETOF text
    AS 'MODULE_PATHNAME', 'ulidext_snowflake_create_partitions' LANGUAGE C VOLATILE STRICT PARALLEL UNSAFE;
COMMENT ON FUNCTION snowflake_create_partitions(regclass, interval, timestamptz, timestamptz, bigint)
    IS 'id_create_partitions for a Snowflake key';

CREATE FUNCTION snowflake_drop_partitions(
    parent regclass, older_than timestamptz, detach_only boolean DEFAULT false,
    epoch_ms bigint DEFAULT 1288834974657
) RETURNS SETOF text
    AS 'MODULE_PATHNAME', 'ulidext_snowflake_drop_partitions' LANGUAGE C VOLATILE STRICT PARALLEL UNSAFE;
COMMENT ON FUNCTION snowflake_drop_partitions(regclass, timestamptz, boolean, bigint)
    IS 'id_drop_partitions for a Snowflake key';

CREATE FUNCTION snowflake_expired_partitions(
    parent regclass, older_than timestamptz, epoch_ms bigint DEFAULT 1288834974657
) RETURNS SETOF regclass
    AS 'MODULE_PATHNAME', 'ulidext_snowflake_expired_partitions' LANGUAGE C VOLATILE STRICT PARALLEL UNSAFE;
COMMENT ON FUNCTION snowflake_expired_partitions(regclass, timestamptz, bigint)
    IS 'id_expired_partitions for a Snowflake key';
-- The rows must be read with a later snapshot than the wait. A function could sit in the reading
-- query, and lose rows silently; a procedure cannot.
CREATE PROCEDURE id_horizon(source regclass, INOUT next_id anyelement)
    AS 'MODULE_PATHNAME', 'ulidext_id_horizon' LANGUAGE C;
COMMENT ON PROCEDURE id_horizon(regclass, anyelement)
    IS 'waits until no row below next_id can still appear in the table, and returns next_id';
-- BRIN on a domain over objectid, for which no other type can hold the summaries.

CREATE FUNCTION objectid_minmax_add(internal, internal, internal, internal) RETURNS boolean
    AS 'MODULE_PATHNAME', 'ulidext_objectid_minmax_add' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION objectid_minmax_consistent(internal, internal, internal) RETURNS boolean
    AS 'MODULE_PATHNAME', 'ulidext_objectid_minmax_consistent' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION objectid_minmax_union(internal, internal, internal) RETURNS boolean
    AS 'MODULE_PATHNAME', 'ulidext_objectid_minmax_union' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION objectid_minmax_multi_add(internal, internal, internal, internal) RETURNS boolean
    AS 'MODULE_PATHNAME', 'ulidext_objectid_minmax_multi_add' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION objectid_minmax_multi_consistent(internal, internal, internal, integer) RETURNS boolean
    AS 'MODULE_PATHNAME', 'ulidext_objectid_minmax_multi_consistent' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION objectid_minmax_multi_union(internal, internal, internal) RETURNS boolean
    AS 'MODULE_PATHNAME', 'ulidext_objectid_minmax_multi_union' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;

COMMENT ON FUNCTION objectid_minmax_add(internal, internal, internal, internal) IS 'internal: BRIN support';
COMMENT ON FUNCTION objectid_minmax_consistent(internal, internal, internal) IS 'internal: BRIN support';
COMMENT ON FUNCTION objectid_minmax_union(internal, internal, internal) IS 'internal: BRIN support';
COMMENT ON FUNCTION objectid_minmax_multi_add(internal, internal, internal, internal) IS 'internal: BRIN support';
COMMENT ON FUNCTION objectid_minmax_multi_consistent(internal, internal, internal, integer) IS 'internal: BRIN support';
COMMENT ON FUNCTION objectid_minmax_multi_union(internal, internal, internal) IS 'internal: BRIN support';

-- No command replaces a member of a class that indexes use. With its dependency loosened, it can be
-- dropped, as the update scripts of PostgreSQL's cube and seg do.
DO $$
DECLARE
    script_path pg_catalog.text := pg_catalog.current_setting('search_path');
    ours pg_catalog.oid := pg_catalog.pg_typeof(NULL::objectid);
BEGIN
    PERFORM pg_catalog.set_config('search_path', 'pg_catalog, pg_temp', true);
    UPDATE pg_depend SET deptype = 'a'
    FROM pg_amproc p JOIN pg_opfamily f ON f.oid = p.amprocfamily
    WHERE classid = p.tableoid AND objid = p.oid AND deptype = 'i' AND p.amproclefttype = ours
      AND p.amprocnum BETWEEN 2 AND 4 AND f.opfname IN ('objectid_minmax_ops', 'objectid_minmax_multi_ops');
    PERFORM set_config('search_path', script_path, true);
END
$$;

ALTER OPERATOR FAMILY objectid_minmax_ops USING brin DROP
    FUNCTION 2 (objectid, objectid), FUNCTION 3 (objectid, objectid), FUNCTION 4 (objectid, objectid);
ALTER OPERATOR FAMILY objectid_minmax_ops USING brin ADD
    FUNCTION 2 (objectid, objectid) objectid_minmax_add(internal, internal, internal, internal),
    FUNCTION 3 (objectid, objectid) objectid_minmax_consistent(internal, internal, internal),
    FUNCTION 4 (objectid, objectid) objectid_minmax_union(internal, internal, internal);

ALTER OPERATOR FAMILY objectid_minmax_multi_ops USING brin DROP
    FUNCTION 2 (objectid, objectid), FUNCTION 3 (objectid, objectid), FUNCTION 4 (objectid, objectid);
ALTER OPERATOR FAMILY objectid_minmax_multi_ops USING brin ADD
    FUNCTION 2 (objectid, objectid) objectid_minmax_multi_add(internal, internal, internal, internal),
    FUNCTION 3 (objectid, objectid) objectid_minmax_multi_consistent(internal, internal, internal, integer),
    FUNCTION 4 (objectid, objectid) objectid_minmax_multi_union(internal, internal, internal);
-- What the planner's estimates and rewrites share between the types.

CREATE FUNCTION id_range_selectivity(internal, oid, internal, integer) RETURNS float8
    AS 'MODULE_PATHNAME', 'ulidext_id_range_selectivity' LANGUAGE C STABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION id_range_selectivity(internal, oid, internal, integer) IS 'internal: the estimator of <, <=, >= and >';

CREATE FUNCTION id_btree_options(internal) RETURNS void
    AS 'MODULE_PATHNAME', 'ulidext_id_btree_options' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION id_btree_options(internal) IS 'internal: loads the library when an index is opened';

CREATE FUNCTION id_comparison_support(internal) RETURNS internal
    AS 'MODULE_PATHNAME', 'ulidext_id_comparison_support' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION id_comparison_support(internal) IS 'internal: lets an index with a class of uuid serve a comparison';

CREATE FUNCTION id_clamped_date(date) RETURNS timestamptz
    AS 'MODULE_PATHNAME', 'ulidext_id_clamped_date' LANGUAGE C STABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION id_clamped_date(date) IS 'internal: the cast, clamped beyond the times of all ids';

CREATE FUNCTION id_clamped_timestamp(timestamp) RETURNS timestamptz
    AS 'MODULE_PATHNAME', 'ulidext_id_clamped_timestamp' LANGUAGE C STABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION id_clamped_timestamp(timestamp) IS 'internal: the cast, clamped beyond the times of all ids';

CREATE FUNCTION uuidv7_or_null(uuid) RETURNS uuidv7
    AS 'MODULE_PATHNAME', 'ulidext_uuidv7_or_null' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION uuidv7_or_null(uuid) IS 'internal: the cast, with null for another version';

ALTER FUNCTION ulid_to_timestamp(ulid) LEAKPROOF;
-- Parameters: type.
-- The planner learns that ulid is a time. Each bound is null if no id meets it.

CREATE FUNCTION ulid_first_from(timestamptz) RETURNS ulid
    AS 'MODULE_PATHNAME', 'ulidext_ulid_first_from' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION ulid_first_from(timestamptz) IS 'internal: the least id whose time is at or after this';

CREATE FUNCTION ulid_first_after(timestamptz) RETURNS ulid
    AS 'MODULE_PATHNAME', 'ulidext_ulid_first_after' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION ulid_first_after(timestamptz) IS 'internal: the least id whose time is after this';

CREATE FUNCTION ulid_last_until(timestamptz) RETURNS ulid
    AS 'MODULE_PATHNAME', 'ulidext_ulid_last_until' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION ulid_last_until(timestamptz) IS 'internal: the greatest id whose time is at or before this';

CREATE FUNCTION ulid_last_before(timestamptz) RETURNS ulid
    AS 'MODULE_PATHNAME', 'ulidext_ulid_last_before' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION ulid_last_before(timestamptz) IS 'internal: the greatest id whose time is before this';

ALTER FUNCTION ulid_to_timestamptz(ulid) LEAKPROOF;

ALTER OPERATOR pg_catalog.< (ulid, ulid) SET (RESTRICT = id_range_selectivity);
ALTER OPERATOR pg_catalog.<= (ulid, ulid) SET (RESTRICT = id_range_selectivity);
ALTER OPERATOR pg_catalog.>= (ulid, ulid) SET (RESTRICT = id_range_selectivity);
ALTER OPERATOR pg_catalog.> (ulid, ulid) SET (RESTRICT = id_range_selectivity);

ALTER OPERATOR FAMILY ulid_btree_ops USING btree ADD FUNCTION 5 (ulid, ulid) id_btree_options(internal);
-- Parameters: type.
-- The planner learns that uuidv7 is a time. Each bound is null if no id meets it.

CREATE FUNCTION uuidv7_first_from(timestamptz) RETURNS uuidv7
    AS 'MODULE_PATHNAME', 'ulidext_uuidv7_first_from' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION uuidv7_first_from(timestamptz) IS 'internal: the least id whose time is at or after this';

CREATE FUNCTION uuidv7_first_after(timestamptz) RETURNS uuidv7
    AS 'MODULE_PATHNAME', 'ulidext_uuidv7_first_after' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION uuidv7_first_after(timestamptz) IS 'internal: the least id whose time is after this';

CREATE FUNCTION uuidv7_last_until(timestamptz) RETURNS uuidv7
    AS 'MODULE_PATHNAME', 'ulidext_uuidv7_last_until' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION uuidv7_last_until(timestamptz) IS 'internal: the greatest id whose time is at or before this';

CREATE FUNCTION uuidv7_last_before(timestamptz) RETURNS uuidv7
    AS 'MODULE_PATHNAME', 'ulidext_uuidv7_last_before' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION uuidv7_last_before(timestamptz) IS 'internal: the greatest id whose time is before this';

ALTER FUNCTION uuidv7_to_timestamptz(uuidv7) LEAKPROOF;

ALTER OPERATOR pg_catalog.< (uuidv7, uuidv7) SET (RESTRICT = id_range_selectivity);
ALTER OPERATOR pg_catalog.<= (uuidv7, uuidv7) SET (RESTRICT = id_range_selectivity);
ALTER OPERATOR pg_catalog.>= (uuidv7, uuidv7) SET (RESTRICT = id_range_selectivity);
ALTER OPERATOR pg_catalog.> (uuidv7, uuidv7) SET (RESTRICT = id_range_selectivity);

ALTER OPERATOR FAMILY uuidv7_btree_ops USING btree ADD FUNCTION 5 (uuidv7, uuidv7) id_btree_options(internal);
-- Parameters: type.
-- The planner learns that objectid is a time. Each bound is null if no id meets it.

CREATE FUNCTION objectid_first_from(timestamptz) RETURNS objectid
    AS 'MODULE_PATHNAME', 'ulidext_objectid_first_from' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION objectid_first_from(timestamptz) IS 'internal: the least id whose time is at or after this';

CREATE FUNCTION objectid_first_after(timestamptz) RETURNS objectid
    AS 'MODULE_PATHNAME', 'ulidext_objectid_first_after' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION objectid_first_after(timestamptz) IS 'internal: the least id whose time is after this';

CREATE FUNCTION objectid_last_until(timestamptz) RETURNS objectid
    AS 'MODULE_PATHNAME', 'ulidext_objectid_last_until' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION objectid_last_until(timestamptz) IS 'internal: the greatest id whose time is at or before this';

CREATE FUNCTION objectid_last_before(timestamptz) RETURNS objectid
    AS 'MODULE_PATHNAME', 'ulidext_objectid_last_before' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION objectid_last_before(timestamptz) IS 'internal: the greatest id whose time is before this';

ALTER FUNCTION objectid_to_timestamptz(objectid) LEAKPROOF;

ALTER OPERATOR pg_catalog.< (objectid, objectid) SET (RESTRICT = id_range_selectivity);
ALTER OPERATOR pg_catalog.<= (objectid, objectid) SET (RESTRICT = id_range_selectivity);
ALTER OPERATOR pg_catalog.>= (objectid, objectid) SET (RESTRICT = id_range_selectivity);
ALTER OPERATOR pg_catalog.> (objectid, objectid) SET (RESTRICT = id_range_selectivity);

ALTER OPERATOR FAMILY objectid_btree_ops USING btree ADD FUNCTION 5 (objectid, objectid) id_btree_options(internal);
-- Parameters: type.
-- An index with one of uuid's classes serves the comparisons of ulid, and its foreign keys.

ALTER FUNCTION ulid_eq(ulid, ulid) SUPPORT id_comparison_support;
ALTER FUNCTION ulid_lt(ulid, ulid) SUPPORT id_comparison_support;
ALTER FUNCTION ulid_le(ulid, ulid) SUPPORT id_comparison_support;
ALTER FUNCTION ulid_gt(ulid, ulid) SUPPORT id_comparison_support;
ALTER FUNCTION ulid_ge(ulid, ulid) SUPPORT id_comparison_support;
ALTER FUNCTION ulid_eq_uuid(ulid, uuid) SUPPORT id_comparison_support;
ALTER FUNCTION uuid_eq_ulid(uuid, ulid) SUPPORT id_comparison_support;
-- Parameters: type.
-- An index with one of uuid's classes serves the comparisons of uuidv7, and its foreign keys.

ALTER FUNCTION uuidv7_eq(uuidv7, uuidv7) SUPPORT id_comparison_support;
ALTER FUNCTION uuidv7_lt(uuidv7, uuidv7) SUPPORT id_comparison_support;
ALTER FUNCTION uuidv7_le(uuidv7, uuidv7) SUPPORT id_comparison_support;
ALTER FUNCTION uuidv7_gt(uuidv7, uuidv7) SUPPORT id_comparison_support;
ALTER FUNCTION uuidv7_ge(uuidv7, uuidv7) SUPPORT id_comparison_support;
ALTER FUNCTION uuidv7_eq_uuid(uuidv7, uuid) SUPPORT id_comparison_support;
ALTER FUNCTION uuid_eq_uuidv7(uuid, uuidv7) SUPPORT id_comparison_support;
-- COPY at a sequence's speed: see copy.cpp.

CREATE FUNCTION id_generator_support(internal) RETURNS internal
    AS 'MODULE_PATHNAME', 'ulidext_id_generator_support' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION id_generator_support(internal) IS 'internal: replaces a generator with its twin in a COPY';

CREATE FUNCTION id_no_sequence() RETURNS regclass
    AS 'MODULE_PATHNAME', 'ulidext_id_no_sequence' LANGUAGE C STABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION id_no_sequence() IS 'internal: a null that is never folded';

-- STABLE is the one label of ours that is not true. It is what lets COPY batch its rows. SQL cannot
-- call a function that takes internal, and the one caller passes a volatile argument, which is null.
CREATE FUNCTION gen_ulid_in_copy(internal) RETURNS ulid
    AS 'MODULE_PATHNAME', 'ulidext_gen_ulid_in_copy' LANGUAGE C STABLE PARALLEL SAFE;
COMMENT ON FUNCTION gen_ulid_in_copy(internal) IS 'internal: gen_ulid() in a COPY; volatile through its argument';
ALTER FUNCTION gen_ulid() SUPPORT id_generator_support;

CREATE FUNCTION gen_uuidv7_in_copy(internal) RETURNS uuidv7
    AS 'MODULE_PATHNAME', 'ulidext_gen_uuidv7_in_copy' LANGUAGE C STABLE PARALLEL SAFE;
COMMENT ON FUNCTION gen_uuidv7_in_copy(internal) IS 'internal: gen_uuidv7() in a COPY; volatile through its argument';
ALTER FUNCTION gen_uuidv7() SUPPORT id_generator_support;
