#include "pg/planner/derive/tied_times.hpp"

#include "pg/planner/derive/id_bounds.hpp"
#include "pg/planner/derive/lists.hpp"
#include "pg/planner/functions/windows.hpp"

namespace ulid {
namespace {

// For one tied column.
class TiedTimes {
  public:
    TiedTimes(const PlannedTable& table, const Tie& tie) : table_(table), tie_(tie) {}

    List* from_all(const List* conditions) const {
        check_stack_depth();
        List* bounds = NIL;
        for (Node* condition : each<Node>(conditions))
            bounds = list_concat(bounds, from(condition));
        return bounds;
    }

  private:
    List* from(Node* condition) const {
        if (is_orclause(condition)) return from_or(condition);
        if (const auto* list = NODE_AS(ScalarArrayOpExpr, condition)) {
            const Var* id = list->useOr ? id_in(argument(list->args, 0)) : nullptr;
            const bool is_equality =
                id != nullptr && strategy_of(list->opno, id) == BTEqualStrategyNumber;
            return is_equality ? from_array(id, argument(list->args, 1)) : NIL;
        }
        const OpExpr* op = as_comparison(condition);
        for (int side = 0; op != nullptr && side < 2; ++side) {
            const Var* id = id_in(argument(op->args, side));
            const int written = id != nullptr ? strategy_of(op->opno, id) : InvalidStrategy;
            if (written == InvalidStrategy) continue;
            return from_value(id, side == 0 ? written : commuted(written),
                              argument(op->args, 1 - side));
        }
        return NIL;
    }

    // The other parts of the arms stay, since they may bound the column themselves.
    List* from_or(Node* either) const {
        List* arms = NIL;
        bool has_derived = false;
        for (Node* arm : each<Node>(arms_of(either))) {
            CHECK_FOR_INTERRUPTS();
            List* bounds = from_all(conjuncts_of(arm));
            has_derived = has_derived || bounds != NIL;
            arms = lappend(arms, bounds != NIL ? bounds : conjuncts_of(arm));
        }
        return has_derived ? list_of(either_of(arms)) : NIL;
    }

    // The value is an id, or for equality it may be an array of them.
    List* from_value(const Var* id, int strategy, Node* value) const {
        if (!table_.is_value(value)) return NIL;
        const bool is_equal = strategy == BTEqualStrategyNumber;
        const TypeFacts type = facts_of_type(id->vartype);
        if (const Const* known = known_value(value)) {
            Window window = tied_window(type, known->constvalue, is_equal, tie_);
            if (strategy < BTEqualStrategyNumber) window.first = DT_NOBEGIN;
            if (strategy > BTEqualStrategyNumber) window.last = DT_NOEND;
            return within(id, window);
        }
        List* bounds = NIL;
        for (const int side : {BTGreaterEqualStrategyNumber, BTLessEqualStrategyNumber}) {
            if (!is_equal && side != inclusive(strategy)) continue;
            Node* time = call(type.functions.tied_bound, TIMESTAMPTZOID,
                              {value, integer(side), constant(INT8OID, Int64GetDatum(tie_.micros)),
                               makeBoolConst(is_equal, false),
                               constant(TIMESTAMPTZOID, TimestampTzGetDatum(tie_.others_before))});
            bounds = lappend(bounds, make_bound(table_.column(tie_.time, id), side, time));
        }
        return bounds;
    }

    List* from_array(const Var* id, Node* array) const {
        List* arms = NIL;
        if (const Const* known = known_value(array)) {
            const Span<Datum> ids = elements_of(known->constvalue);
            Span<Window> windows{allocate<Window>(ids.count), 0};
            const TypeFacts type = facts_of_type(id->vartype);
            for (const Datum value : ids)
                windows.items[windows.count++] = tied_window(type, value, true, tie_);
            for (const Window window : covering_windows(windows, kMostArms))
                arms = lappend(arms, within(id, window));
            return any_of(arms);
        }
        for (Node* value : each<Node>(written_elements(array))) {
            arms = lappend(arms, from_value(id, BTEqualStrategyNumber, value));
        }
        return arms != NIL ? any_of(arms) : from_value(id, BTEqualStrategyNumber, array);
    }

    List* within(const Var* id, Window window) const {
        Var* column = table_.column(tie_.time, id);
        List* bounds = NIL;
        const auto add = [&](int strategy, TimestampTz time) {
            bounds = lappend(
                bounds,
                make_bound(column, strategy, constant(TIMESTAMPTZOID, TimestampTzGetDatum(time))));
        };
        if (window.first != DT_NOBEGIN) add(BTGreaterEqualStrategyNumber, window.first);
        if (window.last != DT_NOEND) add(BTLessEqualStrategyNumber, window.last);
        return bounds;
    }

    const Var* id_in(Node* node) const {
        const Var* column = table_.own_column(node);
        return column != nullptr && column->varattno == tie_.id ? column : nullptr;
    }

    // Every operator of the family compares the same bytes.
    static int strategy_of(Oid op, const Var* id) {
        const TypeFacts type = facts_of_type(id->vartype);
        return type.is_current ? get_op_opfamily_strategy(op, type.family) : InvalidStrategy;
    }

    const PlannedTable& table_;
    const Tie& tie_;
};

}  // namespace

List* tied_times_from(PlannedTable& table, const List* conditions) {
    if (conditions == NIL) return NIL;
    List* bounds = NIL;
    for (const TiedColumn& column : table.facts().tied) {
        if (!column.key.ends_range_key) continue;
        bounds = list_concat(bounds, TiedTimes{table, column.tie}.from_all(conditions));
    }
    return bounds;
}

}  // namespace ulid
