-- Partitioning a table that is in use, and going back.

CREATE FUNCTION id_partition_table(source regclass, step interval, ahead interval, key name DEFAULT NULL) RETURNS regclass
    AS 'MODULE_PATHNAME', 'ulidext_id_partition_table' LANGUAGE C VOLATILE PARALLEL UNSAFE;
COMMENT ON FUNCTION id_partition_table(regclass, interval, interval, name)
    IS 'partitions a table by its key, and returns the first partition, which has all of its rows';

CREATE FUNCTION id_partition_obstacles(source regclass, key name DEFAULT NULL) RETURNS SETOF text
    AS 'MODULE_PATHNAME', 'ulidext_id_partition_obstacles' LANGUAGE C VOLATILE PARALLEL UNSAFE ROWS 2;
COMMENT ON FUNCTION id_partition_obstacles(regclass, name) IS 'what keeps id_partition_table from partitioning a table, with the remedies';

CREATE FUNCTION id_unpartition_table(source regclass, move_rows boolean DEFAULT false) RETURNS void
    AS 'MODULE_PATHNAME', 'ulidext_id_unpartition_table' LANGUAGE C VOLATILE PARALLEL UNSAFE;
COMMENT ON FUNCTION id_unpartition_table(regclass, boolean) IS 'makes a partitioned table a plain one again';

CREATE PROCEDURE id_lock_briefly(VARIADIC tables regclass[])
    AS 'MODULE_PATHNAME', 'ulidext_id_lock_briefly' LANGUAGE C;
COMMENT ON PROCEDURE id_lock_briefly(regclass[]) IS 'takes ACCESS EXCLUSIVE on the tables, and never waits long in their queues';
