\echo Use "ALTER EXTENSION ulid UPDATE" to load this file. \quit

-- The rules at the top of ulid.sql hold here too. Both scripts include the files below.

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
