#include "pg/partitions/self_references.hpp"

#include "pg/partitions/foreign_keys.hpp"
#include "pg/partitions/statements.hpp"

namespace ulid {
namespace {

struct SelfReference {
    const char* name;
    const char* definition;
    const char* comment;
    List* columns;           // the names of the referring ones
    const char* key_column;  // the one of them that refers to the partition key
};

// Nothing, unless the referring column's values are of the key's own kind. The server then decides.
std::optional<SelfReference> describe(Relation parent, const FormData_pg_constraint& key) {
    int count = 0;
    std::array<AttrNumber, INDEX_MAX_KEYS> referring{};
    std::array<AttrNumber, INDEX_MAX_KEYS> referenced{};
    HeapTuple row = SearchSysCache1(CONSTROID, ObjectIdGetDatum(key.oid));
    read_foreign_key(row, &count, referring.data(), referenced.data());
    ReleaseSysCache(row);

    const PartitionKeyData* partition_key = RelationGetPartitionKey(parent);
    SelfReference found{
        pstrdup(NameStr(key.conname)),
        TextDatumGetCString(DirectFunctionCall1(pg_get_constraintdef, ObjectIdGetDatum(key.oid))),
        GetComment(key.oid, ConstraintRelationId, 0), NIL, nullptr};
    for (int i = 0; i < count; ++i) {
        char* name = get_attname(parent->rd_id, referring[i], false);
        found.columns = lappend(found.columns, name);
        if (referenced[i] == partition_key->partattrs[0] &&
            IsBinaryCoercible(get_atttype(parent->rd_id, referring[i]),
                              partition_key->partopcintype[0])) {
            found.key_column = name;
        }
    }
    if (found.key_column == nullptr) return std::nullopt;
    return found;
}

void add_again(Oid parent, const SelfReference& key) {
    run_without_validation(psprintf("ALTER TABLE %s ADD CONSTRAINT %s %s", qualified_name(parent),
                                    quote_identifier(key.name), key.definition));
    const Oid added = get_relation_constraint_oid(parent, key.name, false);
    CreateComments(added, ConstraintRelationId, 0, key.comment);
    // The definition names the table, and a trigger may have given that name to another.
    for_each_foreign_key([&](const FormData_pg_constraint& found) {
        if (found.oid != added || found.confrelid == parent) return;
        ereport(ERROR, errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
                errmsg("table \"%s\" was renamed while its partitions were removed",
                       display_name(parent)));
    });
}

// The key was valid, so only a reference into a range that has gone can now be dangling.
void prove(Oid parent, const SelfReference& key, Span<const KeySpan> gone) {
    const auto refers = [&](int /*span*/, TupleTableSlot* row) {
        for (const char* column : each<char>(key.columns)) {
            if (slot_attisnull(row, get_attnum(row->tts_tableOid, column))) return false;
        }
        return true;
    };
    const KeyProbe probe = with_open(parent, [&](Relation table) {
        return KeyProbe{table, key.key_column};
    });
    for (const Oid leaf : each_oid(gone.count > 0 ? leaves_of(parent) : NIL)) {
        if (probe.occupied(leaf, gone, refers) == nullptr) continue;
        ereport(ERROR, errcode(ERRCODE_FOREIGN_KEY_VIOLATION),
                errmsg("removing partitions of \"%s\" violates foreign key constraint \"%s\"",
                       display_name(parent), key.name),
                errdetail("A row in \"%s\" refers to a row that has expired.", display_name(leaf)),
                errhint("Delete such rows, or set their references to null."));
    }
}

}  // namespace

void without_self_references(Oid parent, const List* removed, Callback<void()> remove) {
    List* keys = NIL;
    for_each_foreign_key([&](const FormData_pg_constraint& key) {
        if (!is_self_reference(key, parent) || !key.convalidated) return;
        const auto found = with_open(parent, [&](Relation table) { return describe(table, key); });
        if (found) keys = lappend(keys, boxed(*found));
    });
    for (const SelfReference* key : each<SelfReference>(keys)) drop_constraint(parent, key->name);
    remove();
    if (keys == NIL || !exists(parent)) return;

    for (const SelfReference* key : each<SelfReference>(keys)) add_again(parent, *key);
    auto* spans = allocate<KeySpan>(list_length(removed));
    std::size_t count = 0;
    const List* remaining = children_of(parent);
    for (const ExistingPartition* partition : each<ExistingPartition>(removed)) {
        if (!list_member_oid(remaining, partition->table)) spans[count++] = partition->keys;
    }
    for (const SelfReference* key : each<SelfReference>(keys)) prove(parent, *key, {spans, count});
}

}  // namespace ulid
