#include "pg/planner/gate/executor_values.hpp"

namespace ulid {
namespace {

// paraminfo_get_equal_hashops() makes a key of the outer side of each comparison in a join. Through
// an equivalence class, that can be a side of any comparison in the query.
bool has_risky_key(Node* node) {
    const OpExpr* op = as_comparison(node);
    for (Node* side : each<Node>(op != nullptr ? op->args : NIL)) {
        if (has_executor_value(side) && contain_var_clause(side)) return true;
    }
    return false;
}

bool has_join(const FromExpr* from) {
    return list_length(from->fromlist) != 1 || !IsA(linitial(from->fromlist), RangeTblRef);
}

}  // namespace

bool has_executor_value(Node* expression) {
    return any_node(expression, [](Node* node) {
        const Param* parameter = NODE_AS(Param, node);
        return parameter != nullptr && parameter->paramkind == PARAM_EXEC;
    });
}

// The join may also be one that has this subquery on either side. The top query is run only once.
bool could_invite_stale_memoize(const PlannerInfo* root) {
    for (; root->parent_root != nullptr; root = root->parent_root) {
        FromExpr* from = root->parse->jointree;
        if (has_join(from) && any_node(as_node(from), has_risky_key)) {
            return running_version() < kMemoizeMendedIn;
        }
    }
    return false;
}

}  // namespace ulid
