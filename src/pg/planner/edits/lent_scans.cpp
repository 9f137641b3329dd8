#include "pg/planner/edits/lent_scans.hpp"

#include "pg/planner/edits/figures.hpp"
#include "pg/planner/edits/filters.hpp"

namespace ulid {
namespace {

// The fields that check_index_predicates() and create_index_paths() read and write, which are lent
// to them for one call. They also reach the estimators, and so examine_variable() and
// get_actual_variable_range(), which open any btree in indexlist. So each index there is whole.
struct Lent {
    List* indexlist;
    List* baserestrictinfo;
    List* joininfo;
    bool has_eclass_joins;
    List* pathlist;
    List* partial_pathlist;

    void swap_with(RelOptInfo* rel) {
        std::swap(rel->indexlist, indexlist);
        std::swap(rel->baserestrictinfo, baserestrictinfo);
        std::swap(rel->joininfo, joininfo);
        std::swap(rel->has_eclass_joins, has_eclass_joins);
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

}  // namespace

Scans build_scans(const PlannedTable& table, const ScanRequest& request) {
    RelOptInfo* rel = table.rel;
    const bool has_joins = request.joins == Joins::kAll;
    List* joins = has_joins ? list_copy(rel->joininfo) : NIL;
    for (const JoinBound* join : each<JoinBound>(request.join_bounds)) {
        joins = lappend(list_delete_ptr(joins, join->original), join->bound);
    }
    List* indexes = NIL;
    for (const IndexOptInfo* index : each<IndexOptInfo>(request.indexes))
        indexes = lappend(indexes, boxed(*index));
    Lent lent{indexes, request.conditions.all(), joins, has_joins && rel->has_eclass_joins, NIL,
              NIL};
    const int parameter_count = list_length(rel->ppilist);
    lent.swap_with(rel);
    check_index_predicates(table.root, rel);
    create_index_paths(table.root, rel);
    Assert(rel->indexlist == indexes);
    lent.swap_with(rel);

    restore_parameters(table, parameter_count);
    shorten_filters(table, indexes, list_concat_copy(lent.pathlist, lent.partial_pathlist),
                    request.conditions, request.join_bounds);
    return {indexes, lent.pathlist, lent.partial_pathlist};
}

void add_scans(const PlannedTable& table, Scans scans) {
    for (Path* path : each<Path>(scans.paths)) add_path(table.rel, path);
    for (Path* path : each<Path>(scans.partial_paths)) add_partial_path(table.rel, path);
}

// Only relation_excluded_by_constraints() sees the longer list.
bool exclude_by_constraints(const PlannedTable& table, const Admitted& bounds) {
    RelOptInfo* rel = table.rel;
    List* written = std::exchange(rel->baserestrictinfo,
                                  list_concat_copy(rel->baserestrictinfo, bounds.conditions()));
    const bool is_excluded = relation_excluded_by_constraints(table.root, rel, table.entry);
    rel->baserestrictinfo = written;
    if (!is_excluded) return false;
    set_rows(table, 0);
    mark_dummy_rel(rel);
    return true;
}

}  // namespace ulid
