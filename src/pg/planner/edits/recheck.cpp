#include "pg/planner/edits/recheck.hpp"

#include "pg/server/lists.hpp"

namespace ulid {

// Each Append has taken its state from this list in ExecInitPartitionExecPruning(), and only a
// recheck will read the list again. So it gets states that keep the result of the initial pruning,
// and prune no further. A recheck reads one row of each table, and so loses no time by that.
void keep_rechecks_from_pruning([[maybe_unused]] QueryDesc* query) {
#if PG_VERSION_NUM >= 180000
    const PlannedStmt* plan = query->plannedstmt;
    if (plan->commandType == CMD_SELECT && !plan->hasModifyingCTE && plan->rowMarks == NIL) return;
    const EState* executor = query->estate;
    const List* states = executor->es_part_prune_states;
    Assert(list_length(states) == list_length(executor->es_part_prune_results));
    for (int i = 0; i < list_length(states); ++i) {
        auto* idle = static_cast<PartitionPruneState*>(
            MemoryContextAllocZero(executor->es_query_cxt, sizeof(PartitionPruneState)));
        idle->do_initial_prune = item_at<PartitionPruneState>(states, i)->do_initial_prune;
        lfirst(list_nth_cell(states, i)) = idle;
    }
#endif
}

}  // namespace ulid
