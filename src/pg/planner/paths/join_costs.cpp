#include "pg/planner/paths/join_costs.hpp"

#include "pg/planner/derive/id_bounds.hpp"

namespace ulid {
namespace {

// The share of the partitions that a window of twice the distance touches. Below the top level
// their bounds are not at hand, and each of its branches may have to be read.
double share_read(const PlannedTable& table, const Tie& tie, int subpaths) {
    const RelOptInfo* rel = table.rel;
    const PartitionBoundInfoData& bounds = *rel->boundinfo;
    const Var* key = table.own_column(argument(rel->partexprs[0], 0));
    if (key == nullptr || key->varattno != tie.time ||
        bounds.strategy != PARTITION_STRATEGY_RANGE) {
        return 2.0 * rel->nparts / subpaths;
    }
    const int middle = bounds.ndatums / 2;
    const bool is_finite = middle > 0 &&
                           bounds.kind[middle - 1][0] == PARTITION_RANGE_DATUM_VALUE &&
                           bounds.kind[middle][0] == PARTITION_RANGE_DATUM_VALUE;
    if (!is_finite) return 1;
    const double width = static_cast<double>(DatumGetTimestamp(bounds.datums[middle][0])) -
                         static_cast<double>(DatumGetTimestamp(bounds.datums[middle - 1][0]));
    return (1 + 2 * static_cast<double>(tie.micros) / std::max(width, 1.0)) / rel->nparts;
}

}  // namespace

void charge_for_one_window(PlannedTable& table, const ParamPathInfo* parameters,
                           const Admitted& bounds) {
    const List* ends = clauses_of(bounds.conditions());
    const auto first = list_length(ends) == 2
                           ? as_bound(table, argument(ends, 0), Keys::kIdsAndTimes)
                           : std::nullopt;
    const TiedColumn* column =
        first ? table.facts().tie(table.own_column(first->key)->varattno) : nullptr;
    if (column == nullptr) return;
    for (Path* path : each<Path>(table.rel->pathlist)) {
        const AppendPath* append = NODE_AS(AppendPath, path);
        if (append == nullptr || path->param_info != parameters || append->subpaths == NIL)
            continue;
        const double share =
            std::min(share_read(table, column->tie, list_length(append->subpaths)), 1.0);
        path->total_cost = path->startup_cost + (path->total_cost - path->startup_cost) * share;
    }
    sort_by_cost(table.rel->pathlist);
}

void sort_by_cost(List* paths) {
    list_sort(paths, [](const ListCell* a, const ListCell* b) {
        return compare_path_costs(static_cast<Path*>(lfirst(a)), static_cast<Path*>(lfirst(b)),
                                  TOTAL_COST);
    });
}

}  // namespace ulid
