// Foreign keys. The parent gets those that point away from the table while it is still empty, and
// ATTACH PARTITION takes the old ones for its own. Those that point at it are added again.
#include "pg/statements/foreign_keys.hpp"
#include "pg/live_tables/carried.hpp"

namespace ulid {

const Carried kForeignKeys{
    R"sql(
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
        (version < 150000 AND confrelid = $1 AND confupdtype = 'c' AND confdeltype IN ('c', 'n', 'd'),
         'Foreign key %I of %s has ON UPDATE CASCADE, but PostgreSQL 14 would take its ON DELETE action '
         'when a key moves to another partition. Remove one of the two.')
    ) AS tests (applies, obstacle)
    WHERE contype = 'f' AND $1 IN (conrelid, confrelid) AND conparentid = 0 AND applies
    )sql",
    R"sql(
    SELECT unnest(ARRAY[conrelid, confrelid]) FROM pg_constraint WHERE contype = 'f' AND $1 IN (conrelid, confrelid)
    )sql",
    R"sql(
    SELECT 'prepare', statement FROM pg_constraint, LATERAL (VALUES
        (1, format('ALTER TABLE %s ADD CONSTRAINT %I %s', $1, conname, pg_get_constraintdef(oid))),
        (2, format('COMMENT ON CONSTRAINT %I ON %s IS %L', conname, $1, obj_description(oid, 'pg_constraint')))
    ) AS steps (step, statement)
    WHERE contype = 'f' AND conrelid = $1 AND confrelid <> $1 AND conparentid = 0 ORDER BY step, oid
    )sql"};

List* foreign_keys_to(Oid table) {
    List* keys = NIL;
    for_each_foreign_key([&](const FormData_pg_constraint& key) {
        if (is_declared(key) && key.confrelid == table) keys = lappend(keys, save(key));
    });
    return keys;
}

// The parent has just the rows of its first partition. So a foreign key holds for the parent if it
// holds for that table, and the old key stays in force until the new one is.
void repoint_foreign_keys(const List* keys, Oid first, Oid parent) {
    for (const SavedForeignKey* key : each<SavedForeignKey>(keys)) {
        const Oid table = key->row.conrelid;
        const char* spare = spare_name(table);
        alter_table(table, psprintf("RENAME CONSTRAINT %s TO %s",
                                    quote_identifier(NameStr(key->row.conname)), spare));
        add_again(*key, table == first ? parent : table, parent);
        if (!constraint_row(key->row.oid) || list_length(children_of(parent)) != 1)
            changed_meanwhile(parent);
        drop_constraint(table, spare);
    }
}

}  // namespace ulid
