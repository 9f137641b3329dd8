#include "pg/statements/privileges.hpp"

#include "pg/statements/statements.hpp"

namespace ulid {
namespace {

// The column 0 stands for the whole table, and null for the default privileges.
HeapTuple row_with_privileges(Oid table, AttrNumber column) {
    HeapTuple row = column == 0 ? SearchSysCacheCopy1(RELOID, ObjectIdGetDatum(table))
                                : SearchSysCacheCopyAttNum(table, column);
    if (row == nullptr) no_such_table(table);
    return row;
}

const Acl* privileges_on(Oid table, AttrNumber column) {
    bool null = false;
    HeapTuple row = row_with_privileges(table, column);
    const Datum stored = column == 0
                             ? SysCacheGetAttr(RELOID, row, Anum_pg_class_relacl, &null)
                             : SysCacheGetAttr(ATTNUM, row, Anum_pg_attribute_attacl, &null);
    return null ? nullptr : DatumGetAclP(stored);
}

// The steps are those of ExecGrant_Relation().
void store_privileges(Oid table, AttrNumber column, const Acl* list) {
    const Acl* old = privileges_on(table, column);
    if (old == nullptr && list == nullptr) return;
    Relation catalog =
        table_open(column == 0 ? RelationRelationId : AttributeRelationId, RowExclusiveLock);
    int place = column == 0 ? Anum_pg_class_relacl : Anum_pg_attribute_attacl;
    Datum value = PointerGetDatum(list);
    bool null = list == nullptr;
    HeapTuple row = heap_modify_tuple_by_cols(row_with_privileges(table, column),
                                              RelationGetDescr(catalog), 1, &place, &value, &null);
    CatalogTupleUpdate(catalog, &row->t_self, row);
    table_close(catalog, RowExclusiveLock);
    Oid* before = nullptr;
    Oid* after = nullptr;
    const int count_before = aclmembers(old, &before);
    const int count_after = aclmembers(list, &after);
    updateAclDependencies(RelationRelationId, table, column, class_of(table).relowner, count_before,
                          before, count_after, after);
    CommandCounterIncrement();
}

}  // namespace

void limit_privileges(Oid partition, Oid parent) {
    const Acl* granted = privileges_on(partition, 0);
    if (granted == nullptr) return;
    const Oid owner = class_of(partition).relowner;
    const Oid parents_owner = class_of(parent).relowner;
    const Acl* allowed = privileges_on(parent, 0);
    if (allowed == nullptr) allowed = acldefault(OBJECT_TABLE, parents_owner);
    Acl* kept = make_empty_acl();
    for (int i = 0; i < ACL_NUM(granted); ++i) {
        AclItem item = ACL_DAT(granted)[i];
        if (item.ai_grantee != owner)
            item.ai_privs =
                aclmask(allowed, item.ai_grantee, parents_owner, item.ai_privs, ACLMASK_ALL);
        kept = aclupdate(kept, &item, ACL_MODECHG_ADD, owner, DROP_RESTRICT);
    }
    store_privileges(partition, 0, kept);
}

void swap_privileges(Oid table, Oid other) {
    const int count = class_of(table).relnatts;
    for (AttrNumber column = FirstLowInvalidHeapAttributeNumber + 1; column <= count; ++column) {
        if (column != 0 && !attribute_row(table, column)) continue;
        const AttrNumber theirs = column_in(other, table, column);
        const Acl* own = privileges_on(table, column);
        store_privileges(table, column, privileges_on(other, theirs));
        store_privileges(other, theirs, own);
    }
}

List* wrongly_forced(Oid top) {
    List* tables = NIL;
    for (const Oid table : each_oid(tree_of(top))) {
        const auto row = class_row(table);
        if (!row || !row->relforcerowsecurity || !has_privs_of_role(GetUserId(), row->relowner))
            continue;
        tables = lappend_oid(tables, table);
        for_each_row(PolicyRelationId, PolicyPolrelidPolnameIndexId,
                     {{Anum_pg_policy_polrelid, table}},
                     [&](HeapTuple, TupleDesc) { tables = list_delete_oid(tables, table); });
    }
    return tables;
}

void stop_forcing(const List* tables) {
    for (const Oid table : each_oid(tables)) {
        if (exists(table)) alter_table(table, "NO FORCE ROW LEVEL SECURITY");
    }
}

}  // namespace ulid
