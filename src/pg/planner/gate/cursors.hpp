// UPDATE and DELETE ... WHERE CURRENT OF fail in execCurrentOf() if the cursor's plan lacks one of
// the table's partitions or children. So nothing may be left out of such a plan.
#pragma once

#include "pg/planner/catalog/planned_table.hpp"

namespace ulid {

// Whether the statement that is being planned is a cursor's. The planner hook sets it, and so it is
// unknown in the statement during which that hook is installed.
inline std::optional<bool> is_planning_cursor;

bool could_be_subject_of_current_of(const PlannerInfo* root);

// The server carries a replaced equality across joins, and prunes the other tables by it.
bool could_prune_other_table_under_cursor(const PlannedTable& table);

}  // namespace ulid
