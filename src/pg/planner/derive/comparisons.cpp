#include "pg/planner/derive/comparisons.hpp"

#include "pg/planner/derive/calendar.hpp"
#include "pg/planner/derive/recognise.hpp"

namespace ulid {
namespace {

bool is_indexed(const PlannedTable& table, AttrNumber column) {
    for (const IndexOptInfo* index : each<IndexOptInfo>(table.rel->indexlist)) {
        const int* keys = index->indexkeys;
        if (std::find(keys, keys + index->nkeycolumns, column) != keys + index->nkeycolumns)
            return true;
    }
    return false;
}

// A time at or after which the conditions put the tied column, or null.
Node* start_among(const PlannedTable& table, const IdTime& time, const Tie& tie,
                  const List* conditions) {
    List* starts = NIL;
    for (Node* condition : each<Node>(conditions)) {
        const OpExpr* op = as_comparison(condition);
        const int written =
            op != nullptr ? time_strategy(op->opno, argument(op->args, 0)) : InvalidStrategy;
        if (written == InvalidStrategy) continue;
        for (const int side : {0, 1}) {
            const CalendarSteps steps{table, argument(op->args, side)};
            const Var* column = table.own_column(steps.innermost());
            Node* value = argument(op->args, 1 - side);
            if ((side == 0 ? written : commuted(written)) >= BTEqualStrategyNumber &&
                column != nullptr && column->varattno == tie.time && !contain_var_clause(value)) {
                starts = lappend(
                    starts, steps.undo(time.type, {BTGreaterEqualStrategyNumber, value}).value);
            }
        }
    }
    return starts != NIL ? extreme_of(IS_GREATEST, starts, TIMESTAMPTZOID) : nullptr;
}

// Old keys of other versions lie all over the range of ids. So there are bounds only for rows that
// start after them.
bool may_be_after_others(const Tie& tie, Node* since) {
    if (!tie.has_others()) return true;
    const Const* known = known_value(since);
    return since != nullptr &&
           (known == nullptr || DatumGetTimestampTz(known->constvalue) >= tie.others_before);
}

bool is_v7_last_key(PlannedTable& table, const IdTime& time) {
    const KeyUse* key = table.facts().key_use(time.id->varattno);
    return key != nullptr && key->is_v7_last && OidIsValid(time.type.v7_last);
}

// Either side may be absent.
std::optional<Derived> from_sides(PlannedTable& table, Node* expression,
                                  std::optional<TimeBound> lower, std::optional<TimeBound> upper,
                                  Context context) {
    Node* value = lower ? lower->value : upper.value_or(TimeBound{}).value;
    const CalendarSteps steps{table, expression};
    const auto time = recognise_time(table, steps.innermost());
    if (!time || !is_time_type(exprType(value)) || !table.is_value(value)) return std::nullopt;
    const auto tie = time->tie;
    if (tie && context.is_for_scan && is_indexed(table, tie->time)) return std::nullopt;

    const bool is_sharp = !tie && !time->is_rounded() && !time->may_be_stale;
    const bool is_one_time = lower && upper && lower->value == upper->value;
    const bool is_plain = steps.innermost() == expression;
    Derived derived{NIL, is_sharp && steps.is_exact(value),
                    tie || (is_one_time && is_plain && (time->is_stored || !IsA(value, Const)))};
    if (is_sharp && !derived.is_exact && (is_one_time || !lower || !upper)) {
        derived.exact_if = steps.exact_if(time->type, value);
    }
    Node* since = nullptr;
    for (const auto& side : {lower, upper}) {
        if (!side) continue;
        TimeBound bound = steps.undo(time->type, *side);
        if (time->is_rounded()) bound = undo_rounding(time->type, bound, time->digits);
        if (tie) {
            if (side->strategy > BTEqualStrategyNumber) since = bound.value;
            if (!lower && tie->has_others())
                since = start_among(table, *time, *tie, context.others);
            if (!may_be_after_others(*tie, since)) return std::nullopt;
            bound = widened(time->type, bound, *tie, since);
        }
        Node* on_id = bound_at_time(time->id, time->type, bound.strategy, bound.value);
        derived.conditions = lappend(derived.conditions, on_id);
        // Every row that passes has version 7, unless a tied column's bound has come out open.
        if (const auto plain =
                is_v7_last_key(table, *time) ? as_bound(table, on_id) : std::nullopt) {
            derived.conditions = lappend(derived.conditions, in_v7_last_order(*plain, time->type));
        }
    }
    if (time->needs_version_7) {
        derived.conditions = lappend(derived.conditions, is_version_7(time->id, time->type));
    }
    return derived;
}

std::optional<Derived> from_time(PlannedTable& table, Node* expression, int strategy, Node* value,
                                 Context context) {
    if (strategy == BTEqualStrategyNumber)
        return from_window(table, expression, value, value, context);
    const TimeBound bound{strategy, value};
    return strategy > BTEqualStrategyNumber
               ? from_sides(table, expression, bound, std::nullopt, context)
               : from_sides(table, expression, std::nullopt, bound, context);
}

}  // namespace

// The operators between the three types of time are all in one family.
int time_strategy(Oid op, Node* operand) {
    return is_time_type(exprType(operand))
               ? get_op_opfamily_strategy(op, btree_family(TIMESTAMPTZOID))
               : InvalidStrategy;
}

std::optional<Derived> from_window(PlannedTable& table, Node* expression, Node* first, Node* last,
                                   Context context) {
    return from_sides(table, expression, TimeBound{BTGreaterEqualStrategyNumber, first},
                      TimeBound{BTLessEqualStrategyNumber, last}, context);
}

std::optional<Derived> from_comparison(PlannedTable& table, int strategy, Node* left, Node* right,
                                       Context context) {
    if (strategy == InvalidStrategy) return std::nullopt;
    if (auto derived = from_time(table, left, strategy, right, context)) return derived;
    return from_time(table, right, commuted(strategy), left, context);
}

}  // namespace ulid
