#include "pg/planner/paths/time_order.hpp"

#include "pg/planner/paths/index_scans.hpp"

namespace ulid {
namespace {

// The index as if the time stood before the id, which is the same order. It serves only to work
// out path keys, and is never scanned.
IndexOptInfo with_time_before(const IndexOptInfo& index, int position, Node* time) {
    IndexOptInfo longer = index;
    const auto repeat = [&](auto*& values) {
        auto* copy = allocate<std::remove_reference_t<decltype(*values)>>(index.nkeycolumns + 1);
        std::copy_n(values, position + 1, copy);
        std::copy(values + position, values + index.nkeycolumns, copy + position + 1);
        values = copy;
    };
    repeat(longer.indexkeys);
    repeat(longer.indexcollations);
    repeat(longer.opfamily);
    repeat(longer.opcintype);
    repeat(longer.sortopfamily);
    repeat(longer.reverse_sort);
    repeat(longer.nulls_first);
    longer.opfamily[position] = longer.sortopfamily[position] = btree_family(TIMESTAMPTZOID);
    longer.opcintype[position] = exprType(time);
    longer.indextlist = list_insert_nth(list_copy(index.indextlist), position,
                                        makeTargetEntry(as_expr(time), 0, nullptr, false));
    ++longer.nkeycolumns;
    ++longer.ncolumns;
    return longer;
}

// The id's place in a btree that sorts it in its type's usual way, or -1.
int position_of(const IndexOptInfo* index, const Var* id) {
    if (index->relam != BTREE_AM_OID || index->sortopfamily == nullptr) return -1;
    const TypeFacts type = facts_of_type(id->vartype);
    for (int i = 0; i < index->nkeycolumns; ++i) {
        if (index->indexkeys[i] == id->varattno && index->sortopfamily[i] == type.family) return i;
    }
    return -1;
}

// Before 17, a list of values for a later column breaks a btree's order.
List* clauses_that_keep_order(const IndexPath* path) {
    List* clauses = NIL;
    for (IndexClause* clause : each<IndexClause>(path->indexclauses)) {
        if (kListsKeepIndexOrder || clause->indexcol == 0 ||
            !IsA(clause->rinfo->clause, ScalarArrayOpExpr)) {
            clauses = lappend(clauses, clause);
        }
    }
    return clauses;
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
    IndexOptInfo longer = with_time_before(*index, position, time->expression);
    const auto has_time = [&](const List* pathkeys) {
        for (const PathKey* key : each<PathKey>(pathkeys)) {
            if (key->pk_opfamily == longer.sortopfamily[position]) return true;
        }
        return false;
    };
    List* forward = build_index_pathkeys(table.root, &longer, ForwardScanDirection);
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

void add_scans_in_order(const PlannedTable& table, const IndexOptInfo* index,
                        const ScanConditions& conditions, const List* orders,
                        double other_versions) {
    // The server says how it would scan this index if there were nothing else. It finds no path for
    // a plain scan without a condition.
    IndexOptInfo* own = copy_for_scan(index);
    own->amhasgetbitmap = false;
    const Scans found = build_scans(table, {list_of(own), conditions, Joins::kNone, NIL, false});
    if (own->indpred != NIL && !own->predOK) return;
    const IndexPath* plain =
        found.paths != NIL ? NODE_AS(IndexPath, linitial(found.paths)) : nullptr;
    List* clauses = plain != nullptr ? clauses_that_keep_order(plain) : NIL;
    const bool is_index_only = plain != nullptr && plain->path.pathtype == T_IndexOnlyScan;

    for (const ScanOrder* order : each<ScanOrder>(orders)) {
        const auto make_path = [&](bool is_partial) {
            // The order adds nothing to the cost of a scan that has been worked out already.
            const bool is_costed = !is_partial && plain != nullptr &&
                                   list_length(clauses) == list_length(plain->indexclauses);
            IndexPath* scan = is_costed ? boxed(*plain)
                                        : create_index_path(table.root, own, clauses, NIL, NIL, NIL,
                                                            order->direction, is_index_only,
                                                            nullptr, 1, is_partial);
            scan->indexscandir = order->direction;
            Path* path = &scan->path;
            path->pathkeys = order->pathkeys;
            // Nearly all random UUIDs are greater than today's ids, so such a scan meets them
            // first.
            if (order->is_descending) {
                path->startup_cost += other_versions * (path->total_cost - path->startup_cost);
            }
            return path;
        };
        add_path(table.rel, make_path(false));
        if (!own->amcanparallel || !table.rel->consider_parallel) continue;
        if (Path* partial = make_path(true); partial->parallel_workers > 0) {
            add_partial_path(table.rel, partial);
        }
    }
}

}  // namespace ulid
