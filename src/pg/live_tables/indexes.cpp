// Indexes and their constraints. The parent gets a copy of each under its name, and the old one is
// attached to that, so none is ever built.
#include "pg/live_tables/carried.hpp"
#include "pg/server/nodes.hpp"

namespace ulid {
namespace {

AttrMap* columns_in_parent(Relation first, Oid parent) {
    AttrMap* map = make_attrmap(RelationGetNumberOfAttributes(first));
    for (int column = 1; column <= map->maplen; ++column) {
        const auto row = attribute_row(first->rd_id, static_cast<AttrNumber>(column));
        if (row) map->attnums[column - 1] = get_attnum(parent, NameStr(row->attname));
    }
    return map;
}

// An expression that is printed and read back can differ in its casts, and would then not attach.
// This copies the trees, as CREATE TABLE ... LIKE does.
void create_like(Oid index, const char* name, Oid parent, const AttrMap* columns) {
    const FormData_pg_class table = class_of(parent);
    RangeVar* only =
        makeRangeVar(get_namespace_name(table.relnamespace), pstrdup(NameStr(table.relname)), -1);
    only->inh = false;
    Relation opened = index_open(index, AccessShareLock);
    IndexStmt* statement = generateClonedIndexStmt(only, opened, columns, nullptr);
    index_close(opened, NoLock);
    statement->idxname = pstrdup(name);
    run_parsed(as_node(statement), psprintf("CREATE INDEX %s", quote_identifier(name)));
}

}  // namespace

// Before 18, CompareIndexInfo() matches no two exclusion indexes.
const Carried kIndexes{
    R"sql(
    SELECT format('Index %s is invalid. Drop it, or rebuild it with REINDEX CONCURRENTLY.', indexrelid::regclass)
    FROM pg_index WHERE indrelid = $1 AND NOT indisvalid
    UNION ALL
    SELECT format('Unique index %s lacks the key, and PostgreSQL cannot enforce it across partitions. '
                  'Add the key to it, drop it, or keep those values in a table of their own.', indexrelid::regclass)
    FROM pg_index WHERE indrelid = $1 AND indisunique AND $2 <> ALL ((indkey::int2[])[:indnkeyatts - 1])
    UNION ALL
    SELECT format(CASE WHEN is_supported THEN 'Exclusion constraint %I does not compare the key with =. Add that, or drop it.'
                       ELSE 'Exclusion constraint %I can be carried over only from PostgreSQL 18 on. Drop it.' END, conname)
    FROM pg_constraint, bool(current_setting('server_version_num')::int >= 180000) AS is_supported
    WHERE conrelid = $1 AND contype = 'x' AND NOT (is_supported AND EXISTS (
        SELECT FROM unnest(conkey, conexclop) AS parts (number, op) JOIN pg_operator o ON o.oid = op
        WHERE number = $2 AND oprname = '='))
    )sql",
    nullptr,
    R"sql(
    WITH own AS (SELECT indexrelid::regclass AS index, indisreplident FROM pg_index WHERE indrelid = $1)
    SELECT 'finish', format('COMMENT ON INDEX %s IS %L', index, comment)
    FROM own, obj_description(index, 'pg_class') AS comment WHERE comment IS NOT NULL
    UNION ALL
    SELECT 'finish', format('COMMENT ON CONSTRAINT %I ON %s IS %L', conname, $1, comment)
    FROM pg_constraint, obj_description(oid, 'pg_constraint') AS comment
    WHERE conrelid = $1 AND contype IN ('p', 'u', 'x') AND comment IS NOT NULL
    UNION ALL
    SELECT 'finish', format('ALTER INDEX %s ALTER %s SET STATISTICS %s', index, attnum, attstattarget)
    FROM own JOIN pg_attribute ON attrelid = index WHERE attstattarget >= 0
    UNION ALL
    SELECT 'finish', format('ALTER TABLE %s REPLICA IDENTITY USING INDEX %I', $1, relname)
    FROM own JOIN pg_class ON oid = index WHERE indisreplident
    )sql"};

// Renaming an index renames its constraint too.
void share_indexes(Oid first, Oid parent) {
    const AttrMap* columns =
        with_open(first, [&](Relation table) { return columns_in_parent(table, parent); });
    for (const Oid index : each_oid(with_open(first, RelationGetIndexList))) {
        const char* name = get_rel_name(index);
        const char* qualified = qualified_name(index);
        run(psprintf("ALTER INDEX %s RENAME TO %s", qualified,
                     quote_identifier(free_name(index, "first", class_of(index).relnamespace))));
        create_like(index, name, parent, columns);
        run(psprintf("ALTER INDEX %s ATTACH PARTITION %s", qualified, qualified_name(index)));
    }
}

}  // namespace ulid
