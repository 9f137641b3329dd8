#include "pg/planner/catalog/table_facts.hpp"

#include "pg/planner/catalog/type_facts.hpp"
#include "pg/server/nodes.hpp"
#include "pg/types/v7_last.hpp"

namespace ulid {
namespace {

const oidvector& oids_in(HeapTuple row, AttrNumber column, TupleDesc columns) {
    return *reinterpret_cast<oidvector*>(varlena_in(row, column, columns));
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

// The transaction that has written the row, or the frozen one if every snapshot sees that.
TransactionId writer_of(HeapTuple row) {
    const TransactionId writer = HeapTupleHeaderGetXmin(row->t_data);
    const bool is_old =
        !TransactionIdIsNormal(writer) || GlobalVisCheckRemovableXid(nullptr, writer);
    return is_old ? FrozenTransactionId : writer;
}

void note_change(TableFacts& facts, HeapTuple row) {
    const TransactionId writer = writer_of(row);
    if (writer != FrozenTransactionId)
        facts.recent_changes = lappend_oid(facts.recent_changes, writer);
}

template <class Facts>
auto* key_use_in(Facts& facts, AttrNumber number) {
    auto* id = numbered(facts.ids, number);
    auto* tied = numbered(facts.tied, number);
    return id != nullptr ? &id->key : tied != nullptr ? &tied->key : nullptr;
}

void add_key_use(KeyUse& use, KeyUse more) {
    use.ends_range_key |= more.ends_range_key;
    use.is_in_other_key |= more.is_in_other_key;
    use.is_v7_last |= more.is_v7_last;
}

// Returns the numbers of the generated columns.
Bitmapset* read_columns(TableFacts& facts, Oid table) {
    Bitmapset* generated = nullptr;
    for_each_row(
        AttributeRelationId, AttributeRelidNumIndexId, {{Anum_pg_attribute_attrelid, table}},
        [&](HeapTuple row, TupleDesc) {
            const auto& column = fields_of<FormData_pg_attribute>(row);
            if (column.attgenerated != '\0') {
                generated = bms_add_member(generated, column.attnum);
                if (column.attnotnull) note_change(facts, row);
            }
            const TypeFacts type = facts_of_type(column.atttypid);
            if (!type.is_id()) return;
            const UuidVersions versions = type.is_ours() && type.kind == IdKind::kUuidv7
                                              ? UuidVersions::kSevenOrNone
                                              : UuidVersions::kAny;
            facts.ids.add({column.attnum,
                           type.is_ours(),
                           versions,
                           versions,
                           false,
                           {},
                           column.attnotnull ? std::optional{writer_of(row)} : std::nullopt});
        });
    return generated;
}

void read_time_columns(TableFacts& facts, Oid table) {
    for_each_generated_column(table, [&](const FormData_pg_attribute& column, Node* expression) {
        const Unrounded time = without_utc(expression);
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

void read_constraints(TableFacts& facts, Oid table, const Bitmapset* generated) {
    const auto note_compared = [&](Node* node) {
        const OpExpr* op = as_comparison(node);
        for (Node* side : each<Node>(op != nullptr ? op->args : NIL)) {
            const Var* column = NODE_AS(Var, without_relabeling(side));
            IdColumn* id = column != nullptr ? numbered(facts.ids, column->varattno) : nullptr;
            if (id != nullptr) id->is_checked = true;
        }
        return false;
    };
    const auto is_id_or_generated = [&](Node* node) {
        const Var* column = NODE_AS(Var, node);
        return column != nullptr && column->varattno > 0 &&
               (facts.id(column->varattno) != nullptr ||
                bms_is_member(column->varattno, generated));
    };
    const auto read = [&](HeapTuple row, TupleDesc columns) {
        Node* check = tree_in(row, Anum_pg_constraint_conbin, columns);
        any_node(check, note_compared);
        const AttrNumber not_null = column_of_not_null(row);
        if (any_node(check, is_id_or_generated) || bms_is_member(not_null, generated)) {
            note_change(facts, row);
        }
        // NOT NULL ... NOT VALID sets attnotnull too. A constraint that is not enforced is never
        // valid.
        const bool is_valid = fields_of<FormData_pg_constraint>(row).convalidated;
        if (TimeColumn* time = numbered(facts.times, not_null)) time->is_not_null = is_valid;
        if (IdColumn* id = numbered(facts.ids, not_null)) {
            id->not_null_since = is_valid ? std::optional{writer_of(row)} : std::nullopt;
        }
        // Nobody checks a foreign table's constraints.
        const auto tie = is_valid && !facts.has_foreign_table ? as_tie(table, check) : std::nullopt;
        if (tie && facts.tie(tie->time) == nullptr) facts.tied.add({tie->time, *tie, {}});
    };
    for_each_row(ConstraintRelationId, ConstraintRelidTypidNameIndexId,
                 {{Anum_pg_constraint_conrelid, table}}, read);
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
            KeyUse* use = key_use_in(facts, column);
            if (use == nullptr || key.partstrat == PARTITION_STRATEGY_HASH) continue;
            const bool ends_range = is_range && i == key.partnatts - 1;
            add_key_use(
                *use, {ends_range, !ends_range, is_v7_last(get_opclass_family(classes.values[i]))});
        }
    };
    for_each_row(PartitionedRelationId, PartitionedRelidIndexId,
                 {{Anum_pg_partitioned_table_partrelid, table}}, read);
    if (!facts.has_default_partition) return;
    for_each_row(InheritsRelationId, InheritsParentIndexId, {{Anum_pg_inherits_inhparent, table}},
                 [&](HeapTuple row, TupleDesc /*columns*/) { note_change(facts, row); });
}

}  // namespace

const IdColumn* TableFacts::id(AttrNumber number) const { return numbered(ids, number); }
const TimeColumn* TableFacts::time(AttrNumber number) const { return numbered(times, number); }

const TiedColumn* TableFacts::tie(AttrNumber number) const { return numbered(tied, number); }
const KeyUse* TableFacts::key_use(AttrNumber number) const { return key_use_in(*this, number); }

void TableFacts::forget_constraints() {
    tied = {};
    for (IdColumn& id : ids) {
        id.versions = id.by_type;
        id.is_checked = false;
    }
    for (TimeColumn& time : times) time.is_not_null = false;
}

TableFacts read_facts(Oid table) {
    TableFacts facts{};
    const auto row = class_row(table);
    if (!row) return facts;
    facts.has_foreign_table = row->relkind == RELKIND_FOREIGN_TABLE;
    const Bitmapset* generated = read_columns(facts, table);
    if (facts.ids.empty()) return facts;
    // A foreign table's generated column holds whatever the other server sends.
    if (generated != nullptr && !facts.has_foreign_table) read_time_columns(facts, table);
    if (row->relchecks > 0 || generated != nullptr) {
        for (IdColumn& id : facts.ids) id.versions = proven_versions(table, id.number, id.by_type);
    }
    read_constraints(facts, table, generated);
    if (std::any_of(facts.ids.begin(), facts.ids.end(), [](auto id) { return id.is_ours; })) {
        read_indexes(facts, table);
    }
    if (row->relkind == RELKIND_PARTITIONED_TABLE) read_partition_key(facts, table);
    return facts;
}

void add_child(TableFacts& facts, Oid parent, const TableFacts& of_child, Oid child) {
    facts.members = list_concat(lappend_oid(facts.members, child), of_child.members);
    facts.recent_changes = list_concat(facts.recent_changes, of_child.recent_changes);
    facts.has_foreign_table |= of_child.has_foreign_table;
    facts.has_default_partition |= of_child.has_default_partition;
    facts.has_default_under_several_columns |= of_child.has_default_under_several_columns;
    for (IdColumn& id : facts.ids) {
        id.not_null_since.reset();
        const IdColumn* theirs = of_child.id(column_in(child, parent, id.number));
        if (theirs == nullptr) {
            // The child has just been dropped, or has more ids than its list has room for.
            id.versions = id.by_type;
            id.key.is_in_other_key = true;
            continue;
        }
        id.versions = std::min(id.versions, theirs->versions);
        add_key_use(id.key, theirs->key);
        if (of_child.kept_as_uuid[theirs->number]) facts.kept_as_uuid[id.number] = true;
    }
    for (TiedColumn column : std::exchange(facts.tied, {})) {
        const TiedColumn* theirs = of_child.tie(column_in(child, parent, column.number));
        if (theirs == nullptr || theirs->tie.id != column_in(child, parent, column.tie.id))
            continue;
        column.tie.micros = std::max(column.tie.micros, theirs->tie.micros);
        column.tie.others_before = std::max(column.tie.others_before, theirs->tie.others_before);
        add_key_use(column.key, theirs->key);
        facts.tied.add(column);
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
