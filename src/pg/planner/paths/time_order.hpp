// An index that is in the order of an id is in the order of its time too.
#pragma once

#include "pg/planner/edits/ordered_scans.hpp"

namespace ulid {

// A list of AdmittedOrder.
List* times_to_sort_by(PlannedTable& table);

// A list of ScanOrder: the directions in which the index gives an order with this time that the
// query can use.
List* orders_of(PlannedTable& table, const IndexOptInfo* index, const AdmittedOrder& time);

}  // namespace ulid
