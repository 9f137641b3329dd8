// Which partitions a table has, which it lacks, and which of them have expired.
#pragma once

#include "pg/partitions/key_probe.hpp"
#include "pg/partitions/key_scale.hpp"

namespace ulid {

struct ExistingPartition {
    Oid table;
    TimestampTz since;  // an open end is infinite
    TimestampTz until;
    KeySpan keys;
};

struct NewPartition {
    const char* label;
    KeySpan keys;  // it always has a start
    UnixMillis start;
};

struct WantedPartitions {
    Interval step;
    TimestampTz since;
    TimestampTz through;
};

// A part of a list of partitions: at most so many, of those that start after this time.
struct Portion {
    std::int64_t after_millis;
    int most;
};

// Each returns a list in the order of time, without the default partition.
List* existing_partitions(Relation parent, KeyRequest key);
List* expired_partitions(Relation parent, KeyRequest key, UnixMillis cutoff);
List* missing_partitions(Relation parent, KeyRequest key, const WantedPartitions& wanted,
                         Portion portion);

// The keys that hold an earlier time, if there can be any.
std::optional<KeySpan> keys_before(Relation parent, KeyRequest key, UnixMillis cutoff);

}  // namespace ulid
