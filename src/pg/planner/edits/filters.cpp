#include "pg/planner/edits/filters.hpp"

namespace ulid {
namespace {

// create_indexscan_plan() leaves a join's condition out of the filter if an IndexClause names it
// and is not lossy. That is how the server treats what a support function derives.
void name_originals(IndexPath* path, const List* join_bounds) {
    for (IndexClause* clause : each<IndexClause>(path->indexclauses)) {
        for (const JoinBound* join : each<JoinBound>(join_bounds)) {
            if (clause->rinfo != join->bound) continue;
            clause->rinfo = join->original;
            clause->lossy |= !join->is_exact;
        }
    }
}

// Whether the index finds only rows that meet the condition, by a search or by its predicate.
bool enforces(const IndexPath& path, const RestrictInfo* condition) {
    for (const IndexClause* clause : each<IndexClause>(path.indexclauses)) {
        if (clause->rinfo == condition) return !clause->lossy;
    }
    return list_member(path.indexinfo->indpred, condition->clause);
}

bool enforces_all(const IndexPath& path, const List* conditions) {
    for (const RestrictInfo* condition : each<RestrictInfo>(conditions)) {
        if (!enforces(path, condition)) return false;
    }
    return true;
}

// create_scan_plan() takes an index scan's filter from indrestrictinfo.
void take_shortcuts(IndexPath* scan, const ScanConditions& conditions) {
    for (const Equivalent* same : each<Equivalent>(conditions.equivalents)) {
        if (same->shortcut == nullptr || !enforces_all(*scan, same->parts)) continue;
        scan->indexinfo = boxed(*scan->indexinfo);
        List*& filter = scan->indexinfo->indrestrictinfo;
        filter = list_copy(filter);
        for (int i = 0; i < list_length(filter); ++i) {
            if (list_nth(filter, i) == same->original)
                lfirst(list_nth_cell(filter, i)) = same->shortcut;
        }
    }
}

// A bitmap scan takes its filter from the table's own conditions. So it would work out an original
// such as `created_at > now() - '1 day'` for every row. But create_bitmap_scan_plan() moves a
// condition that is in the index's predicate from the filter to the recheck, which only lossy pages
// need. Once the paths are made, only create_bitmap_subplan(), find_indexpath_quals() and
// add_predicate_to_index_quals() read indpred. They see this copy through this one path alone.
void spare_filter(const PlannedTable& table, Path* bitmap, const ScanConditions& conditions) {
    if (const BitmapAndPath* both = NODE_AS(BitmapAndPath, bitmap)) {
        for (Path* part : each<Path>(both->bitmapquals)) spare_filter(table, part, conditions);
    }
    IndexPath* scan = NODE_AS(IndexPath, bitmap);
    for (const Equivalent* same :
         each<Equivalent>(scan != nullptr ? conditions.equivalents : NIL)) {
        const bool is_enforced = same->shortcut == nullptr && enforces_all(*scan, same->parts) &&
                                 restriction_is_securely_promotable(same->original, table.rel);
        if (!is_enforced || list_member_ptr(scan->indexinfo->indpred, same->original->clause))
            continue;
        scan->indexinfo = boxed(*scan->indexinfo);
        scan->indexinfo->indpred =
            lappend(list_copy(scan->indexinfo->indpred), same->original->clause);
    }
}

}  // namespace

void shorten_filters(const PlannedTable& table, const List* indexes, const List* paths,
                     const ScanConditions& conditions, const List* join_bounds) {
    // A loose bound needs no check, since its original gets one.
    for (IndexOptInfo* index : each<IndexOptInfo>(indexes)) {
        index->indrestrictinfo = list_difference_ptr(index->indrestrictinfo, conditions.loose);
    }
    for (Path* path : each<Path>(paths)) {
        if (auto* scan = NODE_AS(IndexPath, path)) {
            name_originals(scan, join_bounds);
            take_shortcuts(scan, conditions);
        }
        if (auto* scan = NODE_AS(BitmapHeapPath, path))
            spare_filter(table, scan->bitmapqual, conditions);
    }
}

}  // namespace ulid
