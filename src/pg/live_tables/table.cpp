// The table itself: its kind, its owner, its comment and its columns' options. CREATE TABLE ...
// LIKE carries the columns. A parent cannot have storage options, so new partitions take them from
// the first.
#include "pg/live_tables/carried.hpp"

namespace ulid {

const Carried kTable{
    R"sql(
    SELECT obstacle FROM pg_class, LATERAL (VALUES
        (relpersistence = 'u', format('The table is unlogged. Run ALTER TABLE %s SET LOGGED.', $1)),
        (relpersistence = 't', 'The table is temporary. Create it as a partitioned one.'),
        (reloftype <> 0, format('The table is of a type. Run ALTER TABLE %s NOT OF.', $1)),
        (relam <> (SELECT oid FROM pg_am WHERE amname = 'heap'),
         'The table has another access method than heap. Change that first.'),
        (EXISTS (SELECT FROM pg_inherits WHERE $1 IN (inhrelid, inhparent)),
         'The table has a parent or children. Separate them first.'),
        (EXISTS (SELECT FROM pg_seclabel WHERE (classoid, objoid) = ('pg_class'::regclass, $1)),
         'The table has security labels. Remove them, and set them again afterwards.'),
        (NOT has_schema_privilege(relnamespace, 'CREATE'),
         format('You may not create tables in schema %s. Ask for CREATE on it.', relnamespace::regnamespace))
    ) AS tests (applies, obstacle)
    WHERE oid = $1 AND applies
    UNION ALL
    SELECT format('The table belongs to extension %I. Take it out with ALTER EXTENSION.', extname)
    FROM pg_depend JOIN pg_extension e ON e.oid = refobjid
    WHERE (classid, objid, deptype) = ('pg_class'::regclass, $1, 'e')
    )sql",
    nullptr,
    R"sql(
    SELECT 'prepare', statement FROM pg_class, LATERAL (VALUES
        (pg_get_userbyid(relowner) <> current_user, format('ALTER TABLE %s OWNER TO %s', $1, relowner::regrole)),
        (true, format('COMMENT ON TABLE %s IS %L', $1, obj_description($1, 'pg_class'))),
        (obj_description(reltype, 'pg_type') IS NOT NULL,
         format('COMMENT ON TYPE %s IS %L', reltype::regtype, obj_description(reltype, 'pg_type'))),
        (relreplident = 'f', format('ALTER TABLE %s REPLICA IDENTITY FULL', $1)),
        (relreplident = 'n', format('ALTER TABLE %s REPLICA IDENTITY NOTHING', $1))
    ) AS steps (applies, statement)
    WHERE oid = $1 AND applies
    UNION ALL
    SELECT 'prepare', format('ALTER TABLE %s ALTER %I SET %s', $1, attname, setting)
    FROM pg_attribute, LATERAL (VALUES (attstattarget >= 0, 'STATISTICS ' || attstattarget),
                                       (attoptions <> '{}', '(' || array_to_string(attoptions, ', ') || ')')
    ) AS steps (applies, setting)
    WHERE attrelid = $1 AND attnum > 0 AND NOT attisdropped AND applies
    )sql"};

}  // namespace ulid
