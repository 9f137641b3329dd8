// The checks of id_maintain_partitions() against mistakes that would drop rows which should be
// kept.
#pragma once

#include "pg/partitions/ranges.hpp"

namespace ulid {

struct MaintenanceCall {
    Oid parent;
    KeyRequest key;
    WantedPartitions wanted;  // from now on
    std::optional<TimestampTz> older_than;
};

// Reads the arguments, and refuses those that are wrong for any table.
MaintenanceCall checked_call(FunctionCallInfo fcinfo);

// Refuses a call that does not fit the partitions that the table has.
void check_against_table(const MaintenanceCall& call, Relation parent);

}  // namespace ulid
