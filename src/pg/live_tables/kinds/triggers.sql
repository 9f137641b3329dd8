-- Triggers. A parent gives each partition a copy of those for rows.

-- [Obstacles]
SELECT format('Row trigger %I has a transition table, which a partition cannot have. Make it a statement trigger.', tgname)
FROM pg_trigger WHERE tgrelid = $1 AND tgtype & 1 = 1 AND coalesce(tgoldtable, tgnewtable) IS NOT NULL
UNION ALL
SELECT format('You may not create trigger %I again. Ask for EXECUTE on %s.', tgname, tgfoid::regprocedure)
FROM pg_trigger WHERE tgrelid = $1 AND NOT tgisinternal AND NOT has_function_privilege(tgfoid, 'EXECUTE');

-- [Steps]
SELECT stage, statement FROM pg_trigger, LATERAL (VALUES
    (1, 'release', true, format('DROP TRIGGER %I ON %s', tgname, $1)),
    (2, 'finish', true, pg_get_triggerdef(oid)),
    (3, 'finish', tgenabled <> 'O', format('ALTER TABLE %s %s TRIGGER %I', $1,
        CASE tgenabled WHEN 'D' THEN 'DISABLE' WHEN 'R' THEN 'ENABLE REPLICA' ELSE 'ENABLE ALWAYS' END, tgname)),
    (4, 'finish', true, format('COMMENT ON TRIGGER %I ON %s IS %L', tgname, $1, obj_description(oid, 'pg_trigger'))),
    (5, 'finish', tgconstraint <> 0,
     format('COMMENT ON CONSTRAINT %I ON %s IS %L', tgname, $1, obj_description(tgconstraint, 'pg_constraint')))
) AS steps (step, stage, applies, statement)
WHERE tgrelid = $1 AND NOT tgisinternal AND applies ORDER BY step;
