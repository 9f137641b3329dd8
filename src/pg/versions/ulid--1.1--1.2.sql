\echo Use "ALTER EXTENSION ulid UPDATE" to load this file. \quit

-- The rules at the top of src/pg/ulid.sql hold here too.

CREATE FUNCTION uuidv7_time(id uuid) RETURNS timestamptz
    AS 'MODULE_PATHNAME', 'ulidext_uuidv7_time' LANGUAGE C IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE;
COMMENT ON FUNCTION uuidv7_time(uuid) IS 'the time of a UUID of version 7; null for others';

CREATE FUNCTION id_partitions(parent regclass, epoch_ms bigint DEFAULT NULL) RETURNS TABLE (
    partition regclass, since timestamptz, until timestamptz, is_default boolean,
    estimated_rows bigint, bytes bigint
)
    AS 'MODULE_PATHNAME', 'ulidext_id_partitions' LANGUAGE C VOLATILE PARALLEL UNSAFE ROWS 100;
COMMENT ON FUNCTION id_partitions(regclass, bigint) IS 'the partitions in order, with their times and sizes';

CREATE PROCEDURE id_maintain_partitions(
    parent regclass, step interval, ahead interval, keep interval DEFAULT NULL, epoch_ms bigint DEFAULT NULL
)
    AS 'MODULE_PATHNAME', 'ulidext_id_maintain_partitions' LANGUAGE C;
COMMENT ON PROCEDURE id_maintain_partitions(regclass, interval, interval, interval, bigint)
    IS 'creates the partitions until now() + ahead, and drops those before now() - keep';
