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

-- These are loose members of the families, as they must be in a database that was updated from 1.0:
-- no command adds a member to a class that exists.
ALTER OPERATOR FAMILY objectid_minmax_ops USING brin ADD
    FUNCTION 2 (objectid, objectid) objectid_minmax_add(internal, internal, internal, internal),
    FUNCTION 3 (objectid, objectid) objectid_minmax_consistent(internal, internal, internal),
    FUNCTION 4 (objectid, objectid) objectid_minmax_union(internal, internal, internal);

ALTER OPERATOR FAMILY objectid_minmax_multi_ops USING brin ADD
    FUNCTION 2 (objectid, objectid) objectid_minmax_multi_add(internal, internal, internal, internal),
    FUNCTION 3 (objectid, objectid) objectid_minmax_multi_consistent(internal, internal, internal, integer),
    FUNCTION 4 (objectid, objectid) objectid_minmax_multi_union(internal, internal, internal);
