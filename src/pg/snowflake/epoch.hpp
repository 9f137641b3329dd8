// The argument epoch_ms.
#pragma once

#include "core/ids/ticks.hpp"
#include "pg/server/sql_function.hpp"

namespace ulid {

// Keeps all arithmetic on times far from overflow.
inline constexpr UnixMillis kLatestSupported = kLatestTime<Ulid>;

// That of the last id which this connection has drawn.
inline std::optional<UnixMillis> latest_epoch;

inline UnixMillis checked_epoch(std::int64_t millis) {
    const UnixMillis epoch{millis};
    if (epoch.count < 0 || epoch.count > kLatestSupported.count) {
        BAD_ARGUMENT(errmsg("epoch_ms must be between 0 and %lld",
                            static_cast<long long>(kLatestSupported.count)));
    }
    return epoch;
}

inline UnixMillis epoch_arg(FunctionCallInfo fcinfo, int index) {
    return checked_epoch(PG_GETARG_INT64(index));
}

}  // namespace ulid
