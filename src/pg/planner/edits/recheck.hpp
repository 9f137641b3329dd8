// When a statement finds that another transaction has changed its row, it checks the row again with
// a second copy of its plan. From PostgreSQL 18 on, that copy shares the pruning state of the
// first. It numbers the subplans in it a second time, and prunes by the first one's values, so that
// the statement passes over rows. Our bounds and paths lead statements into this. 18.6 still has
// the bug, so this stays until the oldest supported release is one that mends it.
#pragma once

#include "pg/server/postgres_api.hpp"

namespace ulid {

inline constexpr bool kRecheckSharesPruning = PG_VERSION_NUM >= 180000;

// For a statement whose executor has just been started.
void keep_rechecks_from_pruning(QueryDesc* query);

}  // namespace ulid
