-- Indexes and their constraints. None is ever built: first_partition.cpp attaches each to its copy on a new
-- parent. Before 18, CompareIndexInfo() matches no two exclusion indexes.

-- [Obstacles]
SELECT format('Index %s is invalid. Drop it, or rebuild it with REINDEX CONCURRENTLY.', indexrelid::regclass)
FROM pg_index WHERE indrelid = $1 AND NOT indisvalid
UNION ALL
SELECT format('Unique index %s lacks the key, and PostgreSQL cannot enforce it across partitions. '
              'With the key added, its values would no longer be unique. Keep them in a table of their own, '
              'or leave the table as it is and expire its rows with id_expire.', indexrelid::regclass)
FROM pg_index WHERE indrelid = $1 AND $3 IS NULL AND indisunique AND $2 <> ALL ((indkey::int2[])[:indnkeyatts - 1])
UNION ALL
SELECT format(CASE WHEN is_supported THEN 'Exclusion constraint %I does not compare the key with =. Add that, or drop it.'
                   ELSE 'Exclusion constraint %I can be carried over only from PostgreSQL 18 on. Drop it.' END, conname)
FROM pg_constraint, bool(current_setting('server_version_num')::int >= 180000) AS is_supported
WHERE conrelid = $1 AND $3 IS NULL AND contype = 'x' AND NOT (is_supported AND EXISTS (
    SELECT FROM unnest(conkey, conexclop) AS parts (number, op) JOIN pg_operator o ON o.oid = op
    WHERE number = $2 AND oprname = '='));

-- [Steps]
SELECT 'release', statement
FROM pg_index JOIN pg_inherits ON inhrelid = indexrelid JOIN pg_class c ON c.oid = inhparent, LATERAL (VALUES
    (1, format('ALTER INDEX %s RENAME TO ulid_leaving_%s', c.oid::regclass, c.oid)),
    (2, format('ALTER INDEX %s RENAME TO %I', indexrelid::regclass, relname))
) AS steps (step, statement)
WHERE indrelid = $3 ORDER BY step;

-- [Steps]
WITH own AS (SELECT indexrelid::regclass AS index, indisreplident FROM pg_index WHERE indrelid = $1)
SELECT 'finish', format('COMMENT ON INDEX %s IS %L', index, comment)
FROM own, obj_description(index, 'pg_class') AS comment WHERE comment IS NOT NULL OR $3 IS NOT NULL
UNION ALL
SELECT 'finish', format('COMMENT ON CONSTRAINT %I ON %s IS %L', conname, $1, comment)
FROM pg_constraint, obj_description(oid, 'pg_constraint') AS comment
WHERE conrelid = $1 AND contype IN ('p', 'u', 'x') AND (comment IS NOT NULL OR $3 IS NOT NULL)
UNION ALL
SELECT 'finish', format('ALTER INDEX %s ALTER %s SET STATISTICS %s', index, attnum, attstattarget)
FROM own JOIN pg_attribute ON attrelid = index WHERE attstattarget >= 0
UNION ALL
SELECT 'finish', format('ALTER TABLE %s REPLICA IDENTITY USING INDEX %I', $1, relname)
FROM own JOIN pg_class ON oid = index WHERE indisreplident;
