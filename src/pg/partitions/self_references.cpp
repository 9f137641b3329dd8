#include "pg/partitions/self_references.hpp"

#include "pg/server/nodes.hpp"
#include "pg/statements/foreign_keys.hpp"

namespace ulid {
namespace {

struct SelfReference {
    const SavedForeignKey* saved;
    List* columns;     // the names of the referring ones
    KeyColumn to_key;  // the one of them that refers to the partition key
};

// to_key has no name unless that column's values are of the key's kind. The server then decides.
SelfReference describe(Parent parent, const FormData_pg_constraint& key) {
    SelfReference found{save(key), NIL, key_of(parent)};
    const char* key_name = std::exchange(found.to_key.name, nullptr);
    HeapTuple row = SearchSysCacheCopy1(CONSTROID, ObjectIdGetDatum(key.oid));
    bool null = false;
    const auto from =
        elements_of(SysCacheGetAttr(CONSTROID, row, Anum_pg_constraint_conkey, &null));
    const auto to = elements_of(SysCacheGetAttr(CONSTROID, row, Anum_pg_constraint_confkey, &null));
    for (std::size_t i = 0; i < from.count && key_name != nullptr; ++i) {
        const AttrNumber column = DatumGetInt16(from.items[i]);
        char* name = get_attname(parent.table, column, false);
        found.columns = lappend(found.columns, name);
        if (DatumGetInt16(to.items[i]) == get_attnum(parent.table, key_name) &&
            IsBinaryCoercible(get_atttype(parent.table, column), found.to_key.type)) {
            found.to_key.name = name;
        }
    }
    return found;
}

// The key was valid, so only a reference into a range that has gone can now be dangling.
void prove(Oid parent, const SelfReference& key, Span<const KeySpan> gone) {
    const auto refers = [&](TupleTableSlot* row) {
        for (const char* column : each<char>(key.columns)) {
            if (!value_in(row, column)) return false;
        }
        return true;
    };
    for (const Oid leaf : each_oid(leaves_of(parent))) {
        if (occupied_spans(key.to_key, leaf, gone, refers) == nullptr) continue;
        ereport(ERROR, errcode(ERRCODE_FOREIGN_KEY_VIOLATION),
                errmsg("removing partitions of \"%s\" violates foreign key constraint \"%s\"",
                       display_name(parent), NameStr(key.saved->row.conname)),
                errdetail("A row in \"%s\" refers to a row that has expired.", display_name(leaf)),
                errhint("Delete such rows or set their references to null, or expire the rows with "
                        "id_expire."));
    }
}

}  // namespace

void without_self_references(Parent parent, const List* removed, Callback<void()> remove) {
    const Oid table = parent.table;
    List* keys = NIL;
    for_each_foreign_key([&](const FormData_pg_constraint& key) {
        if (!is_self_reference(key, table) || !key.convalidated) return;
        const SelfReference found = describe(parent, key);
        if (found.to_key.name != nullptr) keys = lappend(keys, boxed(found));
    });
    for (const SelfReference* key : each<SelfReference>(keys))
        drop_constraint(table, NameStr(key->saved->row.conname));
    remove();
    if (keys == NIL || !exists(table)) return;

    for (const SelfReference* key : each<SelfReference>(keys)) add_again(*key->saved, table, table);
    auto* spans = allocate<KeySpan>(list_length(removed));
    std::size_t count = 0;
    const List* remaining = children_of(table);
    for (const ExistingPartition* partition : each<ExistingPartition>(removed)) {
        if (!list_member_oid(remaining, partition->table)) spans[count++] = partition->keys;
    }
    for (const SelfReference* key : each<SelfReference>(keys)) prove(table, *key, {spans, count});
}

}  // namespace ulid
