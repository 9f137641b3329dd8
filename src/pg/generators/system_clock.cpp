#include "pg/generators/system_clock.hpp"

#include "pg/server/locks.hpp"

namespace ulid {

void clock_out_of_range(UnixMicros now, UnixMillis latest) {
    ereport(ERROR, errcode(ERRCODE_DATETIME_VALUE_OUT_OF_RANGE),
            errmsg("system clock is out of range for generating an id"),
            errdetail("The clock reads %s, but must be between %s and %s.",
                      to_cstring(to_millis(now)), to_cstring({0}), to_cstring(latest)));
}

void warn_clock_fell_back(std::int64_t millis) {
    ereport(
        WARNING,
        errmsg("system clock moved back by %.3f seconds", static_cast<double>(millis) / 1000),
        errdetail("New ids follow the clock, and sort before those made just before the step."));
}

void sleep_towards(UnixMillis time) {
    // The latch counts in milliseconds, which is too coarse to wait for the next one. A longer
    // sleep is cut short, in case the clock is set forward.
    constexpr long kLongestSleepMillis = 100;
    const std::int64_t micros = to_timestamptz(to_micros(time)) - GetCurrentTimestamp();
    if (micros > 1000) {
        sleep_on_latch(std::min<std::int64_t>(micros / 1000, kLongestSleepMillis));
    } else if (micros > 0) {
        pg_usleep(micros);
    }
    CHECK_FOR_INTERRUPTS();
}

}  // namespace ulid
