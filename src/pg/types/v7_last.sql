-- A class for partition keys: see v7_last.hpp. With PostgreSQL's own =, a primary key still works.

CREATE FUNCTION uuid_v7_last_cmp(uuid, uuid) RETURNS integer
    AS 'MODULE_PATHNAME', 'ulidext_uuid_v7_last_cmp' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION uuid_v7_last_cmp(uuid, uuid) IS 'internal: the btree comparator';

CREATE FUNCTION uuid_v7_last_lt(uuid, uuid) RETURNS boolean
    AS 'MODULE_PATHNAME', 'ulidext_uuid_v7_last_lt' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION uuid_v7_last_lt(uuid, uuid) IS 'internal: the operator #<#';
CREATE OPERATOR pg_catalog.#<# (
    LEFTARG = uuid, RIGHTARG = uuid, FUNCTION = uuid_v7_last_lt,
    COMMUTATOR = OPERATOR(pg_catalog.#>#), NEGATOR = OPERATOR(pg_catalog.#>=#),
    RESTRICT = pg_catalog.scalarltsel, JOIN = pg_catalog.scalarltjoinsel);
COMMENT ON OPERATOR pg_catalog.#<# (uuid, uuid) IS 'compares with <, where version 7 comes last';

CREATE FUNCTION uuid_v7_last_le(uuid, uuid) RETURNS boolean
    AS 'MODULE_PATHNAME', 'ulidext_uuid_v7_last_le' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION uuid_v7_last_le(uuid, uuid) IS 'internal: the operator #<=#';
CREATE OPERATOR pg_catalog.#<=# (
    LEFTARG = uuid, RIGHTARG = uuid, FUNCTION = uuid_v7_last_le,
    COMMUTATOR = OPERATOR(pg_catalog.#>=#), NEGATOR = OPERATOR(pg_catalog.#>#),
    RESTRICT = pg_catalog.scalarlesel, JOIN = pg_catalog.scalarlejoinsel);
COMMENT ON OPERATOR pg_catalog.#<=# (uuid, uuid) IS 'compares with <=, where version 7 comes last';

CREATE FUNCTION uuid_v7_last_ge(uuid, uuid) RETURNS boolean
    AS 'MODULE_PATHNAME', 'ulidext_uuid_v7_last_ge' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION uuid_v7_last_ge(uuid, uuid) IS 'internal: the operator #>=#';
CREATE OPERATOR pg_catalog.#>=# (
    LEFTARG = uuid, RIGHTARG = uuid, FUNCTION = uuid_v7_last_ge,
    COMMUTATOR = OPERATOR(pg_catalog.#<=#), NEGATOR = OPERATOR(pg_catalog.#<#),
    RESTRICT = pg_catalog.scalargesel, JOIN = pg_catalog.scalargejoinsel);
COMMENT ON OPERATOR pg_catalog.#>=# (uuid, uuid) IS 'compares with >=, where version 7 comes last';

CREATE FUNCTION uuid_v7_last_gt(uuid, uuid) RETURNS boolean
    AS 'MODULE_PATHNAME', 'ulidext_uuid_v7_last_gt' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION uuid_v7_last_gt(uuid, uuid) IS 'internal: the operator #>#';
CREATE OPERATOR pg_catalog.#># (
    LEFTARG = uuid, RIGHTARG = uuid, FUNCTION = uuid_v7_last_gt,
    COMMUTATOR = OPERATOR(pg_catalog.#<#), NEGATOR = OPERATOR(pg_catalog.#<=#),
    RESTRICT = pg_catalog.scalargtsel, JOIN = pg_catalog.scalargtjoinsel);
COMMENT ON OPERATOR pg_catalog.#># (uuid, uuid) IS 'compares with >, where version 7 comes last';

CREATE OPERATOR CLASS uuid_v7_last_ops FOR TYPE uuid USING btree AS
    OPERATOR 1 pg_catalog.#<# (uuid, uuid),
    OPERATOR 2 pg_catalog.#<=# (uuid, uuid),
    OPERATOR 3 pg_catalog.= (uuid, uuid),
    OPERATOR 4 pg_catalog.#>=# (uuid, uuid),
    OPERATOR 5 pg_catalog.#># (uuid, uuid),
    FUNCTION 1 uuid_v7_last_cmp(uuid, uuid),
    FUNCTION 4 pg_catalog.btequalimage(oid);
COMMENT ON OPERATOR CLASS uuid_v7_last_ops USING btree IS 'partition key on a uuid column that has other versions than 7';
COMMENT ON OPERATOR FAMILY uuid_v7_last_ops USING btree IS 'sorts all other UUIDs before those of version 7';
