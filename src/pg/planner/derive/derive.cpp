#include "pg/planner/derive/derive.hpp"

#include "pg/planner/derive/comparisons.hpp"
#include "pg/planner/derive/lists.hpp"
#include "pg/planner/derive/recognise.hpp"
#include "pg/planner/derive/uuid_lists.hpp"

namespace ulid {
namespace {

// (time, id) < (t, i) means time < t OR time = t AND id < i. The range that covers both starts at
// the cursor itself, however many rows share its time.
std::optional<Derived> from_rows(PlannedTable& table, const RowCompareExpr& rows, Context context) {
    Node* left = argument(rows.largs, 0);
    Node* right = argument(rows.rargs, 0);
    const int strategy = time_strategy(linitial_oid(rows.opnos), left);
    if (strategy == InvalidStrategy) return std::nullopt;
    const auto beyond = from_comparison(table, strict(strategy), left, right, context);
    const auto up_to = from_comparison(table, inclusive(strategy), left, right, context);
    if (!beyond || !up_to) return std::nullopt;
    Node* tie =
        comparison(argument(rows.largs, 1), lsecond_oid(rows.opnos), argument(rows.rargs, 1));
    Expr* either =
        make_orclause(lappend(list_of(make_ands_explicit(beyond->conditions)),
                              make_andclause(lappend(list_copy(up_to->conditions), tie))));
    List* bounds = covering_range(table, list_of(either));
    for (Node* bound : each<Node>(up_to->conditions)) {
        if (bounded_in_v7_last_order(table, bound) != nullptr) bounds = lappend(bounds, bound);
    }
    return Derived{bounds, false, beyond->keeps_estimate};
}

std::optional<Derived> from_null_test(PlannedTable& table, const NullTest& test) {
    const auto time = recognise_time(table, as_node(test.arg));
    if (!time || time->tie || (time->needs_version_7 && test.nulltesttype == IS_NULL))
        return std::nullopt;
    return Derived{
        list_of(time->needs_version_7 ? is_version_7(time->id, time->type)
                                      : null_test(as_node(boxed(*time->id)), test.nulltesttype)),
        !time->may_be_stale, time->is_stored && !time->needs_version_7};
}

// The other parts of the arms stay as they are, so that a BitmapOr can use other indexes for them.
std::optional<Derived> from_or(PlannedTable& table, Node* either, Context context) {
    check_stack_depth();
    Derived whole{NIL, true, false};
    bool has_derived = false;
    List* arms = NIL;
    for (Node* arm : each<Node>(arms_of(either))) {
        CHECK_FOR_INTERRUPTS();
        List* parts = NIL;
        const Context in_arm{list_concat_copy(conjuncts_of(arm), context.others),
                             context.is_for_scan};
        for (Node* part : each<Node>(conjuncts_of(arm))) {
            if (const auto derived = derive(table, part, in_arm)) {
                has_derived = true;
                parts = list_concat(parts, derived->conditions);
                whole.is_exact &= derived->is_exact;
                whole.keeps_estimate |= derived->keeps_estimate;
            } else {
                parts = lappend(parts, part);
            }
        }
        arms = lappend(arms, parts);
    }
    if (!has_derived) return std::nullopt;
    whole.conditions = list_of(either_of(arms));
    return whole;
}

}  // namespace

std::optional<Derived> derive(PlannedTable& table, Node* condition, Context context) {
    if (const OpExpr* op = as_comparison(condition)) {
        Node* left = argument(op->args, 0);
        return from_comparison(table, time_strategy(op->opno, left), left, argument(op->args, 1),
                               context);
    }
    if (is_orclause(condition)) return from_or(table, condition, context);
    if (const auto* rows = NODE_AS(RowCompareExpr, condition))
        return from_rows(table, *rows, context);
    if (const auto* list = NODE_AS(ScalarArrayOpExpr, condition)) {
        if (auto derived = from_list(table, *list, context)) return derived;
    }
    if (const auto* test = NODE_AS(NullTest, condition)) return from_null_test(table, *test);
    if (Node* list = list_condition_as_uuid(table, condition)) {
        return Derived{list_of(list), true, true};
    }
    return std::nullopt;
}

List* derived_from(PlannedTable& table, const List* conditions) {
    List* found = NIL;
    for (Node* condition : each<Node>(conditions)) {
        if (const auto derived = derive(table, condition, {conditions, false})) {
            found = list_concat(found, derived->conditions);
        }
    }
    return found;
}

Bitmapset* ids_of_version_7(PlannedTable& table, const List* conditions) {
    Bitmapset* ids = nullptr;
    for (Node* condition : each<Node>(covering_range(table, derived_from(table, conditions)))) {
        if (const Var* id = tested_for_version_7(table, condition)) {
            ids = bms_add_member(ids, id->varattno);
        }
    }
    return ids;
}

}  // namespace ulid
