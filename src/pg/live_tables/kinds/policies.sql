-- Row-level security. A partition has it on with no policy, and never forced: the server's checks of foreign
-- keys would then see none of its rows.

-- [Steps]
SELECT stage, statement FROM pg_policy p, LATERAL (VALUES
    (1, 'release', format('DROP POLICY %I ON %s', polname, $1)),
    (2, 'finish', format('CREATE POLICY %I ON %s AS %s FOR %s TO %s', polname, $1,
                         CASE WHEN polpermissive THEN 'PERMISSIVE' ELSE 'RESTRICTIVE' END,
                         '{"r": "SELECT", "a": "INSERT", "w": "UPDATE", "d": "DELETE", "*": "ALL"}'::jsonb ->> polcmd::text,
                         (SELECT string_agg(CASE role WHEN 0 THEN 'PUBLIC' ELSE role::regrole::text END, ', ') FROM unnest(polroles) AS role))
                  || coalesce(' USING (' || pg_get_expr(polqual, $1) || ')', '')
                  || coalesce(' WITH CHECK (' || pg_get_expr(polwithcheck, $1) || ')', '')),
    (3, 'finish', format('COMMENT ON POLICY %I ON %s IS %L', polname, $1, obj_description(p.oid, 'pg_policy')))
) AS steps (step, stage, statement)
WHERE polrelid = $1 ORDER BY step;

-- [Steps]
SELECT stage, format('ALTER TABLE %s %s ROW LEVEL SECURITY', $1, word) FROM pg_class, LATERAL (VALUES
    ('release', relforcerowsecurity, 'NO FORCE'),
    ('finish', relrowsecurity OR $3 IS NOT NULL, CASE WHEN relrowsecurity THEN 'ENABLE' ELSE 'DISABLE' END),
    ('finish', relforcerowsecurity OR $3 IS NOT NULL, CASE WHEN relforcerowsecurity THEN 'FORCE' ELSE 'NO FORCE' END)
) AS steps (stage, applies, word)
WHERE oid = $1 AND applies;
