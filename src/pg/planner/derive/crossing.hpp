// Bounds that cross a join: if lines.order_id = orders.id, then bounds on orders.id hold for each
// line that finds its order. Only those that we derive from a time cross, so a query without one
// keeps the server's plan.
#pragma once

#include "pg/planner/catalog/planned_table.hpp"

namespace ulid {

// Plain bounds on one of this table's ids. A row that fails one cannot be in the query's result,
// and its absence changes no other row of it.
struct Crossed {
    List* bounds;
    PlannedTable source;  // whose conditions they follow from
};

// A list of Crossed.
List* bounds_from_other_tables(const PlannedTable& table);

}  // namespace ulid
