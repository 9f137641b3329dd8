// Partitions by range on an id are in the order of its time too. So they can be read one after the
// other, and "the latest 20" need not start a scan of each.
#pragma once

#include "pg/planner/catalog/planned_table.hpp"

namespace ulid {

// Adds an Append beside each of the MergeAppends of the table that sort by the time. Those are
// among the paths of `rel`, which is the table itself or the query's sorted result.
void add_appends_in_order(PlannerInfo* root, RelOptInfo* partitioned, RelOptInfo* rel);

}  // namespace ulid
