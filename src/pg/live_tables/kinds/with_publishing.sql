-- The publications that have the table or its partitions.
WITH published AS (
    SELECT pubname, c.oid, relkind, relispartition
    FROM pg_publication_tables JOIN pg_namespace n ON nspname = schemaname JOIN pg_class c ON (relnamespace, relname) = (n.oid, tablename)),
publishing AS (
    SELECT p.*, (SELECT oid FROM pg_publication_rel WHERE (prpubid, prrelid) = (p.oid, $1)) AS entry,
           EXISTS (SELECT FROM published WHERE pubname = p.pubname AND oid <> $1 AND (relkind = 'p' OR relispartition)
                   UNION ALL
                   SELECT FROM pg_publication_rel JOIN pg_class c ON c.oid = prrelid WHERE prpubid = p.oid AND c.oid <> $1 AND relkind = 'p'
           ) AS has_other_partitions
    FROM pg_publication p
    WHERE pubname IN (SELECT pubname FROM published WHERE oid = $1 OR oid IN (SELECT inhrelid FROM pg_inherits WHERE inhparent = $1)))
