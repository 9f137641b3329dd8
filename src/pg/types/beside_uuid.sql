-- Parameters: type.
-- @type@ beside uuid.
--
-- A comparison of the two resolves to uuid's own operator, through the implicit cast. Our operator
-- families hold those operators, so that our indexes serve it. PostgreSQL's families are left
-- alone, since pg_upgrade would drop the change. The cross-type operators complete the families
-- and serve foreign keys. Named = or <, they would capture "uuid = text" through the text cast.
--
-- There is no default GiST class. WITHOUT OVERLAPS cannot name its class, so pg_upgrade would put a
-- new one over files that btree_gist's class wrote. A support function hands uuid's operators to
-- such indexes instead.

CREATE CAST (@type@ AS uuid) WITHOUT FUNCTION AS IMPLICIT;
COMMENT ON CAST (@type@ AS uuid) IS 'the same bits';

@include types/uuid_operators.sql left=@type@ right=uuid
@include types/uuid_operators.sql left=uuid right=@type@

@include types/uuid_members.sql class=btree method=btree
ALTER OPERATOR FAMILY @type@_btree_ops USING btree ADD
    FUNCTION 1 pg_catalog.uuid_cmp(uuid, uuid),
    FUNCTION 2 (uuid, uuid) pg_catalog.uuid_sortsupport(internal),
    FUNCTION 1 @type@_cmp_uuid(@type@, uuid),
    FUNCTION 1 uuid_cmp_@type@(uuid, @type@);

ALTER OPERATOR FAMILY @type@_hash_ops USING hash ADD
    OPERATOR 1 pg_catalog.= (uuid, uuid),
    OPERATOR 1 pg_catalog.~=~ (@type@, uuid),
    OPERATOR 1 pg_catalog.~=~ (uuid, @type@),
    FUNCTION 1 pg_catalog.uuid_hash(uuid),
    FUNCTION 2 pg_catalog.uuid_hash_extended(uuid, bigint);

@include types/uuid_members.sql class=minmax method=brin
ALTER OPERATOR FAMILY @type@_minmax_ops USING brin ADD
    FUNCTION 1 (uuid, uuid) pg_catalog.brin_minmax_opcinfo(internal),
    FUNCTION 2 (uuid, uuid) pg_catalog.brin_minmax_add_value(internal, internal, internal, internal),
    FUNCTION 3 (uuid, uuid) pg_catalog.brin_minmax_consistent(internal, internal, internal),
    FUNCTION 4 (uuid, uuid) pg_catalog.brin_minmax_union(internal, internal, internal);

@include types/uuid_members.sql class=minmax_multi method=brin
ALTER OPERATOR FAMILY @type@_minmax_multi_ops USING brin ADD
    FUNCTION 1 (uuid, uuid) pg_catalog.brin_minmax_multi_opcinfo(internal),
    FUNCTION 2 (uuid, uuid) pg_catalog.brin_minmax_multi_add_value(internal, internal, internal, internal),
    FUNCTION 3 (uuid, uuid) pg_catalog.brin_minmax_multi_consistent(internal, internal, internal, integer),
    FUNCTION 4 (uuid, uuid) pg_catalog.brin_minmax_multi_union(internal, internal, internal),
    FUNCTION 5 (uuid, uuid) pg_catalog.brin_minmax_multi_options(internal),
    FUNCTION 11 (uuid, uuid) pg_catalog.brin_minmax_multi_distance_uuid(internal, internal);
