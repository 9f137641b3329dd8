#include "pg/partitions/removal.hpp"

#include "pg/partitions/self_references.hpp"
#include "pg/statements/foreign_keys.hpp"
#include "pg/statements/privileges.hpp"

namespace ulid {
namespace {

// The table's bounds, or an empty text if it is no partition of this parent.
const char* bounds_under(Oid parent, Oid table) {
    if (!get_rel_relispartition(table) || get_partition_parent(table, true) != parent) return "";
    bool null = false;
    HeapTuple row = SearchSysCacheCopy1(RELOID, ObjectIdGetDatum(table));
    const Datum bounds = SysCacheGetAttr(RELOID, row, Anum_pg_class_relpartbound, &null);
    return null ? "" : TextDatumGetCString(bounds);
}

// They would keep those tables' partitions from expiring.
void drop_keys_to_partitions(Oid detached) {
    List* keys = NIL;
    for_each_foreign_key([&](const FormData_pg_constraint& key) {
        if (key.conrelid == detached && refers_to_partitions(key))
            keys = lappend_oid(keys, key.oid);
    });
    for (const Oid key : each_oid(keys)) {
        if (const char* name = get_constraint_name(key)) drop_constraint(detached, name);
    }
}

// The server's own errors know nothing of what the user has asked for.
void add_remedy(void* /*unused*/) {
    if (geterrcode() == ERRCODE_FOREIGN_KEY_VIOLATION)
        errhint(
            "Expire the referring rows first, or this table's own with id_expire, which takes the "
            "ON DELETE actions.");
    if (geterrcode() == ERRCODE_INSUFFICIENT_PRIVILEGE)
        errhint(
            "The table's owner must be able to read all rows that could refer to it. id_expire has "
            "no such need.");
}

// Detaching locks the far end of every foreign key. So a drop leaves it out unless one points at
// the parent, for which the server must check that no row points into the partition.
void remove(Oid parent, Oid partition, bool detach_only, bool is_referenced) {
    if (detach_only || is_referenced) {
        ErrorContextCallback remedy{error_context_stack, add_remedy, nullptr};
        error_context_stack = &remedy;
        detach_partition(parent, partition);
        error_context_stack = remedy.previous;
        if (!exists(partition) || get_rel_relispartition(partition)) return;
    }
    if (detach_only) {
        drop_keys_to_partitions(partition);
        return stop_forcing(wrongly_forced(partition));
    }
    const bool is_foreign = get_rel_relkind(partition) == RELKIND_FOREIGN_TABLE;
    run(psprintf("DROP %s %s", is_foreign ? "FOREIGN TABLE" : "TABLE", qualified_name(partition)));
}

}  // namespace

// The parent's list of partitions is not read again: that would take quadratic time.
List* remove_partitions(Parent parent, const List* partitions, bool detach_only) {
    List* bounds = NIL;
    for (const ExistingPartition* partition : each<ExistingPartition>(partitions))
        bounds = lappend(bounds, pstrdup(bounds_under(parent.table, partition->table)));
    List* removed = NIL;
    List* names = NIL;
    without_self_references(parent, partitions, [&] {
        bool is_referenced = false;
        for_each_foreign_key(
            [&](const auto& key) { is_referenced |= key.confrelid == parent.table; });
        for (int i = 0; i < list_length(partitions); ++i) {
            const Oid table = item_at<ExistingPartition>(partitions, i)->table;
            if (std::strcmp(bounds_under(parent.table, table), item_at<char>(bounds, i)) != 0)
                continue;
            removed = lappend_oid(removed, table);
            names = lappend(names, pstrdup(sql_name(table)));
            remove(parent.table, table, detach_only, is_referenced);
        }
    });
    return detach_only ? names_of_remaining(removed) : names;
}

}  // namespace ulid
