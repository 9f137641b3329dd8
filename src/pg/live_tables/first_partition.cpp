#include "pg/live_tables/first_partition.hpp"

#include "pg/live_tables/handover.hpp"
#include "pg/server/nodes.hpp"
#include "pg/statements/new_partition.hpp"

namespace ulid {
namespace {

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

// ATExecAttachPartition() reads no rows if a valid CHECK implies the bounds. Ours is never
// validated. Instead, the key's index has shown that no key lies at or above the bound.
void attach_without_reading(Oid parent, Oid first, const KeyColumn& key, UnixMillis until) {
    const char* bound = as_literal(key, key_at(key, until));
    const char* fence =
        ChooseConstraintName("ulid", nullptr, "moving", class_of(first).relnamespace, NIL);
    add_unvalidated(
        first, fence,
        psprintf("CHECK (%s OPERATOR(pg_catalog.%s) %s::%s)", quote_identifier(key.name),
                 key.puts_v7_last ? "#<#" : "<", bound, format_type_be_qualified(key.type)));
    attach_partition(parent, first, psprintf("FOR VALUES FROM (MINVALUE) TO (%s)", bound));
    drop_constraint(first, fence);
}

// Renaming an index renames its constraint too. Attaching one simplifies its expressions.
void share_indexes(Oid first, Oid parent) {
    for (const Oid index : each_oid(with_open(first, RelationGetIndexList))) {
        const char* name = get_rel_name(index);
        const char* as_it_was = qualified_name(index);
        run(psprintf("ALTER INDEX %s RENAME TO %s", as_it_was,
                     quote_identifier(free_name(index, "first", class_of(index).relnamespace))));
        create_like(index, name, parent, columns_in(parent, first));
        as_owner(first, [&] {
            run(psprintf("ALTER INDEX %s ATTACH PARTITION %s", as_it_was, qualified_name(index)));
        });
    }
}

// Joins are estimated from the parent's, and autovacuum never analyzes a parent. So far it has just
// the rows of its first partition.
void copy_column_statistics(Oid first, Oid parent) {
    Relation catalog = table_open(StatisticRelationId, RowExclusiveLock);
    const auto copy = [&](HeapTuple row, TupleDesc /*columns*/) {
        if (fields_of<FormData_pg_statistic>(row).stainherit) return;
        HeapTuple made = heap_copytuple(row);
        auto* fields = static_cast<FormData_pg_statistic*>(static_cast<void*>(GETSTRUCT(made)));
        fields->starelid = parent;
        fields->staattnum = column_in(parent, first, fields->staattnum);
        fields->stainherit = true;
        CatalogTupleInsert(catalog, made);
    };
    for_each_row(StatisticRelationId, StatisticRelidAttnumInhIndexId,
                 {{Anum_pg_statistic_starelid, first}}, copy);
    table_close(catalog, RowExclusiveLock);
    CommandCounterIncrement();
}

}  // namespace ulid
