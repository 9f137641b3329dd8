// Bounds on the id among a partitioned table's conditions, by which the server prunes.
// No scan checks them. They follow from the originals, which stay, so they cannot change the
// result.
#pragma once

#include "pg/planner/catalog/planned_table.hpp"

namespace ulid {

// For the relation hook of a partitioned table that the query names.
void prune_while_planning(PlannedTable& table);

// For the relation hook of each of its partitions, at any depth.
void hand_down_bounds(PlannedTable& parent, const RangeTblEntry* partition);

// For the path hook of each partitioned table.
void prune_while_running(PlannedTable& table);

}  // namespace ulid
