#include "pg/planner/table_facts.hpp"

#include "pg/planner/type_facts.hpp"
#include "pg/server/nodes.hpp"

namespace ulid {
namespace {

const oidvector& oids_in(HeapTuple row, AttrNumber column, TupleDesc columns) {
    bool null = false;
    return *pointer_in<oidvector>(heap_getattr(row, column, columns, &null));
}

template <class Columns>
auto* numbered(Columns& columns, AttrNumber number) {
    const auto found = std::find_if(columns.begin(), columns.end(),
                                    [&](const auto& column) { return column.number == number; });
    return found != columns.end() ? found : nullptr;
}

void keep_as_uuid(TableFacts& facts, AttrNumber column) {
    if (column > 0) facts.kept_as_uuid[column] = true;
}

void keep_columns_as_uuid(TableFacts& facts, Node* expression) {
    any_node(expression, [&](Node* node) {
        if (const Var* column = NODE_AS(Var, node)) keep_as_uuid(facts, column->varattno);
        return false;
    });
}

void read_time_columns(TableFacts& facts, Oid table) {
    for_each_generated_column(table, [&](const FormData_pg_attribute& column, Node* expression) {
        const Unrounded time = without_rounding(expression);
        const FuncExpr* call = as_call_of_one(time.value);
        const Var* id =
            call != nullptr ? NODE_AS(Var, without_relabeling(argument(call->args, 0))) : nullptr;
        // The server has replaced a virtual column with its expression before we see the query.
        if (column.attgenerated != ATTRIBUTE_GENERATED_STORED || id == nullptr || time.casts > 1 ||
            call->funcresulttype != TIMESTAMPTZOID || facts.id(id->varattno) == nullptr) {
            return;
        }
        facts.times.add(
            {column.attnum, id->varattno, call->funcid, time.digits, column.attnotnull});
    });
}

void read_checks(TableFacts& facts, Oid table) {
    const auto note_compared = [&](Node* node) {
        const OpExpr* op = as_comparison(node);
        for (Node* side : each<Node>(op != nullptr ? op->args : NIL)) {
            const Var* column = NODE_AS(Var, without_relabeling(side));
            IdColumn* id = column != nullptr ? numbered(facts.ids, column->varattno) : nullptr;
            if (id != nullptr) id->is_checked = true;
        }
        return false;
    };
    for_each_row(ConstraintRelationId, ConstraintRelidTypidNameIndexId,
                 {{Anum_pg_constraint_conrelid, table}}, [&](HeapTuple row, TupleDesc columns) {
                     any_node(tree_in(row, Anum_pg_constraint_conbin, columns), note_compared);
                 });
}

void read_indexes(TableFacts& facts, Oid table) {
    for_each_row(IndexRelationId, IndexIndrelidIndexId, {{Anum_pg_index_indrelid, table}},
                 [&](HeapTuple row, TupleDesc columns) {
                     keep_columns_as_uuid(facts, tree_in(row, Anum_pg_index_indpred, columns));
                     const oidvector& classes = oids_in(row, Anum_pg_index_indclass, columns);
                     for (int i = 0; i < classes.dim1; ++i) {
                         if (get_opclass_family(classes.values[i]) != btree_family(UUIDOID))
                             continue;
                         keep_as_uuid(facts, fields_of<FormData_pg_index>(row).indkey.values[i]);
                     }
                 });
}

void read_partition_key(TableFacts& facts, Oid table) {
    const auto read = [&](HeapTuple row, TupleDesc columns) {
        const auto& key = fields_of<FormData_pg_partitioned_table>(row);
        const bool is_range = key.partstrat == PARTITION_STRATEGY_RANGE;
        facts.has_default_partition = OidIsValid(key.partdefid);
        facts.has_default_under_several_columns =
            facts.has_default_partition && is_range && key.partnatts > 1;
        keep_columns_as_uuid(facts, tree_in(row, Anum_pg_partitioned_table_partexprs, columns));
        const oidvector& classes = oids_in(row, Anum_pg_partitioned_table_partclass, columns);
        for (int i = 0; i < key.partnatts; ++i) {
            const AttrNumber column = key.partattrs.values[i];
            if (get_opclass_input_type(classes.values[i]) == UUIDOID) keep_as_uuid(facts, column);
            IdColumn* id = numbered(facts.ids, column);
            if (id == nullptr || key.partstrat == PARTITION_STRATEGY_HASH) continue;
            (is_range && i == key.partnatts - 1 ? id->ends_range_key : id->is_in_other_key) = true;
        }
    };
    for_each_row(PartitionedRelationId, PartitionedRelidIndexId,
                 {{Anum_pg_partitioned_table_partrelid, table}}, read);
}

// A column of one table, by its number in another.
AttrNumber column_in(Oid other, Oid table, AttrNumber column) {
    const char* name = get_attname(table, column, true);
    return name != nullptr ? get_attnum(other, name) : AttrNumber{InvalidAttrNumber};
}

}  // namespace

const IdColumn* TableFacts::id(AttrNumber number) const { return numbered(ids, number); }
const TimeColumn* TableFacts::time(AttrNumber number) const { return numbered(times, number); }

TableFacts read_facts(Oid table) {
    TableFacts facts{};
    const auto row = class_row(table);
    if (!row) return facts;
    facts.has_foreign_table = row->relkind == RELKIND_FOREIGN_TABLE;
    bool has_generated = false;
    bool has_ours = false;
    for_each_row(AttributeRelationId, AttributeRelidNumIndexId,
                 {{Anum_pg_attribute_attrelid, table}}, [&](HeapTuple tuple, TupleDesc) {
                     const auto& column = fields_of<FormData_pg_attribute>(tuple);
                     const TypeFacts type = facts_of_type(column.atttypid);
                     has_generated = has_generated || column.attgenerated != '\0';
                     has_ours = has_ours || type.is_ours();
                     if (!type.is_id()) return;
                     const bool is_typed = type.is_ours() && type.kind == IdKind::kUuidv7;
                     facts.ids.add({column.attnum,
                                    is_typed ? UuidVersions::kSevenOrNone : UuidVersions::kAny,
                                    false, false, false});
                 });
    if (facts.ids.empty()) return facts;
    for (IdColumn& id : facts.ids) {
        if (row->relchecks == 0 && !has_generated) break;
        id.versions = proven_versions(table, id.number, id.versions);
    }
    // A foreign table's generated column holds whatever the other server sends.
    if (has_generated && !facts.has_foreign_table) read_time_columns(facts, table);
    if (row->relchecks > 0) read_checks(facts, table);
    if (has_ours) read_indexes(facts, table);
    if (row->relkind == RELKIND_PARTITIONED_TABLE) read_partition_key(facts, table);
    return facts;
}

void add_child(TableFacts& facts, Oid parent, const TableFacts& of_child, Oid child) {
    facts.has_foreign_table |= of_child.has_foreign_table;
    facts.has_default_partition |= of_child.has_default_partition;
    facts.has_default_under_several_columns |= of_child.has_default_under_several_columns;
    for (IdColumn& id : facts.ids) {
        const IdColumn* theirs = of_child.id(column_in(child, parent, id.number));
        if (theirs == nullptr) {
            // The child has just been dropped, or has more ids than its list has room for.
            id = {id.number, UuidVersions::kAny, false, false, true};
            continue;
        }
        id.versions = std::min(id.versions, theirs->versions);
        id.ends_range_key |= theirs->ends_range_key;
        id.is_in_other_key |= theirs->is_in_other_key;
        if (of_child.kept_as_uuid[theirs->number]) facts.kept_as_uuid[id.number] = true;
    }
    for (TimeColumn time : std::exchange(facts.times, {})) {
        const TimeColumn* theirs = of_child.time(column_in(child, parent, time.number));
        if (theirs != nullptr && theirs->id == column_in(child, parent, time.id) &&
            theirs->function == time.function && theirs->digits == time.digits) {
            time.is_not_null &= theirs->is_not_null;
            facts.times.add(time);
        }
    }
}

}  // namespace ulid
