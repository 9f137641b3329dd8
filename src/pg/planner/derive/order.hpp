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
    Node* time;  // the expression without the buckets around it
};

// A list of SortedTime.
List* times_in_order_of_ids(PlannedTable& table);

// Whether no wanted row has a null time or id, so that it does not matter where nulls would sort.
bool has_no_nulls(PlannedTable& table, const SortedTime& time);

}  // namespace ulid
