-- The one event trigger. See guards.cpp.

CREATE FUNCTION id_guard_columns() RETURNS event_trigger
    AS 'MODULE_PATHNAME', 'ulidext_id_guard_columns' LANGUAGE C;
COMMENT ON FUNCTION id_guard_columns() IS 'internal: refuses statements that would falsify or silently drop a generated column, or tie a column wrongly';

CREATE EVENT TRIGGER ulid_guard_columns ON ddl_command_start
    WHEN TAG IN ('ALTER TABLE', 'ALTER FOREIGN TABLE', 'ALTER TYPE', 'DROP EXTENSION')
    EXECUTE FUNCTION id_guard_columns();
ALTER EVENT TRIGGER ulid_guard_columns ENABLE ALWAYS;  -- whatever session_replication_role says
COMMENT ON EVENT TRIGGER ulid_guard_columns IS 'refuses statements that would falsify or silently drop a generated column, or tie a column wrongly';
