#pragma once

#include "pg/types/id_kind.hpp"

namespace ulid {

// These lie beyond the times of every id and of every column that is tied to one, and well within
// what the server can convert.
inline constexpr DateADT kEarlyDate = -2500 * 366;
inline constexpr DateADT kLateDate = 20'000 * 366;

inline Timestamp clamped(Timestamp time) {
    return std::clamp<Timestamp>(time, kEarlyDate * USECS_PER_DAY, kLateDate * USECS_PER_DAY);
}

// What <type>_first_from() and its three fellows give. See core/ids/time_bounds.hpp.
std::optional<Datum> id_bound_at(IdKind kind, int strategy, TimestampTz time);

}  // namespace ulid
