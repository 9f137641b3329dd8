#include "pg/planner/derive/order.hpp"

#include "pg/planner/derive/calendar.hpp"
#include "pg/planner/derive/derive.hpp"
#include "pg/planner/derive/recognise.hpp"

namespace ulid {
namespace {

// predicate_implied_by() does not know that a comparison of rows is strict in its first pair.
bool is_never_null(Node* time, List* conditions) {
    for (Node* condition : each<Node>(conditions)) {
        const auto* rows = NODE_AS(RowCompareExpr, condition);
        if (rows != nullptr && equal(argument(rows->largs, 0), time)) return true;
    }
    return predicate_implied_by(list_of(null_test(time, IS_NOT_NULL)), conditions, false);
}

// The null times of other versions than 7 lie all over an index, and so do stale ones.
bool leaves_out_null_times(PlannedTable& table, const IdTime& time, Node* expression) {
    if (!time.needs_version_7) return true;
    List* conditions = clauses_of(table.rel->baserestrictinfo);
    if (time.may_be_stale) return is_never_null(expression, conditions);
    return bms_is_member(time.id->varattno, ids_of_version_7(table, conditions));
}

}  // namespace

// Every order that a query can use, for a sort or a merge join, has an equivalence class.
List* times_in_order_of_ids(PlannedTable& table) {
    List* times = NIL;
    for (EquivalenceClass* set : each<EquivalenceClass>(table.root->eq_classes)) {
        if (set->ec_has_const || set->ec_has_volatile || !is_time_type(type_of_class(set)))
            continue;
        for_each_member_of_table(set, table.rel, [&](const EquivalenceMember* member) {
            Node* expression = as_node(member->em_expr);
            const CalendarSteps buckets{table, expression};
            Node* inner = buckets.innermost();
            const auto time = buckets.keep_order() ? recognise_time(table, inner) : std::nullopt;
            if (!time || time->tie || !leaves_out_null_times(table, *time, inner)) return;
            times = lappend(
                times, boxed(SortedTime{expression, time->id, set, time->needs_version_7, inner}));
        });
    }
    return times;
}

// A time that needs version 7 has the order only because its nulls are left out. Any other is null
// only where the id is.
bool has_no_nulls(PlannedTable& table, const SortedTime& time) {
    if (time.needs_version_7 || table.is_not_null(time.id->varattno)) return true;
    const Var* column = table.own_column(time.time);
    const TimeColumn* stored = column != nullptr ? table.facts().time(column->varattno) : nullptr;
    return (stored != nullptr && stored->is_not_null) ||
           is_never_null(time.time, clauses_of(table.rel->baserestrictinfo));
}

}  // namespace ulid
