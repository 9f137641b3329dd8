-- The functions through which the server's planner calls us. The types' operators and operator
-- classes name them, so they are made first.

CREATE FUNCTION id_range_selectivity(internal, oid, internal, integer) RETURNS float8
    AS 'MODULE_PATHNAME', 'ulidext_id_range_selectivity' LANGUAGE C STABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION id_range_selectivity(internal, oid, internal, integer) IS 'internal: the estimator of <, <=, >= and >';

CREATE FUNCTION id_btree_options(internal) RETURNS void
    AS 'MODULE_PATHNAME', 'ulidext_id_btree_options' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION id_btree_options(internal) IS 'internal: loads the library when an index is opened';

CREATE FUNCTION id_comparison_support(internal) RETURNS internal
    AS 'MODULE_PATHNAME', 'ulidext_id_comparison_support' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION id_comparison_support(internal) IS 'internal: lets an index with a class of uuid serve a comparison';
