-- Parameters: type.
-- The bounds on @type@ that the planner derives from a time. Each is null if no id meets it.

CREATE FUNCTION @type@_first_from(timestamptz) RETURNS @type@
    AS 'MODULE_PATHNAME', 'ulidext_@type@_first_from' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION @type@_first_from(timestamptz) IS 'internal: the least id whose time is at or after this';

CREATE FUNCTION @type@_first_after(timestamptz) RETURNS @type@
    AS 'MODULE_PATHNAME', 'ulidext_@type@_first_after' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION @type@_first_after(timestamptz) IS 'internal: the least id whose time is after this';

CREATE FUNCTION @type@_last_until(timestamptz) RETURNS @type@
    AS 'MODULE_PATHNAME', 'ulidext_@type@_last_until' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION @type@_last_until(timestamptz) IS 'internal: the greatest id whose time is at or before this';

CREATE FUNCTION @type@_last_before(timestamptz) RETURNS @type@
    AS 'MODULE_PATHNAME', 'ulidext_@type@_last_before' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION @type@_last_before(timestamptz) IS 'internal: the greatest id whose time is before this';
