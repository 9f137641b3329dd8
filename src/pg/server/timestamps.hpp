// Between the server's timestamps, which count microseconds from 2000, and Unix time.
#pragma once

#include "pg/server/postgres_api.hpp"

#include "core/ids/key_ranges.hpp"
#include "core/ids/time_units.hpp"

namespace ulid {

inline constexpr UnixMillis kPostgresEpoch{std::int64_t{POSTGRES_EPOCH_JDATE - UNIX_EPOCH_JDATE} *
                                           SECS_PER_DAY * 1000};

// Takes any value. The infinities become times far outside the range of every id.
inline UnixMillis unix_millis(TimestampTz time) {
    return {floor_div(time, 1000) + kPostgresEpoch.count};
}

inline TimestampTz to_timestamptz(UnixMicros time) {
    return time.count - to_micros(kPostgresEpoch).count;
}

inline Datum to_datum(UnixMicros time) { return TimestampTzGetDatum(to_timestamptz(time)); }
inline Datum to_datum(UnixMillis time) { return to_datum(to_micros(time)); }

// For messages, in the connection's time zone.
inline const char* to_cstring(UnixMillis time) {
    return pstrdup(timestamptz_to_str(to_timestamptz(to_micros(time))));
}

[[noreturn]] inline void time_out_of_range(const char* scheme, UnixMillis first, UnixMillis last) {
    ereport(ERROR, errcode(ERRCODE_DATETIME_VALUE_OUT_OF_RANGE),
            errmsg("timestamp out of range for %s", scheme),
            errdetail("The time must be between %s and %s.", to_cstring(first), to_cstring(last)));
}

// Raises an error unless keys on the scale can hold the time.
template <class Scale>
UnixMillis checked_time(TimestampTz given, const Scale& scale) {
    const UnixMillis time = unix_millis(given);
    if (time.count < scale.first().count || time.count > scale.last().count) {
        time_out_of_range(Scale::kName, scale.first(), scale.last());
    }
    return time;
}

template <class Type>
UnixMillis time_arg(FunctionCallInfo fcinfo, int index) {
    return checked_time(PG_GETARG_TIMESTAMPTZ(index), IdScale<Type>{});
}

}  // namespace ulid
