#include "pg/planner/paths/time_order.hpp"

namespace ulid {
namespace {

// The id's place in a btree that sorts it in its type's usual way, or -1.
int position_of(const IndexOptInfo* index, const Var* id) {
    if (index->relam != BTREE_AM_OID || index->sortopfamily == nullptr) return -1;
    const TypeFacts type = facts_of_type(id->vartype);
    for (int i = 0; i < index->nkeycolumns; ++i) {
        if (index->indexkeys[i] == id->varattno && index->sortopfamily[i] == type.family) return i;
    }
    return -1;
}

// Where the time and its id have no nulls, the keys that differ from the query's only in the place
// of those become the query's.
List* with_wanted_nulls(PlannedTable& table, const AdmittedOrder& time, List* pathkeys) {
    List* adapted = NIL;
    for (PathKey* key : each<PathKey>(pathkeys)) {
        for (PathKey* wanted : each<PathKey>(table.root->query_pathkeys)) {
            if (wanted == key || wanted->pk_eclass != key->pk_eclass ||
                wanted->pk_opfamily != key->pk_opfamily ||
                is_descending(wanted) != is_descending(key)) {
                continue;
            }
            const bool is_ours = key->pk_eclass == time->set ||
                                 find_ec_member_matching_expr(key->pk_eclass, as_expr(time->id),
                                                              table.rel->relids) != nullptr;
            if (is_ours && has_no_nulls(table, *time)) key = wanted;
        }
        adapted = lappend(adapted, key);
    }
    return adapted;
}

}  // namespace

List* times_to_sort_by(PlannedTable& table) {
    List* times = NIL;
    for (const SortedTime* time : each<SortedTime>(times_in_order_of_ids(table))) {
        if (const auto admitted = admit(table, *time)) times = lappend(times, boxed(*admitted));
    }
    return times;
}

List* orders_of(PlannedTable& table, const IndexOptInfo* index, const AdmittedOrder& time) {
    const int position = position_of(index, time->id);
    if (position < 0) return NIL;
    const auto has_time = [&](const List* pathkeys) {
        for (const PathKey* key : each<PathKey>(pathkeys)) {
            if (key->pk_opfamily == btree_family(TIMESTAMPTZOID)) return true;
        }
        return false;
    };
    List* forward = pathkeys_with_time(table, index, position, time);
    if (!has_time(forward)) return NIL;
    List* backward = NIL;
    for (const PathKey* key : each<PathKey>(forward))
        backward = lappend(backward, reversed(table.root, key));
    List* orders = NIL;
    for (const ScanDirection direction : {ForwardScanDirection, BackwardScanDirection}) {
        List* pathkeys = truncate_useless_pathkeys(
            table.root, table.rel,
            with_wanted_nulls(table, time, direction == ForwardScanDirection ? forward : backward));
        if (!has_time(pathkeys)) continue;
        const bool is_descending =
            index->reverse_sort[position] == (direction == ForwardScanDirection);
        orders = lappend(orders, boxed(ScanOrder{direction, pathkeys, is_descending}));
    }
    return orders;
}

}  // namespace ulid
