// Index scans that claim the order of a time.
#pragma once

#include "pg/planner/edits/scan_conditions.hpp"

namespace ulid {

struct ScanOrder {
    ScanDirection direction;
    List* pathkeys;
    bool is_descending;  // by the id
};

// The order of a forward scan, with the time before the id that the index has at that position.
List* pathkeys_with_time(const PlannedTable& table, const IndexOptInfo* index, int position,
                         const AdmittedOrder& time);

// `orders` is a list of ScanOrder, and `other_versions` the share of the scanned rows with no time.
void add_scans_in_order(const PlannedTable& table, const IndexOptInfo* index,
                        const ScanConditions& conditions, const List* orders,
                        double other_versions);

}  // namespace ulid
