-- Parameters: type; left and right, of which one is the type and the other uuid.

CREATE FUNCTION @left@_cmp_@right@(@left@, @right@) RETURNS integer
    AS 'MODULE_PATHNAME', 'ulidext_@type@_cmp' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION @left@_cmp_@right@(@left@, @right@) IS 'internal: the btree comparator';

CREATE FUNCTION @left@_eq_@right@(@left@, @right@) RETURNS boolean
    SUPPORT id_comparison_support
    AS 'MODULE_PATHNAME', 'ulidext_@type@_eq' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION @left@_eq_@right@(@left@, @right@) IS 'internal: the operator ~=~';
CREATE OPERATOR pg_catalog.~=~ (
    LEFTARG = @left@, RIGHTARG = @right@, FUNCTION = @left@_eq_@right@,
    COMMUTATOR = OPERATOR(pg_catalog.~=~), NEGATOR = OPERATOR(pg_catalog.~<>~),
    RESTRICT = pg_catalog.eqsel, JOIN = pg_catalog.eqjoinsel, HASHES, MERGES);
COMMENT ON OPERATOR pg_catalog.~=~ (@left@, @right@) IS 'compares the bytes with =';

CREATE FUNCTION @left@_ne_@right@(@left@, @right@) RETURNS boolean
    AS 'MODULE_PATHNAME', 'ulidext_@type@_ne' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION @left@_ne_@right@(@left@, @right@) IS 'internal: the operator ~<>~';
CREATE OPERATOR pg_catalog.~<>~ (
    LEFTARG = @left@, RIGHTARG = @right@, FUNCTION = @left@_ne_@right@,
    COMMUTATOR = OPERATOR(pg_catalog.~<>~), NEGATOR = OPERATOR(pg_catalog.~=~),
    RESTRICT = pg_catalog.neqsel, JOIN = pg_catalog.neqjoinsel);
COMMENT ON OPERATOR pg_catalog.~<>~ (@left@, @right@) IS 'compares the bytes with <>';

CREATE FUNCTION @left@_lt_@right@(@left@, @right@) RETURNS boolean
    AS 'MODULE_PATHNAME', 'ulidext_@type@_lt' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION @left@_lt_@right@(@left@, @right@) IS 'internal: the operator ~<~';
CREATE OPERATOR pg_catalog.~<~ (
    LEFTARG = @left@, RIGHTARG = @right@, FUNCTION = @left@_lt_@right@,
    COMMUTATOR = OPERATOR(pg_catalog.~>~), NEGATOR = OPERATOR(pg_catalog.~>=~),
    RESTRICT = pg_catalog.scalarltsel, JOIN = pg_catalog.scalarltjoinsel);
COMMENT ON OPERATOR pg_catalog.~<~ (@left@, @right@) IS 'compares the bytes with <';

CREATE FUNCTION @left@_le_@right@(@left@, @right@) RETURNS boolean
    AS 'MODULE_PATHNAME', 'ulidext_@type@_le' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION @left@_le_@right@(@left@, @right@) IS 'internal: the operator ~<=~';
CREATE OPERATOR pg_catalog.~<=~ (
    LEFTARG = @left@, RIGHTARG = @right@, FUNCTION = @left@_le_@right@,
    COMMUTATOR = OPERATOR(pg_catalog.~>=~), NEGATOR = OPERATOR(pg_catalog.~>~),
    RESTRICT = pg_catalog.scalarlesel, JOIN = pg_catalog.scalarlejoinsel);
COMMENT ON OPERATOR pg_catalog.~<=~ (@left@, @right@) IS 'compares the bytes with <=';

CREATE FUNCTION @left@_gt_@right@(@left@, @right@) RETURNS boolean
    AS 'MODULE_PATHNAME', 'ulidext_@type@_gt' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION @left@_gt_@right@(@left@, @right@) IS 'internal: the operator ~>~';
CREATE OPERATOR pg_catalog.~>~ (
    LEFTARG = @left@, RIGHTARG = @right@, FUNCTION = @left@_gt_@right@,
    COMMUTATOR = OPERATOR(pg_catalog.~<~), NEGATOR = OPERATOR(pg_catalog.~<=~),
    RESTRICT = pg_catalog.scalargtsel, JOIN = pg_catalog.scalargtjoinsel);
COMMENT ON OPERATOR pg_catalog.~>~ (@left@, @right@) IS 'compares the bytes with >';

CREATE FUNCTION @left@_ge_@right@(@left@, @right@) RETURNS boolean
    AS 'MODULE_PATHNAME', 'ulidext_@type@_ge' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION @left@_ge_@right@(@left@, @right@) IS 'internal: the operator ~>=~';
CREATE OPERATOR pg_catalog.~>=~ (
    LEFTARG = @left@, RIGHTARG = @right@, FUNCTION = @left@_ge_@right@,
    COMMUTATOR = OPERATOR(pg_catalog.~<=~), NEGATOR = OPERATOR(pg_catalog.~<~),
    RESTRICT = pg_catalog.scalargesel, JOIN = pg_catalog.scalargejoinsel);
COMMENT ON OPERATOR pg_catalog.~>=~ (@left@, @right@) IS 'compares the bytes with >=';
