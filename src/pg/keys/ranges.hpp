// Which partitions a table has, which it lacks, and which of them have expired.
#pragma once

#include "pg/keys/row_search.hpp"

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

// Each returns a list in the order of time, without the default partition. With a time, the first
// has only those that have expired by then.
List* existing_partitions(Parent parent, std::optional<UnixMillis> cutoff = std::nullopt);
List* missing_partitions(Parent parent, const WantedPartitions& wanted);

}  // namespace ulid
