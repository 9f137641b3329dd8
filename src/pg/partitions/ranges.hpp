// Which partitions a table has, which it lacks, and which of them have expired.
#pragma once

#include "pg/partitions/key_scale.hpp"

namespace ulid {

struct ExistingPartition {
    Oid table;
    TimestampTz since;  // an open end is infinite
    TimestampTz until;
};

struct NewPartition {
    const char* label;
    const char* from;  // the bounds, as SQL
    const char* to;    // null for MAXVALUE
    UnixMillis start;
};

struct WantedPartitions {
    Interval step;
    TimestampTz since;
    TimestampTz through;
};

// Each returns a list in the order of time, without the default partition.
List* existing_partitions(Relation parent, KeyRequest key);
List* missing_partitions(Relation parent, KeyRequest key, const WantedPartitions& wanted);
List* expired_partitions(Relation parent, KeyRequest key, UnixMillis cutoff);  // of OIDs

}  // namespace ulid
