// Partitions are read from the catalogs alone, so that those which get pruned are never locked.
#include "pg/planner/table_facts.hpp"

#include "pg/planner/type_facts.hpp"
#include "pg/server/nodes.hpp"

namespace ulid {
namespace {

const oidvector& oids_in(HeapTuple row, AttrNumber column, TupleDesc columns) {
    bool null = false;
    return *pointer_in<oidvector>(heap_getattr(row, column, columns, &null));
}

bool is_id(Oid table, AttrNumber column) {
    return column > 0 && facts_of_type(get_atttype(table, column)).is_ours();
}

// A column of one table, by its number in another.
AttrNumber column_in(Oid other, Oid table, AttrNumber column) {
    const char* name = get_attname(table, column, true);
    return name != nullptr ? get_attnum(other, name) : AttrNumber{InvalidAttrNumber};
}

// Leaves out what keeps a time as it is. With under three digits, it would be rounded.
Node* without_harmless_coercions(Node* node) {
    for (;;) {
        node = without_relabeling(node);
        const FuncExpr* rounding = NODE_AS(FuncExpr, node);
        int32 digits = -1;
        if (const CoerceToDomain* domain = NODE_AS(CoerceToDomain, node)) {
            node = as_node(domain->arg);
        } else if (rounding != nullptr && rounding->funcid == F_TIMESTAMPTZ_TIMESTAMPTZ_INT4 &&
                   exprIsLengthCoercion(node, &digits) && digits >= 3) {
            node = argument(rounding->args, 0);
        } else {
            return node;
        }
    }
}

bool is_stored_generated(Oid table, AttrNumber column) {
    HeapTuple row = SearchSysCache2(ATTNUM, ObjectIdGetDatum(table), Int16GetDatum(column));
    if (row == nullptr) return false;
    const char kind = fields_of<FormData_pg_attribute>(row).attgenerated;
    ReleaseSysCache(row);
    return kind == ATTRIBUTE_GENERATED_STORED;
}

// Numbered as in `parent`.
decltype(TableFacts::times) time_columns(Oid table, Oid parent) {
    decltype(TableFacts::times) found;
    for_each_row(AttrDefaultRelationId, AttrDefaultIndexId, {{Anum_pg_attrdef_adrelid, table}},
                 [&](HeapTuple row, TupleDesc columns) {
                     const AttrNumber column = fields_of<FormData_pg_attrdef>(row).adnum;
                     if (!is_stored_generated(table, column)) return;
                     Node* time =
                         without_harmless_coercions(tree_in(row, Anum_pg_attrdef_adbin, columns));
                     if (const Var* id = id_under_cast(time)) {
                         found.add({column_in(parent, table, column),
                                    column_in(parent, table, id->varattno)});
                     }
                 });
    return found;
}

void note_indexes(TableFacts& facts, Oid table, Oid parent) {
    const auto keep = [&](AttrNumber column) {
        const AttrNumber number = column_in(parent, table, column);
        if (number > 0) facts.kept_as_uuid[number] = true;
    };
    for_each_row(IndexRelationId, IndexIndrelidIndexId, {{Anum_pg_index_indrelid, table}},
                 [&](HeapTuple row, TupleDesc columns) {
                     any_node(tree_in(row, Anum_pg_index_indpred, columns), [&](Node* node) {
                         if (const Var* column = NODE_AS(Var, node)) keep(column->varattno);
                         return false;
                     });
                     const oidvector& classes = oids_in(row, Anum_pg_index_indclass, columns);
                     for (int i = 0; i < classes.dim1; ++i) {
                         if (get_opclass_family(classes.values[i]) == btree_family(UUIDOID))
                             keep(fields_of<FormData_pg_index>(row).indkey.values[i]);
                     }
                 });
}

// By an expression of an id, or by an id with uuid's operators.
bool is_oddly_partitioned(Oid table) {
    bool odd = false;
    for_each_row(
        PartitionedRelationId, PartitionedRelidIndexId,
        {{Anum_pg_partitioned_table_partrelid, table}}, [&](HeapTuple row, TupleDesc columns) {
            odd = any_node(tree_in(row, Anum_pg_partitioned_table_partexprs, columns),
                           [](Node* node) {
                               return IsA(node, Var) && facts_of_type(exprType(node)).is_ours();
                           });
            const oidvector& classes = oids_in(row, Anum_pg_partitioned_table_partclass, columns);
            for (int i = 0; i < classes.dim1; ++i) {
                odd = odd ||
                      (is_id(table,
                             fields_of<FormData_pg_partitioned_table>(row).partattrs.values[i]) &&
                       get_opclass_input_type(classes.values[i]) == UUIDOID);
            }
        });
    return odd;
}

TableFacts read_table(Oid table) {
    TableFacts facts{};
    Relation relation = table_open(table, NoLock);
    for (int i = 0; i < RelationGetNumberOfAttributes(relation); ++i) {
        const FormData_pg_attribute* column = TupleDescAttr(RelationGetDescr(relation), i);
        if (facts_of_type(column->atttypid).is_ours()) facts.ids.add(column->attnum);
    }
    facts.has_checks = relation->rd_rel->relchecks > 0;
    facts.keeps_conditions = relation->rd_rel->relkind == RELKIND_FOREIGN_TABLE;
    table_close(relation, NoLock);
    if (facts.ids.empty()) return facts;
    facts.times = time_columns(table, table);
    note_indexes(facts, table, table);
    return facts;
}

// A partition or a child may have a generation expression of its own.
TableFacts read_family(Oid parent, const List* members) {
    TableFacts facts = facts_of_table(parent);
    for (const Oid member : each_oid(members)) {
        const char kind = get_rel_relkind(member);
        if (kind == '\0') continue;
        facts.keeps_conditions =
            facts.keeps_conditions || kind == RELKIND_FOREIGN_TABLE ||
            (kind == RELKIND_PARTITIONED_TABLE && is_oddly_partitioned(member));
        note_indexes(facts, member, parent);
        if (facts.times.empty()) continue;
        const auto own = time_columns(member, parent);
        for (const TimeColumn column : std::exchange(facts.times, {})) {
            if (std::find(own.begin(), own.end(), column) != own.end()) facts.times.add(column);
        }
    }
    return facts;
}

struct TableEntry {
    Oid table;
    TableFacts facts;
};

struct FamilyEntry {
    Oid parent;
    TableFacts facts;
    List* members;
    bool is_current;
};

HTAB* tables = nullptr;
const TableEntry* latest = nullptr;  // both hooks ask for the same table
List* families = NIL;
std::uint64_t changes = 0;

void forget(Datum /*unused*/, Oid table) {
    ++changes;
    latest = nullptr;
    for (FamilyEntry* family : each<FamilyEntry>(families)) {
        if (family->is_current && (!OidIsValid(table) || list_member_oid(family->members, table)))
            family->is_current = false;
    }
    if (OidIsValid(table)) {
        hash_search(tables, &table, HASH_REMOVE, nullptr);
        return;
    }
    HASH_SEQ_STATUS scan;
    hash_seq_init(&scan, tables);
    while (void* entry = hash_seq_search(&scan)) hash_search(tables, entry, HASH_REMOVE, nullptr);
}

const TableEntry* cached(Oid table) {
    if (latest != nullptr && latest->table == table) return latest;
    if (tables == nullptr) {
        HASHCTL options{};
        options.keysize = sizeof(Oid);
        options.entrysize = sizeof(TableEntry);
        tables = hash_create("ulid tables", 16, &options, HASH_ELEM | HASH_BLOBS);
        CacheRegisterRelcacheCallback(forget, 0);
    }
    latest = static_cast<TableEntry*>(hash_search(tables, &table, HASH_FIND, nullptr));
    return latest;
}

FamilyEntry& entry_of_family(Oid parent) {
    for (FamilyEntry* family : each<FamilyEntry>(families)) {
        if (family->parent == parent) return *family;
    }
    MemoryContext caller = MemoryContextSwitchTo(TopMemoryContext);
    FamilyEntry* family = boxed(FamilyEntry{parent, {}, NIL, false});
    families = lappend(families, family);
    MemoryContextSwitchTo(caller);
    return *family;
}

void refresh(FamilyEntry& family) {
    AcceptInvalidationMessages();
    if (family.is_current) return;
    const std::uint64_t changes_before = changes;
    const List* members = find_all_inheritors(family.parent, NoLock, nullptr);
    family.facts = read_family(family.parent, members);
    MemoryContext caller = MemoryContextSwitchTo(TopMemoryContext);
    list_free(std::exchange(family.members, list_copy(members)));
    MemoryContextSwitchTo(caller);
    family.is_current = changes == changes_before;
}

}  // namespace

Var* id_under_cast(Node* node) {
    const FuncExpr* cast = NODE_AS(FuncExpr, node);
    if (cast == nullptr || cast->funcid < FirstNormalObjectId || list_length(cast->args) != 1)
        return nullptr;
    Node* operand = without_relabeling(argument(cast->args, 0));
    Var* id = NODE_AS(Var, operand);
    return id != nullptr && facts_of_type(id->vartype).to_time == cast->funcid ? id : nullptr;
}

bool has_id_columns(Oid table) {
    if (table < FirstNormalObjectId) return false;
    const TableEntry* entry = cached(table);
    return entry != nullptr ? !entry->facts.ids.empty() : !facts_of_table(table).ids.empty();
}

TableFacts facts_of_table(Oid table) {
    if (const TableEntry* entry = cached(table)) return entry->facts;
    const std::uint64_t changes_before = changes;
    const TableFacts facts = read_table(table);
    if (changes == changes_before) {
        static_cast<TableEntry*>(hash_search(tables, &table, HASH_ENTER, nullptr))->facts = facts;
    }
    return facts;
}

TableFacts facts_of_family(PlannerInfo* root, Oid table) {
    FamilyEntry& family = entry_of_family(table);
    refresh(family);
    if (!family.facts.times.empty()) {
        root->glob->relationOids = list_concat(root->glob->relationOids, family.members);
    }
    return family.facts;
}

void confirm_family(PlannerInfo* root, Oid table) {
    if (!list_member_oid(root->glob->relationOids, table)) return;
    FamilyEntry& family = entry_of_family(table);
    const auto before = family.facts.times;
    refresh(family);
    for (const TimeColumn column : before) {
        const auto& now = family.facts.times;
        if (std::find(now.begin(), now.end(), column) != now.end()) continue;
        ereport(ERROR, errcode(ERRCODE_T_R_SERIALIZATION_FAILURE),
                errmsg("a generated column under \"%s\" was altered while the query was planned",
                       display_name(table)),
                errhint("Run the query again."));
    }
}

}  // namespace ulid
