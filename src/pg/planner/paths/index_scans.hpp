// Has the server build index paths for other conditions than the table's own.
#pragma once

#include "pg/planner/paths/scan_conditions.hpp"

namespace ulid {

enum class Joins { kNone, kAll };

struct ScanRequest {
    // Copies, from copy_for_scan(). The plan takes a scan's filter from its IndexOptInfo.
    List* indexes;
    const ScanConditions& conditions;
    Joins joins;
    const List* join_bounds;
    bool wants_partial_paths;
};

struct Scans {
    List* paths;
    List* partial_paths;
};

IndexOptInfo* copy_for_scan(const IndexOptInfo* index);

// The paths are not yet among the table's own.
Scans build_scans(const PlannedTable& table, const ScanRequest& request);

void add_scans(const PlannedTable& table, Scans scans);

}  // namespace ulid
