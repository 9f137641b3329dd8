// Takes out of our scans' filters what their indexes enforce already.
#pragma once

#include "pg/planner/edits/scan_conditions.hpp"

namespace ulid {

// The paths were built from these conditions, on these copies of the table's indexes.
void shorten_filters(const PlannedTable& table, const List* indexes, const List* paths,
                     const ScanConditions& conditions, const List* join_bounds);

}  // namespace ulid
