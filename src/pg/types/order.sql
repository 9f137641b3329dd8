-- Parameters: type; support, the support function of the comparisons, or empty.
-- Comparing, hashing and sorting @type@.

CREATE FUNCTION @type@_cmp(@type@, @type@) RETURNS integer
    AS 'MODULE_PATHNAME', 'ulidext_@type@_cmp' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION @type@_cmp(@type@, @type@) IS 'internal: the btree comparator';

CREATE FUNCTION @type@_eq(@type@, @type@) RETURNS boolean
    SUPPORT @support@
    AS 'MODULE_PATHNAME', 'ulidext_@type@_eq' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION @type@_eq(@type@, @type@) IS 'internal: the operator =';
CREATE OPERATOR pg_catalog.= (
    LEFTARG = @type@, RIGHTARG = @type@, FUNCTION = @type@_eq,
    COMMUTATOR = OPERATOR(pg_catalog.=), NEGATOR = OPERATOR(pg_catalog.<>),
    RESTRICT = pg_catalog.eqsel, JOIN = pg_catalog.eqjoinsel, HASHES, MERGES);
COMMENT ON OPERATOR pg_catalog.= (@type@, @type@) IS 'compares the bytes with =';

CREATE FUNCTION @type@_ne(@type@, @type@) RETURNS boolean
    AS 'MODULE_PATHNAME', 'ulidext_@type@_ne' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION @type@_ne(@type@, @type@) IS 'internal: the operator <>';
CREATE OPERATOR pg_catalog.<> (
    LEFTARG = @type@, RIGHTARG = @type@, FUNCTION = @type@_ne,
    COMMUTATOR = OPERATOR(pg_catalog.<>), NEGATOR = OPERATOR(pg_catalog.=),
    RESTRICT = pg_catalog.neqsel, JOIN = pg_catalog.neqjoinsel);
COMMENT ON OPERATOR pg_catalog.<> (@type@, @type@) IS 'compares the bytes with <>';

CREATE FUNCTION @type@_lt(@type@, @type@) RETURNS boolean
    SUPPORT @support@
    AS 'MODULE_PATHNAME', 'ulidext_@type@_lt' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION @type@_lt(@type@, @type@) IS 'internal: the operator <';
CREATE OPERATOR pg_catalog.< (
    LEFTARG = @type@, RIGHTARG = @type@, FUNCTION = @type@_lt,
    COMMUTATOR = OPERATOR(pg_catalog.>), NEGATOR = OPERATOR(pg_catalog.>=),
    RESTRICT = id_range_selectivity, JOIN = pg_catalog.scalarltjoinsel);
COMMENT ON OPERATOR pg_catalog.< (@type@, @type@) IS 'compares the bytes with <';

CREATE FUNCTION @type@_le(@type@, @type@) RETURNS boolean
    SUPPORT @support@
    AS 'MODULE_PATHNAME', 'ulidext_@type@_le' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION @type@_le(@type@, @type@) IS 'internal: the operator <=';
CREATE OPERATOR pg_catalog.<= (
    LEFTARG = @type@, RIGHTARG = @type@, FUNCTION = @type@_le,
    COMMUTATOR = OPERATOR(pg_catalog.>=), NEGATOR = OPERATOR(pg_catalog.>),
    RESTRICT = id_range_selectivity, JOIN = pg_catalog.scalarlejoinsel);
COMMENT ON OPERATOR pg_catalog.<= (@type@, @type@) IS 'compares the bytes with <=';

CREATE FUNCTION @type@_gt(@type@, @type@) RETURNS boolean
    SUPPORT @support@
    AS 'MODULE_PATHNAME', 'ulidext_@type@_gt' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION @type@_gt(@type@, @type@) IS 'internal: the operator >';
CREATE OPERATOR pg_catalog.> (
    LEFTARG = @type@, RIGHTARG = @type@, FUNCTION = @type@_gt,
    COMMUTATOR = OPERATOR(pg_catalog.<), NEGATOR = OPERATOR(pg_catalog.<=),
    RESTRICT = id_range_selectivity, JOIN = pg_catalog.scalargtjoinsel);
COMMENT ON OPERATOR pg_catalog.> (@type@, @type@) IS 'compares the bytes with >';

