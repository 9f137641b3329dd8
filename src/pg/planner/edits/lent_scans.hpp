// Has the server build index paths for other conditions than the table's own.
#pragma once

#include "pg/planner/edits/scan_conditions.hpp"

namespace ulid {

enum class Joins { kNone, kAll };

struct ScanRequest {
    List* indexes;
    const ScanConditions& conditions;
    Joins joins;
    const List* join_bounds;
};

struct Scans {
    List* indexes;  // copies, since a plan takes a scan's filter from its IndexOptInfo
    List* paths;
    List* partial_paths;
};

// The paths are not yet among the table's own.
Scans build_scans(const PlannedTable& table, const ScanRequest& request);

void add_scans(const PlannedTable& table, Scans scans);

// Leaves a child out of the plan if its constraints contradict the bounds, and says whether it did.
bool exclude_by_constraints(const PlannedTable& table, const Admitted& bounds);

}  // namespace ulid
