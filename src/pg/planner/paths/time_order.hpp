// An index that is in the order of an id is in the order of its time too.
#pragma once

#include "pg/planner/paths/scan_conditions.hpp"

namespace ulid {

// A list of AdmittedOrder.
List* times_to_sort_by(PlannedTable& table);

struct ScanOrder {
    ScanDirection direction;
    List* pathkeys;
    bool is_descending;  // by the id
};

// A list of ScanOrder: the directions in which the index gives an order with this time that the
// query can use.
List* orders_of(PlannedTable& table, const IndexOptInfo* index, const AdmittedOrder& time);

// `other_versions` is the share of the scanned rows that have no time.
void add_scans_in_order(const PlannedTable& table, const IndexOptInfo* index,
                        const ScanConditions& conditions, const List* orders,
                        double other_versions);

}  // namespace ulid
