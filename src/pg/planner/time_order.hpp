// An index that is in the order of an id is in the order of its time too.
#pragma once

#include "pg/planner/scan_conditions.hpp"

namespace ulid {

// An id's time by which the query may want the table sorted.
struct SortedTime {
    Node* expression;
    Var* id;
    const EquivalenceClass* set;
    bool needs_version_7;
};

// A list of SortedTime. The null times of other versions than 7 lie all over an index. So such a
// time is listed only if the table's conditions leave those rows out.
List* times_to_sort_by(PlannedTable& table);

struct ScanOrder {
    ScanDirection direction;
    List* pathkeys;
    bool is_descending;  // by the id
};

// A list of ScanOrder: the directions in which the index gives an order with this time that the
// query can use.
List* orders_of(const PlannedTable& table, const IndexOptInfo* index, const SortedTime& time);

// `other_versions` is the share of the scanned rows that have no time.
void add_scans_in_order(const PlannedTable& table, const IndexOptInfo* index,
                        const ScanConditions& conditions, const List* orders,
                        double other_versions);

}  // namespace ulid
