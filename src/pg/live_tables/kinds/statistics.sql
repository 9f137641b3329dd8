-- Statistics objects. The first partition keeps its own under other names, with what they hold, until the way
-- back. A detached table may still have such a name.

-- [Obstacles]
SELECT format('You may not create statistics object %I again. Make the call as a member of its owner, '
              'with CREATE on its schema.', stxname)
FROM pg_statistic_ext
WHERE stxrelid = $1 AND NOT (pg_has_role(stxowner, 'USAGE') AND has_schema_privilege(stxnamespace, 'CREATE'));

-- [Steps]
SELECT stage, statement FROM pg_statistic_ext, format('%s.%I', stxnamespace::regnamespace, stxname) AS name,
     format('first_%s_%s', hashtext(stxname) & 2147483647, left(stxname, 10)) AS kept, LATERAL (VALUES
    (1, 'release', $3 IS NULL, format('ALTER STATISTICS %s RENAME TO %I', name,
        CASE WHEN kept IN (SELECT stxname FROM pg_statistic_ext) THEN format('first_%s_', oid) ELSE kept END)),
    (2, 'finish', true, pg_get_statisticsobjdef(oid)),
    (3, 'finish', true, format('ALTER STATISTICS %s OWNER TO %s', name, stxowner::regrole)),
    (4, 'finish', stxstattarget >= 0, format('ALTER STATISTICS %s SET STATISTICS %s', name, stxstattarget)),
    (5, 'finish', true, format('COMMENT ON STATISTICS %s IS %L', name, obj_description(oid, 'pg_statistic_ext')))
) AS steps (step, stage, applies, statement)
WHERE stxrelid = $1 AND applies ORDER BY step;

-- [Steps]
SELECT 'release', format('DROP STATISTICS %s.%I', stxnamespace::regnamespace, stxname)
FROM pg_statistic_ext WHERE $3 IS NOT NULL AND (stxrelid = $1 OR stxrelid = $3 AND stxname ~ '^first_\d+_');
