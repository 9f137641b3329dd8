\echo Use "ALTER EXTENSION ulid UPDATE" to load this file. \quit

-- The rules at the top of src/pg/ulid.sql hold here too.

CREATE FUNCTION id_guard_columns() RETURNS event_trigger
    AS 'MODULE_PATHNAME', 'ulidext_id_guard_columns' LANGUAGE C;
COMMENT ON FUNCTION id_guard_columns() IS 'internal: refuses statements that would falsify or silently drop a generated column';

CREATE EVENT TRIGGER ulid_guard_columns ON ddl_command_start
    WHEN TAG IN ('ALTER TABLE', 'ALTER FOREIGN TABLE', 'ALTER TYPE', 'DROP EXTENSION')
    EXECUTE FUNCTION id_guard_columns();
ALTER EVENT TRIGGER ulid_guard_columns ENABLE ALWAYS;  -- whatever session_replication_role says
COMMENT ON EVENT TRIGGER ulid_guard_columns IS 'refuses statements that would falsify or silently drop a generated column';

DROP PROCEDURE id_maintain_partitions(regclass, interval, interval, interval, bigint);
CREATE PROCEDURE id_maintain_partitions(
    parent regclass, step interval, ahead interval, keep interval DEFAULT NULL, epoch_ms bigint DEFAULT NULL,
    detach_only boolean DEFAULT false
)
    AS 'MODULE_PATHNAME', 'ulidext_id_maintain_partitions' LANGUAGE C;
COMMENT ON PROCEDURE id_maintain_partitions(regclass, interval, interval, interval, bigint, boolean)
    IS 'creates the partitions until now() + ahead, and drops those before now() - keep';

-- These two are members of the extension, so nothing that was planted can be replaced.
CREATE OR REPLACE FUNCTION snowflake_drop_partitions(
    parent regclass, older_than timestamptz, detach_only boolean DEFAULT false,
    epoch_ms bigint DEFAULT NULL
) RETURNS SETOF text
    AS 'MODULE_PATHNAME', 'ulidext_snowflake_drop_partitions' LANGUAGE C VOLATILE PARALLEL UNSAFE;

CREATE OR REPLACE FUNCTION snowflake_expired_partitions(
    parent regclass, older_than timestamptz, epoch_ms bigint DEFAULT NULL
) RETURNS SETOF regclass
    AS 'MODULE_PATHNAME', 'ulidext_snowflake_expired_partitions' LANGUAGE C VOLATILE PARALLEL UNSAFE;
