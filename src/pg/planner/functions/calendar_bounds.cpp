// The functions that undo a step of the calendar when a query runs. Each takes a bound on the
// step's result and its btree strategy, and gives an inclusive bound on the step's argument. A
// bound that is too wide costs time, and one that is too narrow would lose rows. None may raise an
// error.
#include "pg/planner/functions/calendar_bounds.hpp"

#include "pg/planner/functions/bounds.hpp"
#include "pg/server/nodes.hpp"
#include "pg/server/timestamps.hpp"

namespace ulid {
namespace {

struct Inclusive {
    Timestamp value;
    bool is_lower;

    // A value that was clamped on its way here may stand for any earlier one.
    bool is_open() const { return is_lower && value < (kEarlyDate + 366) * USECS_PER_DAY; }
    Datum open() const { return TimestampGetDatum(is_lower ? DT_NOBEGIN : DT_NOEND); }
};

Inclusive bound_args(FunctionCallInfo fcinfo) {
    const int strategy = PG_GETARG_INT32(1);
    const int past = strategy == BTGreaterStrategyNumber ? 1
                     : strategy == BTLessStrategyNumber  ? -1
                                                         : 0;
    return {clamped(PG_GETARG_TIMESTAMP(0)) + past, strategy > BTEqualStrategyNumber};
}

char* lower_case(std::string_view word) {
    return downcase_truncate_identifier(word.data(), static_cast<int>(word.size()), false);
}

// In seconds east of Greenwich.
struct Offsets {
    std::int64_t least;
    std::int64_t most;
};

// SET TIME ZONE takes offsets of up to a week.
constexpr std::int64_t kWeek = std::int64_t{7} * SECS_PER_DAY;
constexpr Offsets kAnyOffset{-kWeek - SECS_PER_DAY, kWeek + SECS_PER_DAY};

// All that the zone has between the two Unix times.
Offsets offsets_between(const pg_tz* zone, pg_time_t from, pg_time_t until) {
    Offsets found{kAnyOffset.most, kAnyOffset.least};
    for (;;) {
        long before = 0;
        long after = 0;
        int is_summer = 0;
        pg_time_t change = 0;
        const int changes =
            pg_next_dst_boundary(&from, &before, &is_summer, &change, &after, &is_summer, zone);
        if (changes < 0 || (changes > 0 && change <= from)) return kAnyOffset;
        found = {std::min<std::int64_t>(found.least, before),
                 std::max<std::int64_t>(found.most, before)};
        if (changes == 0 || change > until) return found;
        from = change;
    }
}

// The offsets that can matter for a bound at this time, be it local or not. Local time is not
// monotonic, so that takes those on both sides of any change nearby. The first look is wide enough
// for any zone, and says how wide the second must be. Two more days cover how
// DetermineTimeZoneOffset() reads a local time that came twice, or never.
Offsets offsets_near(const pg_tz* zone, Timestamp time, bool is_local) {
    const pg_time_t centre = floor_div(unix_millis(time).count, 1000);
    const Offsets wide = offsets_between(zone, centre - 3 * kWeek, centre + 3 * kWeek);
    const std::int64_t margin = wide.most - wide.least + std::int64_t{2} * SECS_PER_DAY;
    return offsets_between(zone, centre - (is_local ? wide.most : 0) - margin,
                           centre - (is_local ? wide.least : 0) + margin);
}

// A zone, or else the offsets that it can have.
struct Zone {
    const pg_tz* rules;
    Offsets offsets;
};

// A null name is the connection's zone. Another is read as AT TIME ZONE reads it: first as an
// abbreviation, and then as a zone.
Zone zone_arg(FunctionCallInfo fcinfo, int index) {
    if (PG_ARGISNULL(index)) return {session_timezone, kAnyOffset};
    const std::string_view name = short_arg(fcinfo, index).start;
    if (name.size() > TZ_STRLEN_MAX) return {nullptr, kAnyOffset};
    int offset = 0;
    const int kind = decode_zone_abbreviation(lower_case(name), &offset);
    if (kind == TZ || kind == DTZ) return {nullptr, {offset, offset}};
    // An abbreviation whose meaning has changed can have an offset that its zone had long before.
    return {kind != DYNTZ ? pg_tzset(pnstrdup(name.data(), name.size())) : nullptr, kAnyOffset};
}

// Whether offsets_near() finds a single offset for every bound that comes of this time and unit.
// Such a bound lies within one unit of it, and within three days more for the zones that it passes.
bool is_steady(Zone zone, Timestamp time, const Interval& unit) {
    if (zone.rules != nullptr) {
        const pg_time_t centre = floor_div(unix_millis(time).count, 1000);
        const pg_time_t reach = (std::int64_t{31} * unit.month + unit.day + 7) * SECS_PER_DAY;
        const Offsets wide =
            offsets_between(zone.rules, centre - reach - 3 * kWeek, centre + reach + 3 * kWeek);
        const std::int64_t margin = reach + wide.most - wide.least;
        if (std::max(-wide.least, wide.most) >= SECS_PER_DAY) return false;
        zone.offsets = offsets_between(zone.rules, centre - margin, centre + margin);
    }
    return zone.offsets.least == zone.offsets.most;
}

bool is_steady(FunctionCallInfo fcinfo) {
    const Oid type = get_fn_expr_argtype(fcinfo->flinfo, 0);
    const auto unit = length_of_unit(short_arg(fcinfo, 1).start);
    if (!is_time_type(type) || !unit || unit->month > MONTHS_PER_YEAR) return false;
    const Timestamp time =
        type == DATEOID ? std::clamp(PG_GETARG_DATEADT(0), kEarlyDate, kLateDate) * USECS_PER_DAY
                        : clamped(PG_GETARG_TIMESTAMP(0));
    // Near the ends, a bound may have been clamped or opened.
    constexpr int kMargin = 3 * 366;
    return time > (kEarlyDate + kMargin) * USECS_PER_DAY &&
           time < (kLateDate - kMargin) * USECS_PER_DAY &&
           is_steady({session_timezone, kAnyOffset}, time, *unit) &&
           is_steady(zone_arg(fcinfo, 2), time, *unit);
}

}  // namespace

std::optional<Interval> length_of_unit(std::string_view unit) {
    struct Unit {
        int code;
        Interval length;  // microseconds, days, months
    };
    constexpr std::array<Unit, 13> kUnits{{{DTK_MICROSEC, {1, 0, 0}},
                                           {DTK_MILLISEC, {1000, 0, 0}},
                                           {DTK_SECOND, {USECS_PER_SEC, 0, 0}},
                                           {DTK_MINUTE, {USECS_PER_MINUTE, 0, 0}},
                                           {DTK_HOUR, {USECS_PER_HOUR, 0, 0}},
                                           {DTK_DAY, {0, 1, 0}},
                                           {DTK_WEEK, {0, 7, 0}},
                                           {DTK_MONTH, {0, 0, 1}},
                                           {DTK_QUARTER, {0, 0, 3}},
                                           {DTK_YEAR, {0, 0, 12}},
                                           {DTK_DECADE, {0, 0, 120}},
                                           {DTK_CENTURY, {0, 0, 1200}},
                                           {DTK_MILLENNIUM, {0, 0, 12'000}}}};
    int code = 0;
    if (DecodeUnits(0, lower_case(unit), &code) != UNITS) return std::nullopt;
    for (const Unit& known : kUnits) {
        if (known.code == code) return known.length;
    }
    return std::nullopt;
}

// Whether no clock changes near the value, so that the bounds for it are exact. It is asked for
// each row, with a constant unit and zone, and so keeps its answer.
SQL_FUNCTION(id_zone_is_steady) {
    struct Last {
        Datum value;
        const pg_tz* own_zone;
        bool answer;
    };
    if (PG_ARGISNULL(0) || PG_ARGISNULL(1)) PG_RETURN_BOOL(false);
    void*& kept = fcinfo->flinfo->fn_extra;
    if (kept == nullptr) kept = MemoryContextAllocZero(fcinfo->flinfo->fn_mcxt, sizeof(Last));
    Last& last = *static_cast<Last*>(kept);
    if (last.value != PG_GETARG_DATUM(0) || last.own_zone != session_timezone) {
        last = {PG_GETARG_DATUM(0), session_timezone, is_steady(fcinfo)};
    }
    PG_RETURN_BOOL(last.answer);
}

// Halves are rounded away from the year 2000, so the bounds let in both.
SQL_FUNCTION(id_round_bound) {
    const Inclusive bound = bound_args(fcinfo);
    std::int64_t unit = USECS_PER_SEC;
    for (int digits = std::min(PG_GETARG_INT32(2), MAX_TIMESTAMP_PRECISION); digits > 0; --digits) {
        unit /= 10;
    }
    PG_RETURN_TIMESTAMPTZ(bound.is_lower ? -floor_div(-bound.value, unit) * unit - unit / 2
                                         : floor_div(bound.value, unit) * unit + unit / 2);
}

SQL_FUNCTION(id_trunc_bound) {
    const Inclusive bound = bound_args(fcinfo);
    const auto length = length_of_unit(short_arg(fcinfo, 2).start);
    if (!length || bound.is_open()) return bound.open();
    const Datum start =
        DirectFunctionCall2(timestamp_trunc, PG_GETARG_DATUM(2), TimestampGetDatum(bound.value));
    if (bound.is_lower && DatumGetTimestamp(start) == bound.value) return start;
    const Datum next = DirectFunctionCall2(timestamp_pl_interval, start, PointerGetDatum(&*length));
    PG_RETURN_TIMESTAMP(DatumGetTimestamp(next) - (bound.is_lower ? 0 : 1));
}

// A null zone is the connection's. If the user's zone is null, no row is wanted, and any bound will
// do. The last argument says whether the bound is on local time and the result on UTC, or the
// reverse.
SQL_FUNCTION(id_zone_bound) {
    if (PG_ARGISNULL(0) || PG_ARGISNULL(1) || PG_ARGISNULL(3)) PG_RETURN_NULL();
    const Inclusive bound = bound_args(fcinfo);
    if (bound.is_open()) return bound.open();
    const bool is_local = PG_GETARG_BOOL(3);
    const Zone zone = zone_arg(fcinfo, 2);
    const Offsets offsets =
        zone.rules != nullptr ? offsets_near(zone.rules, bound.value, is_local) : zone.offsets;
    const std::int64_t seconds = is_local ? -(bound.is_lower ? offsets.most : offsets.least)
                                          : (bound.is_lower ? offsets.least : offsets.most);
    PG_RETURN_TIMESTAMP(bound.value + seconds * USECS_PER_SEC);
}

}  // namespace ulid
