// More ways to scan one table. All that the server has found stay candidates.
#pragma once

#include "pg/planner/catalog/planned_table.hpp"

namespace ulid {

// Also sets the table's estimate, on which the costs of the new paths depend.
void add_paths(PlannedTable& table);

}  // namespace ulid
