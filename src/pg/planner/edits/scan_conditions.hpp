// A table's conditions as our scans check them. The table's own stay as they are.
#pragma once

#include "pg/planner/gate/gate.hpp"

namespace ulid {

// A condition of the table's, and the RestrictInfos that together are exactly the same.
struct Equivalent {
    RestrictInfo* original;
    List* parts;

    // If this is given, they are the same only where no clock changes. It is the original behind a
    // test for that, and a scan that enforces the parts can check it instead.
    RestrictInfo* shortcut;
};

// Each list is of RestrictInfo, and together they are true for exactly the table's rows.
struct ScanConditions {
    List* on_ids = NIL;     // what was derived, and copies of bounds that were written on an id
    List* others = NIL;     // the conditions that gave nothing
    List* rechecked = NIL;  // the originals of loose bounds
    List* loose = NIL;      // those of on_ids that need no check, since their originals get one

    // The same rows, spelled in the way that is estimated best.
    List* for_estimate = NIL;
    List* for_index_costs_only = NIL;  // the rest of on_ids

    List* equivalents = NIL;

    bool has_derived = false;

    List* all() const { return list_concat(list_concat_copy(on_ids, others), rechecked); }
};

ScanConditions scan_conditions(PlannedTable& table);

// The same rows, with the one range that covers all arms of the ORs. A scan in order needs that.
ScanConditions for_one_range(PlannedTable& table, const ScanConditions& own);

// A copy in which other selectivities can be stored.
ScanConditions for_other_estimates(const PlannedTable& table, const ScanConditions& own);

// Adds bounds that follow from the scan's conditions, as far as the gate admits them, and returns
// those. They take no part in the row estimate.
const List* add_implied(PlannedTable& table, ScanConditions& scan, const Candidate& candidate);

// A bound that is derived from a join's condition.
struct JoinBound {
    RestrictInfo* bound;
    RestrictInfo* original;
    bool is_exact;
};

// A list of JoinBound, from the table's join clauses.
List* join_bounds(PlannedTable& table);

}  // namespace ulid
