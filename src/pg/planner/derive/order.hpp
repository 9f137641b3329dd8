// Which expressions have an id's order. That asks more than giving bounds does: a greater id must
// never have an earlier time, and no row that the query wants may have a null one.
#pragma once

#include "pg/planner/catalog/planned_table.hpp"

namespace ulid {

// An id's time by which the query may want the table sorted.
struct SortedTime {
    Node* expression;
    Var* id;
    EquivalenceClass* set;
    bool needs_version_7;
};

// A list of SortedTime.
List* times_in_order_of_ids(PlannedTable& table);

}  // namespace ulid
