#pragma once

#include "pg/planner/catalog/planned_table.hpp"

namespace ulid {

// `id = ANY (x)` with uuid's operator, if an index with one of uuid's classes needs that. Else
// null.
Node* list_condition_as_uuid(const PlannedTable& table, Node* condition);

}  // namespace ulid
