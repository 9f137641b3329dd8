// The functions that the planner puts into a plan. All are LEAKPROOF: none may raise an error.
#include "pg/planner/functions/bounds.hpp"

#include "core/ids/time_bounds.hpp"
#include "pg/server/timestamps.hpp"

namespace ulid {
namespace {

template <class Type>
std::optional<Datum> bound_of_type(int strategy, TimestampTz given) {
    const UnixMicros time{clamped(given) + to_micros(kPostgresEpoch).count};
    const auto id = strategy == BTLessStrategyNumber        ? last_before<Type>(time)
                    : strategy == BTLessEqualStrategyNumber ? last_until<Type>(time)
                    : strategy == BTGreaterStrategyNumber   ? first_after<Type>(time)
                                                            : first_from<Type>(time);
    if (!id) return std::nullopt;
    return to_datum(*id);
}

template <int Strategy>
struct BoundFor {
    template <class Type>
    static Datum call(PG_FUNCTION_ARGS) {
        const auto id = bound_of_type<Type>(Strategy, PG_GETARG_TIMESTAMPTZ(0));
        if (!id) PG_RETURN_NULL();
        return *id;
    }
};

}  // namespace

std::optional<Datum> id_bound_at(IdKind kind, int strategy, TimestampTz time) {
    return with_type(kind,
                     [&](auto ours) { return bound_of_type<decltype(ours)>(strategy, time); });
}

SQL_FUNCTIONS(ID_TYPES, first_from, BoundFor<BTGreaterEqualStrategyNumber>::call);
SQL_FUNCTIONS(ID_TYPES, first_after, BoundFor<BTGreaterStrategyNumber>::call);
SQL_FUNCTIONS(ID_TYPES, last_until, BoundFor<BTLessEqualStrategyNumber>::call);
SQL_FUNCTIONS(ID_TYPES, last_before, BoundFor<BTLessStrategyNumber>::call);

// A date can be too large to cast, and still compares.
SQL_FUNCTION(id_clamped_date) {
    return DirectFunctionCall1(
        date_timestamptz, DateADTGetDatum(std::clamp(PG_GETARG_DATEADT(0), kEarlyDate, kLateDate)));
}

SQL_FUNCTION(id_clamped_timestamp) {
    return DirectFunctionCall1(timestamp_timestamptz,
                               TimestampGetDatum(clamped(PG_GETARG_TIMESTAMP(0))));
}

SQL_FUNCTION(uuidv7_or_null) {
    if (Uuidv7::check(uuid_arg(fcinfo, 0))) PG_RETURN_NULL();
    return PG_GETARG_DATUM(0);
}

}  // namespace ulid
