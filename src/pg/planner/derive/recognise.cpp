#include "pg/planner/derive/recognise.hpp"

namespace ulid {
namespace {

std::optional<IdTime> time_by_function(PlannedTable& table, Oid function, Var* id) {
    const TypeFacts type = facts_of_type(id->vartype);
    if (!type.is_current) return std::nullopt;
    IdTime time{id, type, MAX_TIMESTAMP_PRECISION, false, false, false, std::nullopt};
    if (function == type.to_time) return time;
    if (!type.has_uuid_bytes()) return std::nullopt;

    const UuidTimeFunction kind = function == type.functions.uuidv7_time
                                      ? UuidTimeFunction::kVersion7
                                      : uuid_time_function(function);
    if (kind == UuidTimeFunction::kNone) return std::nullopt;
    const IdColumn* column = table.facts().id(id->varattno);
    const UuidVersions proven = column != nullptr ? column->versions : UuidVersions::kAny;
    // The time of version 1 or 6 lies in other bits.
    if (kind == UuidTimeFunction::kOtherVersions && proven == UuidVersions::kAny) {
        return std::nullopt;
    }
    time.needs_version_7 = proven != UuidVersions::kSeven;
    return time;
}

std::optional<IdTime> time_by_tie(PlannedTable& table, const Var* column) {
    const TiedColumn* tied = table.facts().tie(column->varattno);
    if (tied == nullptr) return std::nullopt;
    Var* id = table.column(tied->tie.id, column);
    const TypeFacts type = facts_of_type(id->vartype);
    if (!type.is_current) return std::nullopt;
    return IdTime{id, type, MAX_TIMESTAMP_PRECISION, true, false, false, tied->tie};
}

std::optional<IdTime> time_in_column(PlannedTable& table, const Var* column) {
    const TimeColumn* generated = table.facts().time(column->varattno);
    if (generated == nullptr) return time_by_tie(table, column);
    auto time = time_by_function(table, generated->function, table.column(generated->id, column));
    if (!time) return std::nullopt;
    time->digits = generated->digits;
    time->is_stored = true;
    time->may_be_stale = is_uuid_extract_timestamp(generated->function) && !generated->is_not_null;
    time->needs_version_7 |= time->may_be_stale;
    return time;
}

}  // namespace

// By now the server has pulled up views, and has put virtual columns' expressions in their place.
std::optional<IdTime> recognise_time(PlannedTable& table, Node* expression) {
    const Oid type = exprType(expression);
    if (type != TIMESTAMPTZOID && type != TIMESTAMPOID) return std::nullopt;
    const Unrounded given = without_rounding(expression);
    std::optional<IdTime> time;
    if (const Var* column = table.own_column(given.value)) {
        time = time_in_column(table, column);
    } else if (const FuncExpr* call = as_call_of_one(given.value)) {
        Var* id = table.own_column(argument(call->args, 0));
        if (id != nullptr) time = time_by_function(table, call->funcid, id);
    }
    // Rounding twice can move a time further than rounding once.
    if (!time || given.casts + (time->is_rounded() ? 1 : 0) > 1) return std::nullopt;
    // Unlike an id, a tied column has microseconds.
    if (time->tie && given.digits < MAX_TIMESTAMP_PRECISION) return std::nullopt;
    time->digits = std::min(time->digits, given.digits);
    return time;
}

}  // namespace ulid
