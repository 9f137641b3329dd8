// The server has bugs that prune a partition which has rows, and ../README.md lists them. These
// functions keep our bounds and our paths away from the trees and the conditions that trigger them.
// All but the rule for local times can go with the last releases that lack the fixes named there.
#pragma once

#include "pg/planner/catalog/planned_table.hpp"

namespace ulid {

// Those of the conditions, which are joined by AND, that may be added to a partitioned table.
List* safe_bounds(PlannedTable& table, const List* conditions);

// A scan for each outer row lets the server prune by the user's own join clauses, in each turn of
// the nested loop. This says whether that could meet one of its bugs. One such scan makes it prune
// all that is appended to the table, so every level of its tree and of its UNION ALL counts.
bool could_prune_wrongly_by_joins(const PlannerInfo* root, const RelOptInfo* table);

// The server plans min() and max() as subqueries for one row, to which it adds a test for null. On
// a partition key, that test can lose the default partition: it is the second bug in README.md.
// This says whether a scan of the leaf in that order would invite such a plan.
bool could_lose_default_partition(const PlannedTable& leaf, EquivalenceClass* order);

}  // namespace ulid
