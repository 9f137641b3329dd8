// Snowflake ids: | zero 1 | milliseconds since an epoch 41 | node 10 | sequence 12 |
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "core/generators/clock_steps.hpp"
#include "core/ids/time_units.hpp"

namespace ulid::snowflake {

inline constexpr UnixMillis kTwitterEpoch{1'288'834'974'657};
inline constexpr int kLastNode = 1023;
inline constexpr int kLastSequence = 4095;
inline constexpr std::int64_t kLastMillis = (std::int64_t{1} << 41) - 1;

// The first id of an epoch's second day. No sequence gets that far, so a smaller number is taken
// for a plain one, which holds no time.
inline constexpr std::int64_t kLeastWithTime = std::int64_t{86'400'000} << 22;

// How far a lease reaches past the id for which it is taken.
inline constexpr std::int64_t kLeaseMillis = 1000;

// A millisecond and a sequence number. It counts from 1970, so one slot serves every epoch.
struct Slot {
    std::int64_t word;

    static constexpr Slot first_of(UnixMillis time) { return {time.count * (kLastSequence + 1)}; }
    static constexpr Slot last_of(UnixMillis time) { return {first_of(time).word + kLastSequence}; }

    constexpr UnixMillis time() const { return {floor_div(word, kLastSequence + 1)}; }
    constexpr std::int64_t sequence() const { return word & kLastSequence; }
};

// Nothing, if the time lies before the epoch or beyond its 41 bits.
constexpr std::optional<std::int64_t> make_id(UnixMillis time, UnixMillis epoch, int node,
                                              std::int64_t sequence) {
    const std::int64_t millis = time.count - epoch.count;
    if (millis < 0 || millis > kLastMillis) return std::nullopt;
    return millis << 22 | std::int64_t{node} << 12 | sequence;
}

constexpr UnixMillis time_of(std::int64_t id, UnixMillis epoch) {
    return {epoch.count + (id >> 22)};
}
constexpr int node_of(std::int64_t id) { return static_cast<int>(id >> 12 & kLastNode); }
constexpr int sequence_of(std::int64_t id) { return static_cast<int>(id & kLastSequence); }

enum class Verdict { kIssue, kWait, kRefuse };

struct Next {
    Verdict verdict;
    Slot slot;
};

// The first free slot, and whether the clock has reached it. Any id up to `old_lease` may have
// been issued before a restart. With no random bits to fall back on, a slot is never used early.
constexpr Next next_slot(Slot last, UnixMillis old_lease, UnixMillis now) {
    const Slot slot{
        std::max({last.word + 1, Slot::last_of(old_lease).word + 1, Slot::first_of(now).word})};
    if (slot.time().count == now.count) return {Verdict::kIssue, slot};
    const UnixMillis last_seen{std::max(last.time().count, old_lease.count - kLeaseMillis)};
    return {far_behind(now, last_seen) ? Verdict::kRefuse : Verdict::kWait, slot};
}

}  // namespace ulid::snowflake
