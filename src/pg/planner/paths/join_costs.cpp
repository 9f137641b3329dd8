#include "pg/planner/paths/join_costs.hpp"

#include "pg/planner/derive/id_bounds.hpp"
#include "pg/planner/edits/figures.hpp"

namespace ulid {
namespace {

// What a window of twice the distance touches. Below the top level the partitions' bounds are not
// at hand, and each of its branches may have to be read.
PartOfAppend share_read(const PlannedTable& table, const Tie& tie) {
    const RelOptInfo* rel = table.rel;
    const PartitionBoundInfoData& bounds = *rel->boundinfo;
    const Var* key = table.own_column(argument(rel->partexprs[0], 0));
    if (key == nullptr || key->varattno != tie.time ||
        bounds.strategy != PARTITION_STRATEGY_RANGE) {
        return {0, 2.0 * rel->nparts};
    }
    const int middle = bounds.ndatums / 2;
    const bool is_finite = middle > 0 &&
                           bounds.kind[middle - 1][0] == PARTITION_RANGE_DATUM_VALUE &&
                           bounds.kind[middle][0] == PARTITION_RANGE_DATUM_VALUE;
    if (!is_finite) return {1, 0};
    const double width = static_cast<double>(DatumGetTimestamp(bounds.datums[middle][0])) -
                         static_cast<double>(DatumGetTimestamp(bounds.datums[middle - 1][0]));
    return {(1 + 2 * static_cast<double>(tie.micros) / std::max(width, 1.0)) / rel->nparts, 0};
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
    scale_appends(table.rel, parameters, share_read(table, column->tie));
}

}  // namespace ulid
