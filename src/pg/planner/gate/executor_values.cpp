#include "pg/planner/gate/executor_values.hpp"

namespace ulid {
namespace {

constexpr int kLateralKeysSince = 180'000;

// The first minor release in which Memoize notices that a value inside its key has changed. All of
// these came out in November 2026. For 19, the release candidates have the number of 19.0.
constexpr int kMemoizeMendedIn = PG_VERSION_NUM < 150000   ? 140025
                                 : PG_VERSION_NUM < 160000 ? 150020
                                 : PG_VERSION_NUM < 170000 ? 160016
                                 : PG_VERSION_NUM < 180000 ? 170012
                                 : PG_VERSION_NUM < 190000 ? 180007
                                                           : 190001;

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
    for (const PlaceHolderInfo* value : each<PlaceHolderInfo>(root->placeholder_list)) {
        if (PG_VERSION_NUM < kLateralKeysSince && !bms_is_empty(value->ph_lateral)) return true;
    }
    for (; root->parent_root != nullptr; root = root->parent_root) {
        FromExpr* from = root->parse->jointree;
        if (has_join(from) && any_node(as_node(from), has_risky_key)) {
            // The minor release may be another than that of the headers.
            return pg_strtoint32(GetConfigOption("server_version_num", false, false)) <
                   kMemoizeMendedIn;
        }
    }
    return false;
}

}  // namespace ulid
