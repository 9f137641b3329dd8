-- Logical replication. With publish_via_partition_root, subscribers go on getting one table of the same name.
-- But if it were turned on for another partitioned table, that one's subscribers would silently lose its rows.

-- [Obstacles]
@include live_tables/kinds/with_publishing.sql
SELECT format(obstacle, pubname) FROM publishing, LATERAL (VALUES
    (NOT pg_has_role(pubowner, 'USAGE') AND (NOT pubviaroot OR entry IS NOT NULL),
     'Publication %I must change, and you do not own it. Make the call as a member of its owner.'),
    (NOT pubviaroot AND (has_other_partitions OR $3 IS NOT NULL),
     'Publication %I has ' || CASE WHEN $3 IS NULL THEN 'other partitioned tables' ELSE 'partitions' END || ', and lacks publish_via_partition_root. '
     'Set that and refresh its subscriptions, or give this table a publication of its own.')
) AS tests (applies, obstacle) WHERE applies
UNION ALL
SELECT 'A subscription writes the table, and would discard its changes afterwards. Take the table out of the subscription first.'
WHERE EXISTS (SELECT FROM pg_subscription_rel WHERE srrelid = $1 OR srrelid IN (SELECT inhrelid FROM pg_inherits WHERE inhparent = $1));

-- [Steps]
@include live_tables/kinds/with_publishing.sql
SELECT stage, format('ALTER PUBLICATION %I %s', pubname, action)
-- PostgreSQL 14 has no row filters or lists of columns, and takes these two nulls for them.
FROM publishing, (SELECT NULL::pg_node_tree AS prqual, NULL::int2vector AS prattrs) AS missing, LATERAL (VALUES
    (1, 'release', entry IS NOT NULL, format('DROP TABLE %s', $1)),
    (2, 'finish', NOT pubviaroot, 'SET (publish_via_partition_root = true)'),
    (3, 'finish', entry IS NOT NULL, (
        SELECT concat('ADD TABLE ', $1,
                      (SELECT ' (' || string_agg(quote_ident(attname), ', ') || ')' FROM pg_attribute WHERE attrelid = $1 AND attnum = ANY (prattrs)),
                      ' WHERE (' || pg_get_expr(prqual, $1) || ')')
        FROM pg_publication_rel WHERE oid = entry)),
    (4, 'finish', $3 IS NOT NULL AND NOT has_other_partitions AND pg_has_role(pubowner, 'USAGE'), 'SET (publish_via_partition_root = false)')
) AS steps (step, stage, applies, action)
WHERE applies ORDER BY step;
