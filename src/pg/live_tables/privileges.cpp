// Privileges on the table and its columns. GRANT could not repeat another role's grants as that
// role, so the lists are copied as they are. That also replaces what default privileges have added.
#include "pg/live_tables/carried.hpp"
#include "pg/partitions/statements.hpp"
#include "pg/server/sql_function.hpp"

namespace ulid {
namespace {

struct Roles {
    int count;
    Oid* oids;
};

Roles roles_in(const Acl* list) {
    Roles roles{};
    roles.count = aclmembers(list, &roles.oids);
    return roles;
}

// Stores the list for a table, or for one of its columns, and returns the one that was there. Null
// stands for the default. The steps are those of ExecGrant_Relation().
Acl* exchange_list(Oid table, AttrNumber column, Acl* list) {
    const bool is_whole = column == 0;
    Relation catalog =
        table_open(is_whole ? RelationRelationId : AttributeRelationId, RowExclusiveLock);
    HeapTuple row = is_whole ? SearchSysCacheCopy1(RELOID, ObjectIdGetDatum(table))
                             : SearchSysCacheCopyAttNum(table, column);
    if (row == nullptr) no_such_table(table);
    int place = is_whole ? Anum_pg_class_relacl : Anum_pg_attribute_attacl;
    Pointer stored = varlena_in(row, static_cast<AttrNumber>(place), RelationGetDescr(catalog));
    Acl* old = stored != nullptr ? DatumGetAclPCopy(PointerGetDatum(stored)) : nullptr;
    if (old != nullptr || list != nullptr) {
        Datum value = PointerGetDatum(list);
        bool null = list == nullptr;
        HeapTuple changed =
            heap_modify_tuple_by_cols(row, RelationGetDescr(catalog), 1, &place, &value, &null);
        CatalogTupleUpdate(catalog, &changed->t_self, changed);
        const Roles before = roles_in(old);
        const Roles after = roles_in(list);
        updateAclDependencies(RelationRelationId, table, column, class_of(table).relowner,
                              before.count, before.oids, after.count, after.oids);
        CommandCounterIncrement();
    }
    table_close(catalog, RowExclusiveLock);
    return old;
}

}  // namespace

// Both tables have the same owner by now.
void move_privileges(Oid first, Oid parent) {
    exchange_list(parent, 0, exchange_list(first, 0, nullptr));
    for (AttrNumber column = FirstLowInvalidHeapAttributeNumber + 1;
         column <= class_of(first).relnatts; ++column) {
        if (!attribute_row(first, column)) continue;
        exchange_list(parent, column_in(parent, first, column),
                      exchange_list(first, column, nullptr));
    }
}

}  // namespace ulid
