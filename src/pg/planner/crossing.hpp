// Bounds that cross a join: if lines.order_id = orders.id, then bounds on orders.id hold for each
// line that finds its order.
#pragma once

#include "pg/planner/planned_table.hpp"

namespace ulid {

// Plain bounds on this table's ids. A row that fails one cannot be in the query's result, and its
// absence changes no other row of it.
List* bounds_from_other_tables(const PlannedTable& table);

}  // namespace ulid
