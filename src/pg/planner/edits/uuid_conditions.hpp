// Between uuid's operators and those of the 16-byte types, which order alike.
#pragma once

#include "pg/planner/catalog/planned_table.hpp"

namespace ulid {

// For the relation hook: gives `id = x::uuid` the operator of the id's own type, in FROM and WHERE.
// This is the one place where a condition is replaced. Only with that operator does the server put
// the value into the column's equivalence class, and so know that the column is constant.
void relabel_uuid_values(PlannedTable& table);

}  // namespace ulid
