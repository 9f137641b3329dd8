#include "pg/planner/edits/figures.hpp"

namespace ulid {

// The server has added up the parents' estimates in set_append_rel_size(), before any path hook.
// Joins are estimated later, and so with the new figures.
void set_rows(const PlannedTable& table, double rows) {
    RelOptInfo* rel = table.rel;
    const double before = std::exchange(rel->rows, rows);
    for (RelOptInfo* above = rel; (above = parent_of(table.root, above)) != nullptr;) {
        above->rows = clamp_row_est(above->rows + rows - before);
    }
    Assert(before >= 1);  // only a table that is proven empty has 0, and the hook passes over it
    const double factor = rows / before;
    for (ParamPathInfo* parameters : each<ParamPathInfo>(rel->ppilist)) {
        parameters->ppi_rows = clamp_row_est(parameters->ppi_rows * factor);
    }
    for (const List* paths : {rel->pathlist, rel->partial_pathlist}) {
        for (Path* path : each<Path>(paths)) path->rows = clamp_row_est(path->rows * factor);
    }
}

void scale_appends(RelOptInfo* rel, const ParamPathInfo* parameters, PartOfAppend read) {
    for (Path* path : each<Path>(rel->pathlist)) {
        const AppendPath* append = NODE_AS(AppendPath, path);
        if (append == nullptr || path->param_info != parameters || append->subpaths == NIL)
            continue;
        const double share =
            std::min(read.share + read.subpaths / list_length(append->subpaths), 1.0);
        path->total_cost = path->startup_cost + (path->total_cost - path->startup_cost) * share;
    }
    sort_by_cost(rel->pathlist);
}

void sort_by_cost(List* paths) {
    list_sort(paths, [](const ListCell* a, const ListCell* b) {
        return compare_path_costs(static_cast<Path*>(lfirst(a)), static_cast<Path*>(lfirst(b)),
                                  TOTAL_COST);
    });
}

}  // namespace ulid
