#include "pg/planner/edits/ordered_scans.hpp"

#include "pg/planner/edits/lent_scans.hpp"

namespace ulid {
namespace {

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

// The server's cheapest scan of the index, unless one of its clauses would break the order. It
// finds none for a scan without a condition, and may find no parallel one.
IndexPath* scan_like(const PlannedTable& table, IndexOptInfo* index, const Scans& found,
                     bool is_partial) {
    const auto first = [](const List* paths) {
        return paths != NIL ? castNode(IndexPath, linitial(paths)) : nullptr;
    };
    const IndexPath* plain = first(found.paths);
    List* clauses = plain != nullptr ? clauses_that_keep_order(plain) : NIL;
    if (plain != nullptr && list_length(clauses) == list_length(plain->indexclauses)) {
        const IndexPath* same = is_partial ? first(found.partial_paths) : plain;
        if (same == nullptr) return nullptr;
        if (list_length(clauses_that_keep_order(same)) == list_length(same->indexclauses))
            return boxed(*same);
    }
    const bool is_index_only = plain != nullptr && plain->path.pathtype == T_IndexOnlyScan;
    return create_index_path(table.root, index, clauses, NIL, NIL, NIL, ForwardScanDirection,
                             is_index_only, nullptr, 1, is_partial);
}

}  // namespace

// Only build_index_pathkeys() sees this copy of the index, and through it
// indexcol_is_bool_constant_for_query(). Each array that those two read is made longer.
List* pathkeys_with_time(const PlannedTable& table, const IndexOptInfo* index, int position,
                         const AdmittedOrder& time) {
    IndexOptInfo longer = *index;
    const auto repeat = [&](auto*& values) {
        auto* copy = allocate<std::remove_reference_t<decltype(*values)>>(index->nkeycolumns + 1);
        std::copy_n(values, position + 1, copy);
        std::copy(values + position, values + index->nkeycolumns, copy + position + 1);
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
    longer.opcintype[position] = exprType(time->expression);
    longer.indextlist =
        list_insert_nth(list_copy(index->indextlist), position,
                        makeTargetEntry(as_expr(time->expression), 0, nullptr, false));
    ++longer.nkeycolumns;
    ++longer.ncolumns;
    return build_index_pathkeys(table.root, &longer, ForwardScanDirection);
}

void add_scans_in_order(const PlannedTable& table, const IndexOptInfo* index,
                        const ScanConditions& conditions, const List* orders,
                        double other_versions) {
    // A bitmap scan would push the plain one out of the list. amhasgetbitmap is false for some of
    // the server's own indexes, and only the functions of indxpath.c that choose scans read it.
    IndexOptInfo plain_only = *index;
    plain_only.amhasgetbitmap = false;
    const Scans found = build_scans(table, {list_of(&plain_only), conditions, Joins::kNone, NIL});
    auto* own = item_at<IndexOptInfo>(found.indexes, 0);
    if (own->indpred != NIL && !own->predOK) return;

    for (const ScanOrder* order : each<ScanOrder>(orders)) {
        for (const bool is_partial : {false, true}) {
            if (is_partial && !table.rel->consider_parallel) continue;
            IndexPath* scan = scan_like(table, own, found, is_partial);
            if (scan == nullptr || (is_partial && scan->path.parallel_workers <= 0)) continue;
            scan->indexscandir = order->direction;
            Path* path = &scan->path;
            path->pathkeys = order->pathkeys;
            // Nearly all random UUIDs are greater than today's ids, so such a scan meets them
            // first.
            if (order->is_descending) {
                path->startup_cost += other_versions * (path->total_cost - path->startup_cost);
            }
            (is_partial ? add_partial_path : add_path)(table.rel, path);
        }
    }
}

}  // namespace ulid
