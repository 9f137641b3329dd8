#include "pg/planner/derive/calendar.hpp"

namespace ulid {
namespace {

constexpr int kNone = -1;
constexpr int kImplied = -2;  // the unit is a day, or the zone is the connection's

// Each function is up to three steps: from a timestamptz to local time, down to the start of a
// unit, and from local time to a timestamptz. Its types say which of the first and the last it
// takes.
struct CalendarFunction {
    Oid function;
    int time;  // the positions of its arguments
    int unit;
    int zone;
};

constexpr std::array<CalendarFunction, 11> kFunctions{{
    {F_DATE_TIMESTAMPTZ, 0, kImplied, kImplied},
    {F_DATE_TIMESTAMP, 0, kImplied, kNone},
    {F_TIMESTAMP_TIMESTAMPTZ, 0, kNone, kImplied},
    {F_TIMESTAMP_DATE, 0, kNone, kNone},
    {F_TIMESTAMPTZ_TIMESTAMP, 0, kNone, kImplied},
    {F_TIMESTAMPTZ_DATE, 0, kNone, kImplied},
    {F_TIMEZONE_TEXT_TIMESTAMPTZ, 1, kNone, 0},
    {F_TIMEZONE_TEXT_TIMESTAMP, 1, kNone, 0},
    {F_DATE_TRUNC_TEXT_TIMESTAMP, 1, 0, kNone},
    {F_DATE_TRUNC_TEXT_TIMESTAMPTZ, 1, 0, kImplied},
    {F_DATE_TRUNC_TEXT_TIMESTAMPTZ_TEXT, 1, 0, 2},
}};

struct Step {
    const CalendarFunction* shape;
    const FuncExpr* call;

    Node* at(int position) const { return argument(call->args, position); }
};

std::optional<Step> step_of(Node* expression) {
    const FuncExpr* call = NODE_AS(FuncExpr, expression);
    if (call == nullptr) return std::nullopt;
    for (const CalendarFunction& shape : kFunctions) {
        if (shape.function == call->funcid) return Step{&shape, call};
    }
    return std::nullopt;
}

Node* integer(int value) {
    return as_node(
        makeConst(INT4OID, -1, InvalidOid, sizeof(int32), Int32GetDatum(value), false, true));
}

// All the functions of calendar_bounds.cpp start with a value and a strategy, and give an inclusive
// bound.
TimeBound through(Oid function, TimeBound bound, std::initializer_list<Node*> more) {
    List* arguments = lappend(list_of(bound.value), integer(bound.strategy));
    for (Node* other : more) arguments = lappend(arguments, copyObjectImpl(other));
    return {inclusive(bound.strategy),
            as_node(makeFuncExpr(function, TIMESTAMPTZOID, arguments, InvalidOid, InvalidOid,
                                 COERCE_EXPLICIT_CALL))};
}

Node* own_zone() { return as_node(makeNullConst(TEXTOID, -1, DEFAULT_COLLATION_OID)); }

TimeBound across_zone(const TypeFacts& type, TimeBound bound, Node* zone, bool is_given_local) {
    return through(type.functions.zone_bound, bound, {zone, makeBoolConst(is_given_local, false)});
}

}  // namespace

CalendarSteps::CalendarSteps(const PlannedTable& table, Node* expression)
    : outermost_(expression), innermost_(expression) {
    while (const auto step = step_of(innermost_)) {
        for (const int position : {step->shape->unit, step->shape->zone}) {
            if (position >= 0 && !table.is_value(step->at(position))) return;
        }
        innermost_ = step->at(step->shape->time);
    }
}

TimeBound CalendarSteps::undo(const TypeFacts& type, TimeBound bound) const {
    // This undoes the cast of the value, or the one that the comparison makes of the expression.
    if (exprType(outermost_) != TIMESTAMPTZOID) bound = across_zone(type, bound, own_zone(), false);
    Node* expression = outermost_;
    for (auto step = step_of(expression); step && expression != innermost_;
         step = step_of(expression)) {
        const auto [function, time, unit, zone_at] = *step->shape;
        Node* zone = zone_at >= 0 ? step->at(zone_at) : own_zone();
        if (exprType(expression) == TIMESTAMPTZOID) bound = across_zone(type, bound, zone, false);
        if (unit != kNone) {
            Node* day = as_node(makeConst(TEXTOID, -1, DEFAULT_COLLATION_OID, -1,
                                          CStringGetTextDatum("day"), false, false));
            bound = through(type.functions.trunc_bound, bound, {unit >= 0 ? step->at(unit) : day});
        }
        expression = step->at(time);
        if (exprType(expression) == TIMESTAMPTZOID) bound = across_zone(type, bound, zone, true);
    }
    return bound;
}

// A constant is worked out here, so that it can prune while the query is planned.
// eval_const_expressions() would ask for a privilege, which is for the gate to check.
TimeBound undo_rounding(const TypeFacts& type, TimeBound bound, int digits) {
    const Const* known = NODE_AS(Const, bound.value);
    if (known == nullptr || known->constisnull) {
        return through(type.functions.round_bound, bound, {integer(digits)});
    }
    Const* value = boxed(*known);
    value->constvalue = OidFunctionCall3(type.functions.round_bound, known->constvalue,
                                         Int32GetDatum(bound.strategy), Int32GetDatum(digits));
    return {inclusive(bound.strategy), as_node(value)};
}

}  // namespace ulid
