#include "pg/planner/derive/crossing.hpp"

#include "pg/planner/derive/derive.hpp"

namespace ulid {
namespace {

// The whole table of which this is a column, or null. What holds for one partition, one child or
// one arm of a UNION ALL says nothing of the others' rows.
RelOptInfo* whole_table_of(const PlannerInfo* root, const Var* column) {
    if (column == nullptr || column->varlevelsup != 0 || column->varattno <= 0) return nullptr;
    Assert(static_cast<int>(column->varno) < root->simple_rel_array_size);
    RelOptInfo* rel = root->simple_rel_array[column->varno];
    const bool is_whole =
        rel != nullptr && rel->reloptkind == RELOPT_BASEREL && rel->rtekind == RTE_RELATION;
    return is_whole ? rel : nullptr;
}

// The bounds on `other`, by its table's own conditions, as bounds on `own`. The list has
// one Crossed, or none.
List* carried_over(const PlannedTable& table, Var* own, Node* other) {
    const Var* column = NODE_AS(Var, without_relabeling(other));
    RelOptInfo* rel = whole_table_of(table.root, column);
    if (rel == nullptr || rel->baserestrictinfo == NIL || rel == table.rel ||
        bms_overlap(rel->relids, table.rel->top_parent_relids)) {
        return NIL;
    }
    const TypeFacts ours = facts_of_type(own->vartype);
    const TypeFacts theirs = facts_of_type(column->vartype);
    if (ours.type != theirs.type && !(ours.has_uuid_bytes() && theirs.has_uuid_bytes())) return NIL;
    PlannedTable source{table.root, rel};
    const List* derived = derived_from(source, clauses_of(rel->baserestrictinfo));
    List* bounds = NIL;
    for (Node* condition : each<Node>(covering_range(source, derived))) {
        const auto bound = as_bound(source, condition);
        if (bound && source.own_column(bound->key)->varattno == column->varattno) {
            bounds = lappend(bounds, make_bound(own, bound->strategy, bound->value));
        }
    }
    return bounds != NIL ? list_of(boxed(Crossed{bounds, source})) : NIL;
}

Var* id_column(const PlannedTable& table, Node* node) {
    Var* column = table.own_column(node);
    return column != nullptr && facts_of_type(column->vartype).is_id() ? column : nullptr;
}

// Inner joins and semi joins. The server has put their equalities into equivalence classes, and
// itself takes a constant from any member to all the others. Such a class needs nothing from us,
// and before 16 it can unite columns that no join compares.
List* across_inner_joins(const PlannedTable& table) {
    List* bounds = NIL;
    for (int i = -1; (i = bms_next_member(table.rel->eclass_indexes, i)) >= 0;) {
        auto* set = item_at<EquivalenceClass>(table.root->eq_classes, i);
        if (set->ec_has_const || set->ec_has_volatile ||
            bms_membership(set->ec_relids) != BMS_MULTIPLE ||
            !facts_of_type(type_of_class(set)).is_id()) {
            continue;
        }
        for_each_member_of_table(set, table.rel, [&](const EquivalenceMember* member) {
            Var* own = id_column(table, as_node(member->em_expr));
            if (own == nullptr ||
                !list_member_oid(set->ec_opfamilies, facts_of_type(own->vartype).family)) {
                return;
            }
            for (const EquivalenceMember* other : each<EquivalenceMember>(set->ec_members)) {
                if (other->em_is_child) break;  // they come last, and there may be thousands
                bounds = list_concat(bounds, carried_over(table, own, as_node(other->em_expr)));
            }
        });
    }
    return bounds;
}

// Left joins and anti joins. The server would check the equality in this table's scan, as the inner
// side of a nested loop. It never does so for the outer side, or in a full join.
List* across_outer_joins(const PlannedTable& table) {
    List* bounds = NIL;
    for (RestrictInfo* info : each<RestrictInfo>(table.rel->joininfo)) {
        const OpExpr* op = as_comparison(as_node(info->clause));
        if (op == nullptr) continue;
        for (const int side : {0, 1}) {
            Var* own = id_column(table, argument(op->args, side));
            if (own == nullptr || !join_clause_is_movable_to(info, table.rel) ||
                get_op_opfamily_strategy(op->opno, facts_of_type(own->vartype).family) !=
                    BTEqualStrategyNumber) {
                continue;
            }
            bounds = list_concat(bounds, carried_over(table, own, argument(op->args, 1 - side)));
        }
    }
    return bounds;
}

}  // namespace

List* bounds_from_other_tables(const PlannedTable& table) {
    return list_concat(table.rel->has_eclass_joins ? across_inner_joins(table) : NIL,
                       across_outer_joins(table));
}

}  // namespace ulid
