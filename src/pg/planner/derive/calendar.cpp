#include "pg/planner/derive/calendar.hpp"

#include "pg/planner/functions/bounds.hpp"
#include "pg/planner/functions/calendar_bounds.hpp"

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

    // date_bin() knows no zone, and has a stride in place of the unit.
    bool is_bin() const {
        return function == F_DATE_BIN_INTERVAL_TIMESTAMP_TIMESTAMP ||
               function == F_DATE_BIN_INTERVAL_TIMESTAMPTZ_TIMESTAMPTZ;
    }
};

constexpr std::array<CalendarFunction, 13> kFunctions{{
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
    {F_DATE_BIN_INTERVAL_TIMESTAMP_TIMESTAMP, 1, 0, kNone},
    {F_DATE_BIN_INTERVAL_TIMESTAMPTZ_TIMESTAMPTZ, 1, 0, kNone},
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

// Calls visit() for each step from the outside in, until it returns false. Returns whether none
// did.
template <class Visit>
bool all_steps(Node* outermost, Node* innermost, Visit visit) {
    Node* expression = outermost;
    for (auto step = step_of(expression); step && expression != innermost;
         step = step_of(expression)) {
        if (!visit(*step)) return false;
        expression = step->at(step->shape->time);
    }
    return true;
}

// In microseconds, if it is a constant that date_bin() takes, and not absurdly long.
std::optional<std::int64_t> stride_of(const Step& bin) {
    const Const* given = known_value(bin.at(bin.shape->unit));
    const Interval* stride = given != nullptr ? DatumGetIntervalP(given->constvalue) : nullptr;
    return stride != nullptr ? fixed_length(*stride) : std::nullopt;
}

// The functions of calendar_bounds.cpp and id_widen_bound() start with a value and a strategy, and
// give an inclusive bound. An immutable one is worked out here for constants, so that it can prune
// while the query is planned. eval_const_expressions() would ask for a privilege, which is for the
// gate to check.
TimeBound through(Oid function, TimeBound bound, std::initializer_list<Node*> more,
                  bool is_immutable) {
    List* arguments = lappend(list_of(bound.value), integer(bound.strategy));
    for (Node* other : more) arguments = lappend(arguments, copyObjectImpl(other));
    constexpr int kMostArguments = 5;
    LOCAL_FCINFO(folded, kMostArguments);
    int count = 0;
    for (Node* given : each<Node>(is_immutable ? arguments : NIL)) {
        if (const Const* value = known_value(given))
            folded->args[count++] = {value->constvalue, false};
    }
    if (count < list_length(arguments)) {
        return {inclusive(bound.strategy),
                as_node(makeFuncExpr(function, TIMESTAMPTZOID, arguments, InvalidOid, InvalidOid,
                                     COERCE_EXPLICIT_CALL))};
    }
    FmgrInfo info;
    fmgr_info(function, &info);
    InitFunctionCallInfoData(*folded, &info, count, InvalidOid, nullptr, nullptr);
    return {inclusive(bound.strategy), constant(TIMESTAMPTZOID, FunctionCallInvoke(folded))};
}

Node* own_zone() { return as_node(makeNullConst(TEXTOID, -1, DEFAULT_COLLATION_OID)); }

Node* one_day() {
    return as_node(makeConst(TEXTOID, -1, DEFAULT_COLLATION_OID, -1, CStringGetTextDatum("day"),
                             false, false));
}

TimeBound across_zone(const TypeFacts& type, TimeBound bound, Node* zone, bool is_given_local) {
    return through(type.functions.zone_bound, bound, {zone, makeBoolConst(is_given_local, false)},
                   false);
}

// The comparison converts the value in the same way, but a cast could overflow.
Node* in_own_zone(const TypeFacts& type, Node* value) {
    const Oid given = exprType(value);
    if (given == TIMESTAMPTZOID) return value;
    return call(given == DATEOID ? type.functions.clamped_date : type.functions.clamped_timestamp,
                TIMESTAMPTZOID, value);
}

// Likewise, a date can be too late for a timestamp.
Node* with_same_bits(Node* local) {
    if (exprType(local) == DATEOID) {
        const Const* day = known_value(local);
        if (day != nullptr) {
            const DateADT near =
                std::clamp(DatumGetDateADT(day->constvalue), kEarlyDate, kLateDate);
            return constant(TIMESTAMPTZOID, TimestampGetDatum(near * USECS_PER_DAY));
        }
        local = call(
            F_TIMESTAMP_DATE, TIMESTAMPOID,
            call(F_DATE_SMALLER, DATEOID, {local, constant(DATEOID, DateADTGetDatum(kLateDate))}));
    }
    return relabeled(local, TIMESTAMPTZOID);
}

// Every offset is whole seconds, so these units are the same in every zone.
bool is_second_or_less(Node* unit) {
    const Const* name = known_value(unit);
    const auto length =
        name != nullptr ? length_of_unit(TextDatumGetCString(name->constvalue)) : std::nullopt;
    return length && length->time > 0 && length->time <= USECS_PER_SEC;
}

}  // namespace

CalendarSteps::CalendarSteps(const PlannedTable& table, Node* expression)
    : outermost_(expression), innermost_(expression) {
    while (const auto step = step_of(innermost_)) {
        for (const int position : {step->shape->unit, step->shape->zone}) {
            if (position >= 0 && !table.is_value(step->at(position))) return;
        }
        if (step->shape->is_bin() && !stride_of(*step)) return;
        innermost_ = step->at(step->shape->time);
    }
}

TimeBound CalendarSteps::undo(const TypeFacts& type, TimeBound bound) const {
    if (exprType(outermost_) == TIMESTAMPTZOID) {
        bound.value = in_own_zone(type, bound.value);
    } else if (exprType(bound.value) == TIMESTAMPTZOID) {
        bound = across_zone(type, bound, own_zone(), false);  // the comparison casts the expression
    } else {
        bound.value = with_same_bits(bound.value);
    }
    all_steps(outermost_, innermost_, [&](const Step& step) {
        const auto [function, time, unit, zone_at] = *step.shape;
        // A time lies at or after the start of its bin, and within a stride of that.
        if (step.shape->is_bin()) {
            const bool is_lower = bound.strategy > BTEqualStrategyNumber;
            const Tie stride{InvalidAttrNumber, InvalidAttrNumber, stride_of(step).value_or(0),
                             DT_NOBEGIN};
            if (!is_lower) bound = widened(type, bound, stride, nullptr);
            return true;
        }
        Node* zone = zone_at >= 0 ? step.at(zone_at) : own_zone();
        if (step.call->funcresulttype == TIMESTAMPTZOID)
            bound = across_zone(type, bound, zone, false);
        if (unit != kNone) {
            bound = through(type.functions.trunc_bound, bound,
                            {unit >= 0 ? step.at(unit) : one_day()}, true);
        }
        if (exprType(step.at(time)) == TIMESTAMPTZOID) bound = across_zone(type, bound, zone, true);
        return true;
    });
    return bound;
}

bool CalendarSteps::is_exact(Node* value) const {
    return outermost_ == innermost_ &&
           (exprType(outermost_) == TIMESTAMPTZOID || exprType(value) != TIMESTAMPTZOID);
}

// Only a change of the clocks makes a step loose. id_zone_is_steady() looks far enough for two
// steps, with one unit and one named zone between them.
Node* CalendarSteps::exact_if(const TypeFacts& type, Node* value) const {
    Node* unit = nullptr;
    Node* zone = nullptr;
    int count = 0;
    const auto take = [](Node*& only, Node* given) {
        return std::exchange(only, given) == nullptr && known_value(given) != nullptr;
    };
    const bool is_simple = all_steps(outermost_, innermost_, [&](const Step& step) {
        const auto [function, time, unit_at, zone_at] = *step.shape;
        return ++count <= 2 && !step.shape->is_bin() &&
               (unit_at == kNone || take(unit, unit_at >= 0 ? step.at(unit_at) : one_day())) &&
               (zone_at < 0 || take(zone, step.at(zone_at)));
    });
    if (!is_simple) return nullptr;
    return call(type.functions.zone_is_steady, BOOLOID,
                {value, unit != nullptr ? unit : one_day(), zone != nullptr ? zone : own_zone()});
}

bool CalendarSteps::keep_order() const {
    return all_steps(outermost_, innermost_, [](const Step& step) {
        const auto [function, time, unit, zone] = *step.shape;
        if (step.shape->is_bin()) return known_value(step.at(2)) != nullptr;
        if (unit >= 0 && known_value(step.at(unit)) == nullptr) return false;
        if (zone == kImplied) return unit >= 0 && is_second_or_less(step.at(unit));
        return zone == kNone || is_utc(step.at(zone));
    });
}

TimeBound undo_rounding(const TypeFacts& type, TimeBound bound, int digits) {
    return through(type.functions.round_bound, bound, {integer(digits)}, true);
}

TimeBound widened(const TypeFacts& type, TimeBound bound, const Tie& tie, Node* since) {
    Node* others = constant(TIMESTAMPTZOID, TimestampTzGetDatum(tie.others_before));
    return through(
        type.functions.widen_bound, bound,
        {constant(INT8OID, Int64GetDatum(tie.micros)), tie.has_others() ? since : others, others},
        true);
}

}  // namespace ulid
