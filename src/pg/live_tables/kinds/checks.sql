-- CHECK and NOT NULL constraints. LIKE copies them exactly, but would take one that is NOT VALID for valid.
-- So those are dropped first, and added again at the end.

-- [Obstacles]
SELECT format(CASE WHEN connoinherit THEN 'Constraint %I is NO INHERIT. Add it again without that.'
                   ELSE 'Not-null constraint %I is NOT VALID. Validate it.' END, conname)
FROM pg_constraint
WHERE conrelid = $1 AND (contype IN ('c', 'n') AND connoinherit OR contype = 'n' AND NOT convalidated);

-- [Steps]
SELECT stage, statement FROM pg_constraint c, LATERAL (VALUES
    (1, 'release', NOT convalidated, format('ALTER TABLE %s DROP CONSTRAINT %I', $1, conname)),
    (2, 'finish', NOT convalidated, format('ALTER TABLE %s ADD CONSTRAINT %I %s', $1, conname, pg_get_constraintdef(oid))),
    (3, 'finish', NOT convalidated OR EXISTS (SELECT FROM pg_constraint WHERE (conrelid, conname) = ($3, c.conname)),
     format('COMMENT ON CONSTRAINT %I ON %s IS %L', conname, $1, obj_description(oid, 'pg_constraint')))
) AS steps (step, stage, applies, statement)
WHERE conrelid = $1 AND contype IN ('c', 'n') AND applies ORDER BY step;
