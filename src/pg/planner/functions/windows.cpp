// The SQL functions here end up in plans. All are LEAKPROOF: none may raise an error. Each takes a
// value and the btree strategy of the bound that is wanted.
#include "pg/planner/functions/windows.hpp"

#include "pg/planner/functions/bounds.hpp"
#include "pg/server/nodes.hpp"
#include "pg/server/timestamps.hpp"

namespace ulid {
namespace {

bool wants_lower(FunctionCallInfo fcinfo) { return PG_GETARG_INT32(1) > BTEqualStrategyNumber; }

// Anyone can call these, with any distance.
std::int64_t distance_arg(FunctionCallInfo fcinfo) {
    return std::clamp<std::int64_t>(PG_GETARG_INT64(2), 0, USECS_PER_DAY * 366 * 2000);
}

}  // namespace

Window tied_window(const TypeFacts& type, Datum id, bool is_equal, const Tie& tie) {
    const TimestampTz time = with_type(type.kind, [&](auto ours) {
        return to_timestamptz(to_micros(time_of<decltype(ours)>(id_from<decltype(ours)>(id))));
    });
    const Window near{time - tie.micros, time + tie.micros};
    if (!tie.has_others()) return near;
    // Other versions lie all over the range of ids.
    const TimestampTz before = tie.others_before - 1;
    const TimestampTz last_other = IS_VALID_TIMESTAMP(before) ? before : tie.others_before;
    if (!is_equal) return {DT_NOBEGIN, std::max<TimestampTz>(near.last, last_other)};
    const bool has_time = !type.has_uuid_bytes() || uuid_version(id_from<Ulid>(id)) == 7;
    return has_time ? near : Window{DT_NOBEGIN, last_other};
}

Span<Window> covering_windows(Span<Window> windows, std::size_t most) {
    auto* gaps = allocate<std::uint64_t>(windows.count);
    return {windows.items, join_windows(windows.items, windows.count, most, gaps)};
}

Span<Window> windows_of_times(Datum array, std::size_t most) {
    const Span<Datum> times = elements_of(array);
    Span<Window> windows{allocate<Window>(times.count), 0};
    for (const Datum time : times) {
        windows.items[windows.count++] = {DatumGetTimestamp(time), DatumGetTimestamp(time)};
    }
    return covering_windows(windows, most);
}

// Moves a bound outwards by a tie's distance. It is open if the wanted rows can start before
// `others_before`, since nothing is known of those rows' ids.
SQL_FUNCTION(id_widen_bound) {
    const bool is_lower = wants_lower(fcinfo);
    if (PG_GETARG_TIMESTAMPTZ(3) < PG_GETARG_TIMESTAMPTZ(4)) {
        PG_RETURN_TIMESTAMPTZ(is_lower ? DT_NOBEGIN : DT_NOEND);
    }
    const TimestampTz time = PG_GETARG_TIMESTAMPTZ(0);
    PG_RETURN_TIMESTAMPTZ(clamped(time) +
                          (is_lower ? -distance_arg(fcinfo) : distance_arg(fcinfo)));
}

// It takes an id, or an array of them. For those, it gives the window that covers all.
SQL_FUNCTION(id_tied_bound) {
    const Oid given = get_fn_expr_argtype(fcinfo->flinfo, 0);
    const bool is_array = !facts_of_type(given).is_id();
    const TypeFacts type = facts_of_type(is_array ? get_base_element_type(given) : given);
    if (!type.is_id()) PG_RETURN_NULL();
    const Tie tie{InvalidAttrNumber, InvalidAttrNumber, distance_arg(fcinfo),
                  PG_GETARG_TIMESTAMPTZ(4)};
    const Span<Datum> ids =
        is_array ? elements_of(PG_GETARG_DATUM(0)) : Span<Datum>{&PG_GETARG_DATUM(0), 1};
    Window all{DT_NOEND, DT_NOBEGIN};
    for (const Datum id : ids) {
        const Window one = tied_window(type, id, PG_GETARG_BOOL(3), tie);
        all = {std::min(all.first, one.first), std::max(all.last, one.last)};
    }
    PG_RETURN_TIMESTAMPTZ(wants_lower(fcinfo) ? all.first : all.last);
}

// Null, if the times need fewer windows.
SQL_FUNCTION(id_list_bound) {
    const Oid type = ARR_ELEMTYPE(PG_GETARG_ARRAYTYPE_P(0));
    const int part = PG_GETARG_INT32(2);
    const int parts = PG_GETARG_INT32(3);
    if ((type != TIMESTAMPTZOID && type != TIMESTAMPOID) || parts < 1) PG_RETURN_NULL();
    const Span<Window> windows = windows_of_times(PG_GETARG_DATUM(0), parts);
    if (static_cast<std::size_t>(part) >= windows.count) PG_RETURN_NULL();
    PG_RETURN_TIMESTAMP(wants_lower(fcinfo) ? windows.items[part].first : windows.items[part].last);
}

}  // namespace ulid
