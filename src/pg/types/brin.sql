-- Parameters: type; summary, the type of the index's entries; routines, which is pg_catalog for
-- the server's own support routines, or empty where brin_domains.sql adds ours.
--
-- BRIN looks its operators up by the type of its summaries. That is the column's type, which may
-- be a domain that has none, unless STORAGE names another type than the class's own.

CREATE OPERATOR CLASS @type@_minmax_ops DEFAULT FOR TYPE @type@ USING brin AS
    OPERATOR 1 pg_catalog.< (@type@, @type@),
    OPERATOR 2 pg_catalog.<= (@type@, @type@),
    OPERATOR 3 pg_catalog.= (@type@, @type@),
    OPERATOR 4 pg_catalog.>= (@type@, @type@),
    OPERATOR 5 pg_catalog.> (@type@, @type@),
    FUNCTION 1 (@type@, @type@) pg_catalog.brin_minmax_opcinfo(internal),
    FUNCTION 2 (@type@, @type@) @routines@.brin_minmax_add_value(internal, internal, internal, internal),
    FUNCTION 3 (@type@, @type@) @routines@.brin_minmax_consistent(internal, internal, internal),
    FUNCTION 4 (@type@, @type@) @routines@.brin_minmax_union(internal, internal, internal),
    STORAGE @summary@;
COMMENT ON OPERATOR CLASS @type@_minmax_ops USING brin IS 'minmax index on @type@';
COMMENT ON OPERATOR FAMILY @type@_minmax_ops USING brin IS 'what a minmax index on @type@ can compare';

CREATE FUNCTION @type@_brin_distance(internal, internal) RETURNS float8
    AS 'MODULE_PATHNAME', 'ulidext_@type@_brin_distance' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION @type@_brin_distance(internal, internal) IS 'internal: the distance between two ids';

CREATE OPERATOR CLASS @type@_minmax_multi_ops FOR TYPE @type@ USING brin AS
    OPERATOR 1 pg_catalog.< (@type@, @type@),
    OPERATOR 2 pg_catalog.<= (@type@, @type@),
    OPERATOR 3 pg_catalog.= (@type@, @type@),
    OPERATOR 4 pg_catalog.>= (@type@, @type@),
    OPERATOR 5 pg_catalog.> (@type@, @type@),
    FUNCTION 1 (@type@, @type@) pg_catalog.brin_minmax_multi_opcinfo(internal),
    FUNCTION 2 (@type@, @type@) @routines@.brin_minmax_multi_add_value(internal, internal, internal, internal),
    FUNCTION 3 (@type@, @type@) @routines@.brin_minmax_multi_consistent(internal, internal, internal, integer),
    FUNCTION 4 (@type@, @type@) @routines@.brin_minmax_multi_union(internal, internal, internal),
    FUNCTION 5 pg_catalog.brin_minmax_multi_options(internal),
    FUNCTION 11 @type@_brin_distance(internal, internal),
    STORAGE @summary@;
COMMENT ON OPERATOR CLASS @type@_minmax_multi_ops USING brin IS 'minmax_multi index on @type@';
COMMENT ON OPERATOR FAMILY @type@_minmax_multi_ops USING brin IS 'what a minmax_multi index on @type@ can compare';
