#include "pg/planner/derive/lists.hpp"

#include "pg/planner/derive/comparisons.hpp"
#include "pg/planner/functions/windows.hpp"

namespace ulid {
namespace {

// For a list that is known only when the query runs.
constexpr int kRunTimeWindows = 8;

struct Ends {
    Node* first;
    Node* last;  // the same node, for a single time
};

List* with_ends(List* windows, Node* first, Node* last) {
    return lappend(windows, boxed(Ends{first, last}));
}

// A window stands for the times between its ends. That is wrong for local times which the
// comparison makes a timestamptz of: where the clocks go forward at two, 02:30 comes after 03:10.
bool may_join(Oid listed, Oid compared) {
    return listed == TIMESTAMPTZOID || (listed == TIMESTAMPOID && compared != TIMESTAMPTZOID);
}

List* windows_of_constant(const Const& array, Oid type, bool joins) {
    List* windows = NIL;
    if (!joins) {
        const Span<Datum> times = elements_of(array.constvalue);
        for (const Datum time : times.count <= kMostArms ? times : Span<Datum>{}) {
            Node* value = constant(type, time);
            windows = with_ends(windows, value, value);
        }
        return windows;
    }
    for (const Window window : windows_of_times(array.constvalue, kMostArms)) {
        Node* first = constant(type, TimestampGetDatum(window.first));
        windows = with_ends(
            windows, first,
            window.last == window.first ? first : constant(type, TimestampGetDatum(window.last)));
    }
    return windows;
}

// A list of Ends that covers the array's times.
List* windows_of(Node* array, Oid compared) {
    const Oid type = get_element_type(exprType(array));
    const bool joins = may_join(type, compared);
    if (const Const* known = known_value(array)) return windows_of_constant(*known, type, joins);
    List* windows = NIL;
    for (Node* time : each<Node>(written_elements(array))) windows = with_ends(windows, time, time);
    if (windows != NIL || !joins) return windows;
    const auto end = [&](int strategy, int part) {
        return call(facts_of_type(UUIDOID).functions.list_bound, type,
                    {array, integer(strategy), integer(part), integer(kRunTimeWindows)});
    };
    for (int part = 0; part < kRunTimeWindows; ++part) {
        windows = with_ends(windows, end(BTGreaterEqualStrategyNumber, part),
                            end(BTLessEqualStrategyNumber, part));
    }
    return windows;
}

}  // namespace

List* written_elements(Node* array) {
    const ArrayExpr* written = NODE_AS(ArrayExpr, array);
    const bool is_flat = written != nullptr && !written->multidims;
    return is_flat && list_length(written->elements) <= kMostArms ? written->elements : NIL;
}

List* any_of(const List* arms) {
    return list_length(arms) > 1 ? list_of(either_of(arms))
           : arms != NIL         ? item_at<List>(arms, 0)
                                 : NIL;
}

std::optional<Derived> from_list(PlannedTable& table, const ScalarArrayOpExpr& list,
                                 Context context) {
    Node* expression = argument(list.args, 0);
    Node* array = argument(list.args, 1);
    if (!list.useOr || time_strategy(list.opno, expression) != BTEqualStrategyNumber ||
        !is_time_type(get_element_type(exprType(array))) || !table.is_value(array)) {
        return std::nullopt;
    }
    // A long list is not looked at for the sake of a column that is not ours.
    Node* any_time = constant(TIMESTAMPTZOID, TimestampTzGetDatum(DT_NOEND));
    if (!from_window(table, expression, any_time, any_time, context)) return std::nullopt;

    Derived whole{NIL, true, false};
    List* arms = NIL;
    for (const Ends* window : each<Ends>(windows_of(array, exprType(expression)))) {
        const auto arm = from_window(table, expression, window->first, window->last, context);
        if (!arm) return std::nullopt;
        arms = lappend(arms, arm->conditions);
        whole.is_exact &= arm->is_exact && window->first == window->last;
        whole.keeps_estimate |= arm->keeps_estimate || !IsA(window->first, Const);
    }
    if (arms == NIL) return std::nullopt;
    whole.conditions = any_of(arms);
    return whole;
}

}  // namespace ulid
