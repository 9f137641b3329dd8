// The other way round: from conditions on an id to bounds on the column that is tied to it. They
// serve only to prune a table that is partitioned by that column.
#pragma once

#include "pg/planner/catalog/planned_table.hpp"

namespace ulid {

// Conditions, joined by AND, that are true wherever all of these are.
List* tied_times_from(PlannedTable& table, const List* conditions);

}  // namespace ulid
