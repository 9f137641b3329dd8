-- Parameters: type.
-- @type@ and time.

CREATE FUNCTION @type@_to_timestamptz(id @type@) RETURNS timestamptz
    AS 'MODULE_PATHNAME', 'ulidext_@type@_to_timestamptz' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION @type@_to_timestamptz(@type@) IS 'the id''s time';
CREATE CAST (@type@ AS timestamptz) WITH FUNCTION @type@_to_timestamptz(@type@) AS ASSIGNMENT;
COMMENT ON CAST (@type@ AS timestamptz) IS 'the id''s time';

CREATE FUNCTION @type@_floor(ts timestamptz) RETURNS @type@
    AS 'MODULE_PATHNAME', 'ulidext_@type@_floor' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION @type@_floor(timestamptz) IS 'the least id of that time';

CREATE FUNCTION @type@_ceil(ts timestamptz) RETURNS @type@
    AS 'MODULE_PATHNAME', 'ulidext_@type@_ceil' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION @type@_ceil(timestamptz) IS 'the greatest id of that time';

CREATE FUNCTION @type@_lower_bound(timestamptz) RETURNS @type@
    AS 'MODULE_PATHNAME', 'ulidext_@type@_lower_bound' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION @type@_lower_bound(timestamptz) IS 'internal: the floor, clamped to Nil and Max';

CREATE FUNCTION @type@_upper_bound(timestamptz) RETURNS @type@
    AS 'MODULE_PATHNAME', 'ulidext_@type@_upper_bound' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION @type@_upper_bound(timestamptz) IS 'internal: the ceiling, clamped to Nil and Max';

-- The planner inlines these into a comparison of two ids, which indexes and partitions serve.
-- There is no <@ with a range of times, since it would make $1 <@ period ambiguous.
CREATE FUNCTION @type@_lt_timestamptz(id @type@, ts timestamptz) RETURNS boolean
    IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE RETURN id < @type@_lower_bound(ts);
COMMENT ON FUNCTION @type@_lt_timestamptz(@type@, timestamptz) IS 'internal: the operator <';
CREATE OPERATOR pg_catalog.< (
    LEFTARG = @type@, RIGHTARG = timestamptz, FUNCTION = @type@_lt_timestamptz,
    COMMUTATOR = OPERATOR(pg_catalog.>), NEGATOR = OPERATOR(pg_catalog.>=),
    RESTRICT = pg_catalog.scalarltsel, JOIN = pg_catalog.scalarltjoinsel);
COMMENT ON OPERATOR pg_catalog.< (@type@, timestamptz) IS 'compares the times with <';

CREATE FUNCTION timestamptz_gt_@type@(ts timestamptz, id @type@) RETURNS boolean
    IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE RETURN id < @type@_lower_bound(ts);
COMMENT ON FUNCTION timestamptz_gt_@type@(timestamptz, @type@) IS 'internal: the operator >';
CREATE OPERATOR pg_catalog.> (
    LEFTARG = timestamptz, RIGHTARG = @type@, FUNCTION = timestamptz_gt_@type@,
    COMMUTATOR = OPERATOR(pg_catalog.<), NEGATOR = OPERATOR(pg_catalog.<=),
    RESTRICT = pg_catalog.scalargtsel, JOIN = pg_catalog.scalargtjoinsel);
COMMENT ON OPERATOR pg_catalog.> (timestamptz, @type@) IS 'compares the times with >';

CREATE FUNCTION @type@_le_timestamptz(id @type@, ts timestamptz) RETURNS boolean
    IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE RETURN id <= @type@_upper_bound(ts);
COMMENT ON FUNCTION @type@_le_timestamptz(@type@, timestamptz) IS 'internal: the operator <=';
CREATE OPERATOR pg_catalog.<= (
    LEFTARG = @type@, RIGHTARG = timestamptz, FUNCTION = @type@_le_timestamptz,
    COMMUTATOR = OPERATOR(pg_catalog.>=), NEGATOR = OPERATOR(pg_catalog.>),
    RESTRICT = pg_catalog.scalarlesel, JOIN = pg_catalog.scalarlejoinsel);
