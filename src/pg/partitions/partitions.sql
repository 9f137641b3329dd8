-- Maintaining a table that is partitioned by range on an id.

CREATE FUNCTION id_partitions(parent regclass, epoch_ms bigint DEFAULT NULL) RETURNS TABLE (
    partition regclass, since timestamptz, until timestamptz, is_default boolean,
    estimated_rows bigint, bytes bigint
)
    AS 'MODULE_PATHNAME', 'ulidext_id_partitions' LANGUAGE C VOLATILE PARALLEL UNSAFE ROWS 100;
COMMENT ON FUNCTION id_partitions(regclass, bigint) IS 'the partitions in order, with their times and sizes';

CREATE PROCEDURE id_maintain_partitions(
    parent regclass, step interval, ahead interval, keep interval DEFAULT NULL, epoch_ms bigint DEFAULT NULL,
    detach_only boolean DEFAULT false
)
    AS 'MODULE_PATHNAME', 'ulidext_id_maintain_partitions' LANGUAGE C;
COMMENT ON PROCEDURE id_maintain_partitions(regclass, interval, interval, interval, bigint, boolean)
    IS 'creates the partitions until now() + ahead, and drops those before now() - keep';

CREATE FUNCTION id_create_partitions(
    parent regclass, step interval, since timestamptz, through timestamptz
) RETURNS SETOF text
    AS 'MODULE_PATHNAME', 'ulidext_id_create_partitions' LANGUAGE C VOLATILE STRICT PARALLEL UNSAFE;
COMMENT ON FUNCTION id_create_partitions(regclass, interval, timestamptz, timestamptz)
    IS 'creates the missing partitions for a span of time, and returns their names';

CREATE FUNCTION id_drop_partitions(
    parent regclass, older_than timestamptz, detach_only boolean DEFAULT false
) RETURNS SETOF text
    AS 'MODULE_PATHNAME', 'ulidext_id_drop_partitions' LANGUAGE C VOLATILE STRICT PARALLEL UNSAFE;
COMMENT ON FUNCTION id_drop_partitions(regclass, timestamptz, boolean)
    IS 'removes the partitions that lie wholly before a time, and returns their names';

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
    epoch_ms bigint DEFAULT NULL
) RETURNS SETOF text
    AS 'MODULE_PATHNAME', 'ulidext_snowflake_drop_partitions' LANGUAGE C VOLATILE PARALLEL UNSAFE;
COMMENT ON FUNCTION snowflake_drop_partitions(regclass, timestamptz, boolean, bigint)
    IS 'id_drop_partitions for a Snowflake key';

CREATE FUNCTION snowflake_expired_partitions(
    parent regclass, older_than timestamptz, epoch_ms bigint DEFAULT NULL
) RETURNS SETOF regclass
    AS 'MODULE_PATHNAME', 'ulidext_snowflake_expired_partitions' LANGUAGE C VOLATILE PARALLEL UNSAFE;
COMMENT ON FUNCTION snowflake_expired_partitions(regclass, timestamptz, bigint)
    IS 'id_expired_partitions for a Snowflake key';
