// Which expressions may stand in a condition of ours. The server works out a bound once more than
// the user asked, and earlier: before whatever guards it, and even if the table has no rows.
#pragma once

#include "pg/planner/catalog/planned_table.hpp"

namespace ulid {

// Only a join's condition may have the columns of other tables.
bool may_be_copied(const PlannedTable& table, Node* condition, bool is_from_join);

// What we add must not make a query fail for want of a privilege that it did not need.
bool may_be_called(PlannerInfo* root, Node* condition);

}  // namespace ulid
