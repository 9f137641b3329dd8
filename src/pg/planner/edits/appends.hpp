// What we change of a partitioned table: the conditions by which its Appends prune, and their
// order.
#pragma once

#include "pg/planner/gate/gate.hpp"

namespace ulid {

// These two put bounds among the table's conditions, and take them out again.
void add_restrictions(const PlannedTable& table, const Admitted& bounds);
void remove_restrictions(RelOptInfo* rel);

// Lets constant bounds prune when the query starts.
void disguise_constants(const Admitted& bounds);

// Lets the bounds prune in each turn of a nested loop.
void add_join_restrictions(ParamPathInfo* parameters, const Admitted& bounds);

// Adds an Append for each of these MergeAppends, whose subpaths must follow each other in order.
void add_as_appends(RelOptInfo* rel, const List* merges);

}  // namespace ulid