CREATE FUNCTION @type@_ge(@type@, @type@) RETURNS boolean
    SUPPORT @support@
    AS 'MODULE_PATHNAME', 'ulidext_@type@_ge' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION @type@_ge(@type@, @type@) IS 'internal: the operator >=';
CREATE OPERATOR pg_catalog.>= (
    LEFTARG = @type@, RIGHTARG = @type@, FUNCTION = @type@_ge,
    COMMUTATOR = OPERATOR(pg_catalog.<=), NEGATOR = OPERATOR(pg_catalog.<),
    RESTRICT = id_range_selectivity, JOIN = pg_catalog.scalargejoinsel);
COMMENT ON OPERATOR pg_catalog.>= (@type@, @type@) IS 'compares the bytes with >=';

CREATE FUNCTION @type@_sortsupport(internal) RETURNS void
    AS 'MODULE_PATHNAME', 'ulidext_@type@_sortsupport' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION @type@_sortsupport(internal) IS 'internal: sorting with abbreviated keys';

CREATE OPERATOR CLASS @type@_btree_ops DEFAULT FOR TYPE @type@ USING btree AS
    OPERATOR 1 pg_catalog.< (@type@, @type@),
    OPERATOR 2 pg_catalog.<= (@type@, @type@),
    OPERATOR 3 pg_catalog.= (@type@, @type@),
    OPERATOR 4 pg_catalog.>= (@type@, @type@),
    OPERATOR 5 pg_catalog.> (@type@, @type@),
    FUNCTION 1 @type@_cmp(@type@, @type@),
    FUNCTION 2 @type@_sortsupport(internal),
    FUNCTION 4 pg_catalog.btequalimage(oid),
    FUNCTION 5 (@type@, @type@) id_btree_options(internal);
COMMENT ON OPERATOR CLASS @type@_btree_ops USING btree IS 'btree index on @type@';
COMMENT ON OPERATOR FAMILY @type@_btree_ops USING btree IS 'what a btree index on @type@ can compare';

CREATE FUNCTION @type@_hash(@type@) RETURNS integer
    AS 'MODULE_PATHNAME', 'ulidext_@type@_hash' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION @type@_hash(@type@) IS 'internal: the 32-bit hash';

CREATE FUNCTION @type@_hash_extended(@type@, bigint) RETURNS bigint
    AS 'MODULE_PATHNAME', 'ulidext_@type@_hash_extended' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION @type@_hash_extended(@type@, bigint) IS 'internal: the seeded 64-bit hash';

CREATE OPERATOR CLASS @type@_hash_ops DEFAULT FOR TYPE @type@ USING hash AS
    OPERATOR 1 pg_catalog.= (@type@, @type@),
    FUNCTION 1 @type@_hash(@type@),
    FUNCTION 2 @type@_hash_extended(@type@, bigint);
COMMENT ON OPERATOR CLASS @type@_hash_ops USING hash IS 'hash index on @type@';
COMMENT ON OPERATOR FAMILY @type@_hash_ops USING hash IS 'what a hash index on @type@ can compare';

CREATE FUNCTION @type@_smaller(@type@, @type@) RETURNS @type@
    AS 'MODULE_PATHNAME', 'ulidext_@type@_smaller' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION @type@_smaller(@type@, @type@) IS 'internal: the smaller of two ids';
CREATE AGGREGATE min(@type@) (
    SFUNC = @type@_smaller, COMBINEFUNC = @type@_smaller, STYPE = @type@,
    SORTOP = OPERATOR(pg_catalog.<), PARALLEL = SAFE);
COMMENT ON AGGREGATE min(@type@) IS 'the least id';

CREATE FUNCTION @type@_larger(@type@, @type@) RETURNS @type@
    AS 'MODULE_PATHNAME', 'ulidext_@type@_larger' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION @type@_larger(@type@, @type@) IS 'internal: the larger of two ids';
CREATE AGGREGATE max(@type@) (
    SFUNC = @type@_larger, COMBINEFUNC = @type@_larger, STYPE = @type@,
    SORTOP = OPERATOR(pg_catalog.>), PARALLEL = SAFE);
COMMENT ON AGGREGATE max(@type@) IS 'the greatest id';
