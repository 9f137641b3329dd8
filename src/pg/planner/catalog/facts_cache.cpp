#include "pg/planner/catalog/facts_cache.hpp"

#include "pg/planner/catalog/type_facts.hpp"
#include "pg/server/lists.hpp"

namespace ulid {
namespace {

struct Entry {
    Oid table;
    std::uint64_t serial;  // tells this entry from a later one for the same table
    Oid parent;            // whose tree facts were made from this entry
    std::optional<IdTypes> types;
    TableFacts* own;  // these two are null until they are needed
    TableFacts* tree;
};

HTAB* entries = nullptr;
MemoryContext memory = nullptr;

Entry* find(Oid table) {
    return static_cast<Entry*>(hash_search(entries, &table, HASH_FIND, nullptr));
}

void remove(Entry* entry) {
    latest_table = {};
    for (TableFacts* facts : {entry->own, entry->tree}) {
        if (facts == nullptr) continue;
        list_free(facts->members);
        list_free(facts->recent_changes);
        pfree(facts);
    }
    hash_search(entries, &entry->table, HASH_REMOVE, nullptr);
}

// A change to a table outdates the trees above it, and no others. Dropping it is a change too.
void forget(Oid table) {
    while (Entry* entry = find(table)) {
        table = entry->parent;
        remove(entry);
    }
}

void on_invalidation(Datum /*unused*/, Oid table) {
    if (OidIsValid(table)) return forget(table);
    HASH_SEQ_STATUS scan;
    hash_seq_init(&scan, entries);
    while (auto* entry = static_cast<Entry*>(hash_seq_search(&scan))) remove(entry);
}

Entry* find_or_add(Oid table) {
    if (entries == nullptr) {
        memory = AllocSetContextCreate(CacheMemoryContext, "ulid tables", ALLOCSET_DEFAULT_SIZES);
        HASHCTL options{};
        options.keysize = sizeof(Oid);
        options.entrysize = sizeof(Entry);
        options.hcxt = memory;
        entries = hash_create("ulid tables", 16, &options, HASH_ELEM | HASH_BLOBS | HASH_CONTEXT);
        CacheRegisterRelcacheCallback(on_invalidation, 0);
    }
    static std::uint64_t serial = 0;
    bool found = false;
    auto* entry = static_cast<Entry*>(hash_search(entries, &table, HASH_ENTER, &found));
    if (!found) *entry = {table, ++serial, InvalidOid, std::nullopt, nullptr, nullptr};
    return entry;
}

// Any access to the catalogs can take in an invalidation. So the entry is made before they are
// read, and what was read is kept only if that entry is still there afterwards.
template <class Read, class Keep>
auto read_and_keep(Oid table, Read read, Keep keep) {
    const std::uint64_t serial = find_or_add(table)->serial;
    const auto value = read();
    if (Entry* entry = find(table); entry != nullptr && entry->serial == serial) {
        MemoryContext caller = MemoryContextSwitchTo(memory);
        keep(*entry, value);
        MemoryContextSwitchTo(caller);
    }
    return value;
}

IdTypes read_id_types(Relation table) {
    IdTypes found = IdTypes::kNone;
    for (int i = 0; i < RelationGetNumberOfAttributes(table); ++i) {
        const TypeFacts type = facts_of_type(TupleDescAttr(RelationGetDescr(table), i)->atttypid);
        if (type.is_ours()) return IdTypes::kOurs;
        if (type.is_id()) found = IdTypes::kUuidOnly;
    }
    return found;
}

// With inheritance, a child can have two parents. The facts of only one of them are then kept.
void link_to_parent(Oid child, Oid parent) {
    const Oid other = find_or_add(child)->parent;
    if (other != parent) forget(other);
    find_or_add(child)->parent = parent;
}

TableFacts copy_of(TableFacts facts) {
    facts.members = list_copy(facts.members);
    facts.recent_changes = list_copy(facts.recent_changes);
    return facts;
}

TableFacts cached(Oid table, TableFacts* Entry::*kind, TableFacts (*read)(Oid)) {
    if (const TableFacts* facts = find_or_add(table)->*kind) return copy_of(*facts);
    return read_and_keep(
        table, [&] { return read(table); },
        [&](Entry& entry, const TableFacts& facts) { entry.*kind = boxed(copy_of(facts)); });
}

TableFacts read_tree(Oid parent) {
    check_stack_depth();
    TableFacts tree = facts_of_table(parent);
    for (const Oid child : each_oid(children_of(parent))) {
        link_to_parent(child, parent);
        const auto row = class_row(child);
        if (!row) {
            forget(child);
            continue;
        }
        const bool is_parent = row->relhassubclass || row->relkind == RELKIND_PARTITIONED_TABLE;
        add_child(tree, parent,
                  is_parent ? cached(child, &Entry::tree, read_tree) : facts_of_table(child),
                  child);
    }
    return tree;
}

}  // namespace

IdTypes look_up_id_types(Oid table) {
    if (table < FirstNormalObjectId) return IdTypes::kNone;
    if (const auto types = find_or_add(table)->types) {
        latest_table = {table, *types};
        return *types;
    }
    return read_and_keep(
        table, [&] { return with_open(table, read_id_types); },
        [](Entry& entry, IdTypes types) { entry.types = types; });
}

TableFacts facts_of_table(Oid table) { return cached(table, &Entry::own, read_facts); }

// The members are not locked, so no lock has brought their invalidations in.
TableFacts facts_of_tree(Oid parent) {
    AcceptInvalidationMessages();
    return cached(parent, &Entry::tree, read_tree);
}

}  // namespace ulid
