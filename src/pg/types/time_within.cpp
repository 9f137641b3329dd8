#include "pg/types/time_within.hpp"

#include "pg/server/as_owner.hpp"
#include "pg/server/nodes.hpp"
#include "pg/server/timestamps.hpp"
#include "pg/types/id_kind.hpp"

namespace ulid {
namespace {

constexpr int kLongestYears = 1000;

// A timestamp has the bits of the same time in UTC. A CHECK would take null for true.
template <class Type, bool IsPlainUuid = false>
Datum time_within(FunctionCallInfo fcinfo) {
    const std::int64_t distance = PG_ARGISNULL(2) ? 0 : checked_distance(*PG_GETARG_INTERVAL_P(2));
    if (PG_ARGISNULL(0) || PG_ARGISNULL(1) || PG_ARGISNULL(2) || PG_ARGISNULL(3))
        PG_RETURN_BOOL(false);
    const auto id = id_arg<Type>(fcinfo, 0);
    const TimestampTz at = PG_GETARG_TIMESTAMPTZ(1);
    if constexpr (IsPlainUuid) {
        if (uuid_version(id) != 7) PG_RETURN_BOOL(at < PG_GETARG_TIMESTAMPTZ(3));
    }
    const TimestampTz time = to_timestamptz(to_micros(time_of<Type>(id)));
    PG_RETURN_BOOL(time - distance <= at && at <= time + distance);
}

}  // namespace

// An infinite interval has months.
std::optional<std::int64_t> fixed_length(const Interval& distance) {
    constexpr std::int64_t kDays = std::int64_t{kLongestYears} * 366;
    const auto is_within = [](std::int64_t value, std::int64_t most) {
        return -most <= value && value <= most;
    };
    if (distance.month != 0 || !is_within(distance.day, kDays) ||
        !is_within(distance.time, kDays * USECS_PER_DAY)) {
        return std::nullopt;
    }
    const std::int64_t micros = distance.day * USECS_PER_DAY + distance.time;
    return micros >= 0 ? std::optional{micros} : std::nullopt;
}

std::int64_t checked_distance(const Interval& distance) {
    if (const auto micros = fixed_length(distance)) return *micros;
    BAD_ARGUMENT(
        errmsg("\"distance\" must be a fixed length of time"),
        errdetail(
            "It must have no months or years, and must not be negative or longer than %d years.",
            kLongestYears),
        errhint("Write it in days or smaller units, such as '1 hour' or '31 days'."));
}

std::optional<Tie> as_tie(Oid table, Node* condition) {
    constexpr std::string_view kSuffix = "_time_within";
    const FuncExpr* call = NODE_AS(FuncExpr, condition);
    const std::string_view name = call != nullptr ? entry_point_of(call->funcid) : "";
    if (name.size() < kSuffix.size() || name.substr(name.size() - kSuffix.size()) != kSuffix) {
        return std::nullopt;
    }
    HeapTuple function = SearchSysCache1(PROCOID, ObjectIdGetDatum(call->funcid));
    if (function == nullptr) return std::nullopt;
    const List* given = expand_function_arguments(call->args, false, BOOLOID, function);
    ReleaseSysCache(function);

    const Var* id = NODE_AS(Var, without_relabeling(argument(given, 0)));
    const Var* time = NODE_AS(Var, without_relabeling(argument(given, 1)));
    const Const* distance = known_value(simplified(table, argument(given, 2)));
    const Const* others = known_value(simplified(table, argument(given, 3)));
    if (id == nullptr || time == nullptr || distance == nullptr || others == nullptr ||
        getBaseType(id->vartype) != getBaseType(exprType(argument(given, 0)))) {
        return std::nullopt;
    }
    const auto micros = fixed_length(*DatumGetIntervalP(distance->constvalue));
    if (!micros) return std::nullopt;
    return Tie{
        id->varattno, time->varattno, *micros,
        getBaseType(id->vartype) == UUIDOID ? DatumGetTimestampTz(others->constvalue) : DT_NOBEGIN};
}

SQL_FUNCTIONS(ID_TYPES, time_within, time_within);
SQL_FUNCTION(uuid_time_within) { return time_within<Ulid, true>(fcinfo); }

}  // namespace ulid
