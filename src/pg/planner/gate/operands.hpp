// Which expressions may stand in a condition of ours. The server works out a bound once more than
// the user asked, and earlier: before whatever guards it, and even if the table has no rows.
#pragma once

#include "pg/planner/catalog/planned_table.hpp"

namespace ulid {

// Only a join's condition may have the columns of other tables.
bool may_be_copied(const PlannedTable& table, Node* condition, bool is_from_join);

}  // namespace ulid