COMMENT ON OPERATOR pg_catalog.<= (@type@, timestamptz) IS 'compares the times with <=';

CREATE FUNCTION timestamptz_ge_@type@(ts timestamptz, id @type@) RETURNS boolean
    IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE RETURN id <= @type@_upper_bound(ts);
COMMENT ON FUNCTION timestamptz_ge_@type@(timestamptz, @type@) IS 'internal: the operator >=';
CREATE OPERATOR pg_catalog.>= (
    LEFTARG = timestamptz, RIGHTARG = @type@, FUNCTION = timestamptz_ge_@type@,
    COMMUTATOR = OPERATOR(pg_catalog.<=), NEGATOR = OPERATOR(pg_catalog.<),
    RESTRICT = pg_catalog.scalargesel, JOIN = pg_catalog.scalargejoinsel);
COMMENT ON OPERATOR pg_catalog.>= (timestamptz, @type@) IS 'compares the times with >=';

CREATE FUNCTION @type@_gt_timestamptz(id @type@, ts timestamptz) RETURNS boolean
    IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE RETURN id > @type@_upper_bound(ts);
COMMENT ON FUNCTION @type@_gt_timestamptz(@type@, timestamptz) IS 'internal: the operator >';
CREATE OPERATOR pg_catalog.> (
    LEFTARG = @type@, RIGHTARG = timestamptz, FUNCTION = @type@_gt_timestamptz,
    COMMUTATOR = OPERATOR(pg_catalog.<), NEGATOR = OPERATOR(pg_catalog.<=),
    RESTRICT = pg_catalog.scalargtsel, JOIN = pg_catalog.scalargtjoinsel);
COMMENT ON OPERATOR pg_catalog.> (@type@, timestamptz) IS 'compares the times with >';

CREATE FUNCTION timestamptz_lt_@type@(ts timestamptz, id @type@) RETURNS boolean
    IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE RETURN id > @type@_upper_bound(ts);
COMMENT ON FUNCTION timestamptz_lt_@type@(timestamptz, @type@) IS 'internal: the operator <';
CREATE OPERATOR pg_catalog.< (
    LEFTARG = timestamptz, RIGHTARG = @type@, FUNCTION = timestamptz_lt_@type@,
    COMMUTATOR = OPERATOR(pg_catalog.>), NEGATOR = OPERATOR(pg_catalog.>=),
    RESTRICT = pg_catalog.scalarltsel, JOIN = pg_catalog.scalarltjoinsel);
COMMENT ON OPERATOR pg_catalog.< (timestamptz, @type@) IS 'compares the times with <';

CREATE FUNCTION @type@_ge_timestamptz(id @type@, ts timestamptz) RETURNS boolean
    IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE RETURN id >= @type@_lower_bound(ts);
COMMENT ON FUNCTION @type@_ge_timestamptz(@type@, timestamptz) IS 'internal: the operator >=';
CREATE OPERATOR pg_catalog.>= (
    LEFTARG = @type@, RIGHTARG = timestamptz, FUNCTION = @type@_ge_timestamptz,
    COMMUTATOR = OPERATOR(pg_catalog.<=), NEGATOR = OPERATOR(pg_catalog.<),
    RESTRICT = pg_catalog.scalargesel, JOIN = pg_catalog.scalargejoinsel);
COMMENT ON OPERATOR pg_catalog.>= (@type@, timestamptz) IS 'compares the times with >=';

CREATE FUNCTION timestamptz_le_@type@(ts timestamptz, id @type@) RETURNS boolean
    IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE RETURN id >= @type@_lower_bound(ts);
COMMENT ON FUNCTION timestamptz_le_@type@(timestamptz, @type@) IS 'internal: the operator <=';
CREATE OPERATOR pg_catalog.<= (
    LEFTARG = timestamptz, RIGHTARG = @type@, FUNCTION = timestamptz_le_@type@,
    COMMUTATOR = OPERATOR(pg_catalog.>=), NEGATOR = OPERATOR(pg_catalog.>),
    RESTRICT = pg_catalog.scalarlesel, JOIN = pg_catalog.scalarlejoinsel);
COMMENT ON OPERATOR pg_catalog.<= (timestamptz, @type@) IS 'compares the times with <=';
