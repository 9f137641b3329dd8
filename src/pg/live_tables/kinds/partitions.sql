-- The partitions, on the way back. What stands on one of them would be dropped with it, or would come to
-- apply to all rows. Only the plain indexes and the statistics of the one that stays do no harm.

-- [Obstacles]
WITH layouts AS (
    SELECT attrelid, array_agg((attname, CASE WHEN attgenerated <> '' THEN pg_get_expr(adbin, adrelid) END)::text ORDER BY attnum) AS layout
    FROM pg_attribute LEFT JOIN pg_attrdef ON (adrelid, adnum) = (attrelid, attnum)
    WHERE attrelid IN ($1, $3) AND attnum > 0 AND NOT attisdropped GROUP BY attrelid)
SELECT format(obstacle, inhrelid::regclass) FROM pg_inherits JOIN pg_class c ON c.oid = inhrelid, LATERAL (VALUES
    (relkind = 'p', 'Partition %s has partitions of its own. Detach it, and attach those in its place.'),
    (relkind = 'f', 'Partition %s is a foreign table. Detach it.'),
    (inhdetachpending, 'Partition %s is partly detached. Complete that with DETACH PARTITION ... FINALIZE.'),
    (c.oid = $3 AND relkind = 'r' AND (relpersistence <> 'p' OR relam <> (SELECT oid FROM pg_am WHERE amname = 'heap')),
     'Partition %s would become the table, but is unlogged or no heap. Change that first.'),
    (c.oid = $3 AND NOT pg_has_role(relowner, 'USAGE'), 'Partition %s would become the table, and you do not own it. Give it to the table''s owner.'),
    (c.oid = $3 AND (SELECT count(DISTINCT layout) FROM layouts) > 1,
     'Partition %s would become the table, but has another order of columns, or generates one differently. Put a new partition in its place.')
) AS tests (applies, obstacle)
WHERE inhparent = $1 AND $3 IS NOT NULL AND applies;

-- [Obstacles]
SELECT DISTINCT format('The %s stands on partition %s alone. Drop it first.', pg_describe_object(classid, objid, objsubid), inhrelid::regclass)
FROM pg_inherits JOIN pg_class c ON c.oid = inhrelid JOIN pg_type t ON t.oid = reltype,
     LATERAL (VALUES (c.tableoid, c.oid), (t.tableoid, t.oid), (t.tableoid, typarray)) AS own (refclassid, refobjid)
     JOIN pg_depend link USING (refclassid, refobjid)
WHERE inhparent = $1 AND $3 IS NOT NULL AND relkind = 'r' AND deptype IN ('n', 'a') AND objid <> inhrelid
  AND NOT EXISTS (SELECT FROM pg_depend WHERE (classid, objid, deptype) = (link.classid, link.objid, 'P'))
  AND (classid, objid) NOT IN (
    SELECT tableoid, oid FROM pg_attrdef WHERE adrelid = inhrelid
    UNION ALL
    SELECT tableoid, oid FROM pg_constraint
    WHERE oid = objid AND (conparentid <> 0 OR coninhcount > 0 OR contype IN ('n', 't') OR conname = 'ulid_expired_version_7')
    UNION ALL
    SELECT tableoid, oid FROM pg_statistic_ext WHERE stxrelid = inhrelid AND (stxrelid = $3 OR stxname ~ '^first_\d+_')
    UNION ALL
    SELECT c.tableoid, indexrelid FROM pg_index WHERE indrelid = inhrelid AND indrelid = $3 AND NOT indisunique);

-- [Steps]
SELECT 'release', format('ALTER TABLE %s DROP CONSTRAINT %I', $3, conname)
FROM pg_constraint WHERE conrelid = $3 AND conname = 'ulid_expired_version_7';
