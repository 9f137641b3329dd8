// CHECK and NOT NULL constraints. CREATE TABLE ... LIKE copies them exactly, but would take one
// that is NOT VALID for valid. So those are dropped first, and added again at the end.
#include "pg/live_tables/carried.hpp"

namespace ulid {

const Carried kChecks{
    R"sql(
    SELECT format(CASE WHEN connoinherit THEN 'Constraint %I is NO INHERIT. Add it again without that.'
                       ELSE 'Not-null constraint %I is NOT VALID. Validate it.' END, conname)
    FROM pg_constraint
    WHERE conrelid = $1 AND (contype IN ('c', 'n') AND connoinherit OR contype = 'n' AND NOT convalidated)
    )sql",
    nullptr,
    R"sql(
    SELECT stage, statement FROM pg_constraint, LATERAL (VALUES
        (1, 'release', format('ALTER TABLE %s DROP CONSTRAINT %I', $1, conname)),
        (2, 'finish', format('ALTER TABLE %s ADD CONSTRAINT %I %s', $1, conname, pg_get_constraintdef(oid))),
        (3, 'finish', format('COMMENT ON CONSTRAINT %I ON %s IS %L', conname, $1, obj_description(oid, 'pg_constraint')))
    ) AS steps (step, stage, statement)
    WHERE conrelid = $1 AND contype = 'c' AND NOT convalidated ORDER BY step
    )sql"};

}  // namespace ulid
