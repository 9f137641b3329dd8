// The word that orders gen_ulid() and gen_uuidv7() across connections.
//
//   stamp   | milliseconds 48 | counter 16 |
//   ULID    | milliseconds 48 | counter 16 | random 64 |
//   UUIDv7  | milliseconds 48 | ver 4 | counter, high 12 | var 2 | counter, low 4 | random 58 |
//
// For UUIDs, this is method 1 of RFC 9562, section 6.2. Stored ids need not have a counter.
#pragma once

#include "core/generators/clock_steps.hpp"
#include "core/ids/id_types.hpp"
#include "core/ids/ticks.hpp"

namespace ulid {

struct Stamp {
    // Leaves room for the carry to run ahead of the clock, so that the word never wraps.
    static constexpr UnixMillis kLatestClock{kLatestTime<Ulid>.count - kToleratedStepMillis - 1};

    std::uint64_t word;

    constexpr UnixMillis time() const { return {static_cast<std::int64_t>(word >> 16)}; }
};

// A new millisecond starts in the lower half of the counter's range, so that at least 32,768 ids
// fit before the counter carries into the milliseconds.
template <class Entropy>
constexpr Stamp next_stamp(Stamp last, UnixMillis now, Entropy& entropy) {
    if (counts_on(now, last.time())) return {last.word + 1};
    return {static_cast<std::uint64_t>(now.count) << 16 | low_bits(entropy.word(), 15)};
}

inline Id128 make_ulid(Stamp stamp, std::uint64_t random) {
    return Id128::from_words(stamp.word, random);
}

inline Id128 make_uuidv7(Stamp stamp, std::uint64_t random) {
    return Uuidv7::mark(Id128::from_words((stamp.word >> 16 << 16) | low_bits(stamp.word >> 4, 12),
                                          low_bits(stamp.word, 4) << 58 | low_bits(random, 58)));
}

}  // namespace ulid
