-- Foreign keys. A new parent gets those that point away from the table while it is still empty, and
-- ATTACH PARTITION takes the old ones for its own. handover.cpp drops and adds all others again.

-- [Obstacles]
SELECT format(obstacle, conname, conrelid::regclass, confrelid::regclass)
FROM pg_constraint c JOIN pg_class referring ON referring.oid = conrelid,
     int4(current_setting('server_version_num')) AS version, LATERAL (VALUES
    (NOT pg_has_role(relowner, 'USAGE'),
     'Foreign key %I is on table %s, which you do not own. Make the call as a member of both owners.'),
    (conrelid = $1 AND NOT (SELECT bool_and(has_column_privilege(confrelid, number, 'REFERENCES')) FROM unnest(confkey) AS number),
     'Foreign key %I of %s needs the privilege REFERENCES on %s. Ask for it.'),
    (EXISTS (SELECT FROM pg_trigger WHERE tgconstraint = c.oid AND tgenabled <> 'O'),
     'Foreign key %I of %s has triggers that are not enabled as usual. Enable them.'),
    (version < 180000 AND conrelid = $1 AND NOT convalidated,
     'Foreign key %I of %s is NOT VALID, which needs PostgreSQL 18 on a partitioned table. Validate it.'),
    (version < 150000 AND $3 IS NULL AND confrelid = $1 AND confdeltype IN ('c', 'n', 'd'),
     'Foreign key %I of %s has an ON DELETE action, which PostgreSQL 14 would also take when a key moves to another partition. '
     'Remove the action, or leave the table as it is and expire its rows with id_expire.')
) AS tests (applies, obstacle)
WHERE contype = 'f' AND $1 IN (conrelid, confrelid) AND conparentid = 0 AND applies;

-- [Relations]
SELECT unnest(ARRAY[conrelid, confrelid]) FROM pg_constraint WHERE contype = 'f' AND $1 IN (conrelid, confrelid);

-- [Steps]
SELECT 'prepare', statement FROM pg_constraint, LATERAL (VALUES
    (1, format('ALTER TABLE %s ADD CONSTRAINT %I %s', $1, conname, pg_get_constraintdef(oid))),
    (2, format('COMMENT ON CONSTRAINT %I ON %s IS %L', conname, $1, obj_description(oid, 'pg_constraint')))
) AS steps (step, statement)
WHERE contype = 'f' AND conrelid = $1 AND $3 IS NULL AND confrelid <> $1 AND conparentid = 0 ORDER BY step, oid;
