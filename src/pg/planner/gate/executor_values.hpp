// The values that the executor works out while a query runs: a subquery's result, and an outer
// query's column. The server calls them PARAM_EXEC.
#pragma once

#include "pg/server/nodes.hpp"

namespace ulid {

bool has_executor_value(Node* expression);

// Before November 2026, Memoize keeps its cache when such a value changes, if the value occurs in a
// key. But the key `d + n / 2` can stay the same while n changes. Any path or estimate of ours
// could invite that plan, so a query that has such a key gets none. Before 18, it also overlooks a
// lateral reference in the output of a subquery that was merged below an outer join.
bool could_invite_stale_memoize(const PlannerInfo* root);

}  // namespace ulid
