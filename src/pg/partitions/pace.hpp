#pragma once

namespace ulid {

// How much is done under one lock.
enum class Pace {
    kAllAtOnce,  // where the call cannot commit
    kFewAtATime,
};

inline constexpr int kFewPartitions = 10;

}  // namespace ulid
