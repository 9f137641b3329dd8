-- Partitioning a table that is in use.

CREATE FUNCTION id_partition_table(source regclass, step interval, ahead interval, key name DEFAULT NULL) RETURNS regclass
    AS 'MODULE_PATHNAME', 'ulidext_id_partition_table' LANGUAGE C VOLATILE PARALLEL UNSAFE;
COMMENT ON FUNCTION id_partition_table(regclass, interval, interval, name)
    IS 'partitions a table by its key, and returns the first partition, which has all of its rows';
