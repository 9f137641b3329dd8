#include "pg/planner/paths/index_scans.hpp"

namespace ulid {
namespace {

// The fields that create_index_paths() reads and writes, which are lent to it for one call.
struct Lent {
    List* indexlist;
    List* baserestrictinfo;
    List* joininfo;
    bool has_eclass_joins;
    bool consider_parallel;
    List* pathlist;
    List* partial_pathlist;

    void swap_with(RelOptInfo* rel) {
        std::swap(rel->indexlist, indexlist);
        std::swap(rel->baserestrictinfo, baserestrictinfo);
        std::swap(rel->joininfo, joininfo);
        std::swap(rel->has_eclass_joins, has_eclass_joins);
        std::swap(rel->consider_parallel, consider_parallel);
        std::swap(rel->pathlist, pathlist);
        std::swap(rel->partial_pathlist, partial_pathlist);
    }
};

// get_baserel_parampathinfo() has made these from the lent conditions. But all paths with the same
// outer tables share one, and check its clauses, also through an index that lacks the id. So each
// is overwritten with what the server makes from the table's own conditions.
void restore_parameters(const PlannedTable& table, int first_new) {
    RelOptInfo* rel = table.rel;
    const List* made = list_copy_tail(rel->ppilist, first_new);
    rel->ppilist = list_truncate(rel->ppilist, first_new);
    for (ParamPathInfo* parameters : each<ParamPathInfo>(made)) {
        const double rows = parameters->ppi_rows;
        *parameters = *get_baserel_parampathinfo(table.root, rel, parameters->ppi_req_outer);
        parameters->ppi_rows = rows;
        Assert(bms_equal(item_as<ParamPathInfo>(llast(rel->ppilist))->ppi_req_outer,
                         parameters->ppi_req_outer));
        llast(rel->ppilist) = parameters;
    }
}

// create_indexscan_plan() leaves a join's condition out of the filter if an IndexClause names it
// and is not lossy. That is how the server treats what a support function derives.
void name_originals(IndexPath* path, const List* join_bounds) {
    for (IndexClause* clause : each<IndexClause>(path->indexclauses)) {
        for (const JoinBound* join : each<JoinBound>(join_bounds)) {
            if (clause->rinfo != join->bound) continue;
            clause->rinfo = join->original;
            clause->lossy = clause->lossy || !join->is_exact;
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

void take_shortcuts(IndexPath* scan, const ScanConditions& conditions) {
    for (const Equivalent* same : each<Equivalent>(conditions.equivalents)) {
        if (same->shortcut == nullptr || !enforces_all(*scan, same->parts)) continue;
        scan->indexinfo = copy_for_scan(scan->indexinfo);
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
// need.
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
        scan->indexinfo = copy_for_scan(scan->indexinfo);
        scan->indexinfo->indpred =
            lappend(list_copy(scan->indexinfo->indpred), same->original->clause);
    }
}

}  // namespace

IndexOptInfo* copy_for_scan(const IndexOptInfo* index) { return boxed(*index); }

Scans build_scans(const PlannedTable& table, const ScanRequest& request) {
    RelOptInfo* rel = table.rel;
    const bool has_joins = request.joins == Joins::kAll;
    List* joins = has_joins ? list_copy(rel->joininfo) : NIL;
    for (const JoinBound* join : each<JoinBound>(request.join_bounds)) {
        joins = lappend(list_delete_ptr(joins, join->original), join->bound);
    }
    Lent lent{request.indexes,
              request.conditions.all(),
              joins,
              has_joins && rel->has_eclass_joins,
              request.wants_partial_paths && rel->consider_parallel,
              NIL,
              NIL};
    const int parameter_count = list_length(rel->ppilist);
    lent.swap_with(rel);
    check_index_predicates(table.root, rel);
    create_index_paths(table.root, rel);
    Assert(rel->indexlist == request.indexes);
    lent.swap_with(rel);

    restore_parameters(table, parameter_count);
    for (IndexOptInfo* index : each<IndexOptInfo>(request.indexes)) {
        index->indrestrictinfo =
            list_difference_ptr(index->indrestrictinfo, request.conditions.loose);
    }
    for (Path* path : each<Path>(list_concat_copy(lent.pathlist, lent.partial_pathlist))) {
        if (auto* scan = NODE_AS(IndexPath, path)) {
            name_originals(scan, request.join_bounds);
            take_shortcuts(scan, request.conditions);
        }
        if (auto* scan = NODE_AS(BitmapHeapPath, path))
            spare_filter(table, scan->bitmapqual, request.conditions);
    }
    return {lent.pathlist, lent.partial_pathlist};
}

void add_scans(const PlannedTable& table, Scans scans) {
    for (Path* path : each<Path>(scans.paths)) add_path(table.rel, path);
    for (Path* path : each<Path>(scans.partial_paths)) add_partial_path(table.rel, path);
}

}  // namespace ulid
