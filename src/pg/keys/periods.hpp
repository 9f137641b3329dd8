// The UTC calendar, cut into periods of one length.
#pragma once

#include "pg/server/postgres_api.hpp"

#include "core/ids/time_units.hpp"

namespace ulid {

// Periods are counted from 2001-01-01 00:00, which starts a week, a month, a quarter and a year.
class Periods {
  public:
    // Raises an error unless the step is whole months, or else whole ticks.
    Periods(const Interval& step, std::int64_t tick_millis);

    UnixMillis start_of(UnixMillis time) const { return boundary(index_of(time)); }
    UnixMillis end_of(UnixMillis time) const { return boundary(index_of(time) + 1); }

    // Such as p20260101, or p20260101_1300 for periods that are not whole days.
    const char* label(UnixMillis time) const;

    // The start of the day in a name that has such a label.
    static std::optional<TimestampTz> day_in_name(std::string_view name);

  private:
    std::int64_t index_of(UnixMillis time) const;
    UnixMillis boundary(std::int64_t index) const;

    std::int64_t months_;
    std::int64_t millis_;
};

}  // namespace ulid
