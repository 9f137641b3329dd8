// The checks against mistakes that would drop rows which should be kept.
#pragma once

#include "pg/keys/ranges.hpp"
#include "pg/locks/lock_retrier.hpp"

namespace ulid {

struct MaintenanceCall {
    Parent parent;
    WantedPartitions wanted;  // from now on
    std::optional<TimestampTz> older_than;
    bool detach_only;
};

// Reads the arguments of id_maintain_partitions(), and refuses those that are wrong for any table.
MaintenanceCall checked_call(FunctionCallInfo fcinfo);

// Refuses a call that does not fit the partitions that the table has.
void check_against_table(LockRetrier& locks, const MaintenanceCall& call);

// Refuses an epoch that is only the caller's word, if the partitions' names contradict it.
void check_epoch(LockRetrier& locks, Parent parent);

}  // namespace ulid
