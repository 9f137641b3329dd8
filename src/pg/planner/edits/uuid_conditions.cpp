#include "pg/planner/edits/uuid_conditions.hpp"

#include "pg/planner/gate/gate.hpp"

namespace ulid {
namespace {

// Replaces the conditions in a list that are joined by AND, and those in its ORs, with
// replace(condition, is_top_level), unless that gives null. Only there are null and false alike.
// Nothing is changed in place, and the same list comes back if nothing was replaced.
template <class Replace>
List* replace_conditions(List* conditions, Replace& replace, bool top_level = true);

// Null, if nothing in it was replaced.
template <class Replace>
Node* replace_in_arms(Node* either, Replace& replace) {
    check_stack_depth();
    List* arms = NIL;
    bool changed = false;
    for (Node* arm : each<Node>(arms_of(either))) {
        List* before = conjuncts_of(arm);
        List* after = replace_conditions(before, replace, false);
        changed = changed || after != before;
        arms = lappend(arms, make_ands_explicit(after));
    }
    return changed ? as_node(make_orclause(arms)) : nullptr;
}

template <class Replace>
List* replace_conditions(List* conditions, Replace& replace, bool top_level) {
    List* result = conditions;
    for (int i = 0; i < list_length(conditions); ++i) {
        Node* condition = argument(conditions, i);
        Node* other = is_orclause(condition) ? replace_in_arms(condition, replace)
                                             : replace(condition, top_level);
        if (other != nullptr && result == conditions)
            result = list_truncate(list_copy(conditions), i);
        if (result != conditions) {
            result = other != nullptr ? list_concat(result, conjuncts_of(other))
                                      : lappend(result, condition);
        }
    }
    return result;
}

// Replaces each list of conditions in a query's FROM and WHERE with visit(list).
template <class Visit>
void for_each_condition_list(Node* from, Visit& visit) {
    Node** conditions = nullptr;
    if (FromExpr* list = NODE_AS(FromExpr, from)) {
        for (Node* item : each<Node>(list->fromlist)) {
            if (!IsA(item, RangeTblRef)) for_each_condition_list(item, visit);
        }
        conditions = &list->quals;
    } else if (JoinExpr* join = NODE_AS(JoinExpr, from)) {
        check_stack_depth();
        for_each_condition_list(join->larg, visit);
        for_each_condition_list(join->rarg, visit);
        conditions = &join->quals;
    }
    if (conditions == nullptr) return;
    if (List* list = NODE_AS(List, *conditions)) *conditions = as_node(visit(list));
}

// Then uuid's own equality carries a value over to the other table.
bool is_joined_as_uuid(const PlannedTable& table, const Var* column) {
    bool found = false;
    auto find_join = [&](List* conditions) {
        for (Node* condition : each<Node>(conditions)) {
            const OpExpr* op = as_comparison(condition);
            if (op == nullptr || op->opno != btree_operator(UUIDOID, BTEqualStrategyNumber))
                continue;
            for (const int side : {0, 1}) {
                const Var* own = table.own_column(argument(op->args, side));
                found = found || (own != nullptr && own->varattno == column->varattno &&
                                  contain_var_clause(argument(op->args, 1 - side)));
            }
        }
        return conditions;
    };
    for_each_condition_list(as_node(table.root->parse->jointree), find_join);
    return found;
}

// Another version must never be labelled uuidv7: the value may travel to a foreign server, which
// would refuse it.
Node* as_own_type(const TypeFacts& type, Node* operand, bool may_be_null) {
    const Const* value = NODE_AS(Const, operand);
    const bool is_valid =
        type.kind == IdKind::kUlid ||
        (value != nullptr &&
         (value->constisnull || !Uuidv7::check(id_from<Uuidv7>(value->constvalue))));
    if (is_valid) return relabeled(operand, type.type, COERCE_EXPLICIT_CAST);
    return may_be_null && value == nullptr ? call(type.functions.uuidv7_or_null, type.type, operand)
                                           : nullptr;
}

Node* uuid_condition_as_own(PlannedTable& table, Node* condition, bool top_level) {
    const OpExpr* op = as_comparison(condition);
    // A comparison by an extension's operator, such as a lookup by key, is not uuid's.
    if (op == nullptr || op->opno >= FirstNormalObjectId) return nullptr;
    for (const int side : {0, 1}) {
        Var* column = table.own_column(argument(op->args, side));
        Node* operand = argument(op->args, 1 - side);
        if (column == nullptr) continue;
        const TypeFacts type = facts_of_type(column->vartype);
        if (!type.is_ours() || !type.has_uuid_bytes() || contain_var_clause(operand)) continue;
        const int written = get_op_opfamily_strategy(op->opno, btree_family(UUIDOID));
        if (written == InvalidStrategy || !type.is_current ||
            table.facts().kept_as_uuid[column->varattno] || is_joined_as_uuid(table, column)) {
            return nullptr;
        }
        Node* own = as_own_type(type, operand, top_level && written == BTEqualStrategyNumber);
        if (own == nullptr) return nullptr;
        const Oid own_op = btree_operator(type.type, side == 0 ? written : commuted(written));
        Node* same = comparison(relabeled(as_node(column), type.type), own_op, own);
        const auto admitted = admit(table, Candidate::own(list_of(same)), Use::kReplace);
        return admitted ? argument(admitted->conditions(), 0) : nullptr;
    }
    return nullptr;
}

}  // namespace

void relabel_uuid_values(PlannedTable& table) {
    auto replace = [&](Node* condition, bool top_level) {
        return uuid_condition_as_own(table, condition, top_level);
    };
    auto visit = [&](List* conditions) { return replace_conditions(conditions, replace); };
    for_each_condition_list(as_node(table.root->parse->jointree), visit);
}

// The support function of our comparisons: an index with one of uuid's classes serves them through
// uuid's operator of the same strategy. uuidv7_time() names it too, and gets no answer: the call
// alone loads the library while the query's expressions are simplified, and so in time for the
// hooks.
SQL_FUNCTION(id_comparison_support) {
    Node* request = pointer_arg<Node>(fcinfo, 0);
    auto* asked = NODE_AS(SupportRequestIndexCondition, request);
    const OpExpr* op = asked != nullptr ? as_comparison(asked->node) : nullptr;
    if (op == nullptr || asked->index->opcintype[asked->indexcol] != UUIDOID) return no_answer();

    Node* key = argument(op->args, asked->indexarg);
    Node* operand = argument(op->args, 1 - asked->indexarg);
    const Oid family = facts_of_type(exprType(without_relabeling(key))).family;
    const int written = get_op_opfamily_strategy(op->opno, family);
    if (written == InvalidStrategy ||
        !is_pseudo_constant_for_index(asked->root, operand, asked->index)) {
        return no_answer();
    }
    const Oid same = btree_operator(UUIDOID, asked->indexarg == 0 ? written : commuted(written));
    if (!op_in_opfamily(same, asked->opfamily)) return no_answer();
    asked->lossy = false;
    PG_RETURN_POINTER(
        list_of(comparison(relabeled(key, UUIDOID), same, relabeled(operand, UUIDOID))));
}

}  // namespace ulid
