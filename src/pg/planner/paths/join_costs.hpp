// cost_append() charges each turn of a nested loop for all partitions, although the turn prunes
// most of them. So the server would read a whole table for a hash join rather than look up five
// ids.
#pragma once

#include "pg/planner/gate/gate.hpp"

namespace ulid {

// If these bounds are a window on a tied column, it scales the cost of the Appends with these
// parameters to the partitions that such a window covers.
void charge_for_one_window(PlannedTable& table, const ParamPathInfo* parameters,
                           const Admitted& bounds);

}  // namespace ulid
