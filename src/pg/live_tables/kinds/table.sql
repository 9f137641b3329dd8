-- The table itself: its kind, its owner and its comments. A parent cannot have storage options, so new
-- partitions take them from older ones.

-- [Obstacles]
SELECT obstacle FROM pg_class, LATERAL (VALUES
    (relpersistence = 'u', format('The table is unlogged. Run ALTER TABLE %s SET LOGGED.', $1)),
    (relpersistence = 't', 'The table is temporary. Create it as a partitioned one.'),
    (reloftype <> 0, format('The table is of a type. Run ALTER TABLE %s NOT OF.', $1)),
    (relkind = 'r' AND relam <> (SELECT oid FROM pg_am WHERE amname = 'heap'),
     'The table has another access method than heap. Change that first.'),
    (EXISTS (SELECT FROM pg_inherits WHERE inhrelid = $1 OR inhparent = $1 AND $3 IS NULL),
     'The table has a parent or children. Separate them first.'),
    (EXISTS (SELECT FROM pg_seclabel WHERE (classoid, objoid) = ('pg_class'::regclass, $1)),
     'The table has security labels. Remove them, and set them again afterwards.'),
    (NOT has_schema_privilege(relnamespace, 'CREATE'),
     format('You may not create tables in schema %s. Ask for CREATE on it.', relnamespace::regnamespace)),
    (NOT (SELECT rolsuper FROM pg_roles WHERE rolname = current_user) AND has_schema_privilege(relnamespace, 'CREATE')
     AND NOT has_schema_privilege(relowner, relnamespace, 'CREATE'),
     format('The table''s owner may not create tables in schema %s. Grant it CREATE on that.', relnamespace::regnamespace)),
    ($3 IS NULL AND NOT has_table_privilege($1, 'SELECT'), format('You may not read the table. Grant yourself SELECT on %s.', $1))
) AS tests (applies, obstacle)
WHERE oid = $1 AND applies
UNION ALL
SELECT format('The table belongs to extension %I. Take it out with ALTER EXTENSION.', extname)
FROM pg_depend JOIN pg_extension e ON e.oid = refobjid
WHERE (classid, objid, deptype) = ('pg_class'::regclass, $1, 'e');

-- [Steps]
SELECT 'prepare', statement FROM pg_class, LATERAL (VALUES
    (pg_get_userbyid(relowner) <> current_user OR $3 IS NOT NULL, format('ALTER TABLE %s OWNER TO %s', $1, relowner::regrole)),
    (true, format('COMMENT ON TABLE %s IS %L', $1, obj_description($1, 'pg_class'))),
    (true, format('COMMENT ON TYPE %s.%I IS %L', relnamespace::regnamespace, relname, obj_description(reltype, 'pg_type'))),
    (relreplident = 'f', format('ALTER TABLE %s REPLICA IDENTITY FULL', $1)),
    (relreplident = 'n', format('ALTER TABLE %s REPLICA IDENTITY NOTHING', $1))
) AS steps (applies, statement)
WHERE oid = $1 AND applies;
