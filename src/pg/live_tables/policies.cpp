// Row-level security. The first partition keeps it on, with no policy, as every new one has it.
#include "pg/live_tables/carried.hpp"

namespace ulid {

const Carried kPolicies{nullptr, nullptr, R"sql(
    (SELECT stage, statement FROM pg_policy p, LATERAL (VALUES
        (1, 'release', format('DROP POLICY %I ON %s', polname, $1)),
        (2, 'finish', format('CREATE POLICY %I ON %s AS %s FOR %s TO %s', polname, $1,
                             CASE WHEN polpermissive THEN 'PERMISSIVE' ELSE 'RESTRICTIVE' END,
                             '{"r": "SELECT", "a": "INSERT", "w": "UPDATE", "d": "DELETE", "*": "ALL"}'::jsonb ->> polcmd::text,
                             (SELECT string_agg(CASE role WHEN 0 THEN 'PUBLIC' ELSE role::regrole::text END, ', ') FROM unnest(polroles) AS role))
                      || coalesce(' USING (' || pg_get_expr(polqual, $1) || ')', '')
                      || coalesce(' WITH CHECK (' || pg_get_expr(polwithcheck, $1) || ')', '')),
        (3, 'finish', format('COMMENT ON POLICY %I ON %s IS %L', polname, $1, obj_description(p.oid, 'pg_policy')))
    ) AS steps (step, stage, statement)
    WHERE polrelid = $1 ORDER BY step)
    UNION ALL
    SELECT 'finish', format('ALTER TABLE %s %s ROW LEVEL SECURITY', $1, word)
    FROM pg_class, LATERAL (VALUES (relrowsecurity, 'ENABLE'), (relforcerowsecurity, 'FORCE')) AS steps (applies, word)
    WHERE oid = $1 AND applies
    )sql"};

}  // namespace ulid
