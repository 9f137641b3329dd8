#include "pg/planner/gate/cursors.hpp"

namespace ulid {
namespace {

// standard_planner() plans a cursor for a fraction of its rows, as it does a query with a LIMIT,
// and never in parallel.
bool looks_like_cursor(const PlannerInfo* top) {
    return !top->glob->parallelModeOK && (top->tuple_fraction > 0 || cursor_tuple_fraction >= 1);
}

}  // namespace

// A driver can give any query a named portal. It would lock the rows that it means to change.
bool could_be_subject_of_current_of(const PlannerInfo* root) {
    const PlannerInfo* top = root;
    while (top->parent_root != nullptr) top = top->parent_root;
    if (top->parse->commandType != CMD_SELECT) return false;
    return root->parse->rowMarks != NIL || is_planning_cursor.value_or(looks_like_cursor(top));
}

bool could_prune_other_table_under_cursor(const PlannedTable& table) {
    for (const RangeTblEntry* other : each<RangeTblEntry>(table.root->parse->rtable)) {
        if (other != table.entry && other->inh) return could_be_subject_of_current_of(table.root);
    }
    return false;
}

}  // namespace ulid
