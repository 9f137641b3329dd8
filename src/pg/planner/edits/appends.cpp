#include "pg/planner/edits/appends.hpp"

#include "pg/planner/edits/figures.hpp"

namespace ulid {
namespace {

// The server takes every negative location for an unknown one, and keeps it when it translates a
// condition for a partition. So this one tells our comparisons from the user's.
constexpr int kOurLocation = -7;

bool is_ours(const RestrictInfo* info) {
    return any_node(as_node(info->clause), [](Node* node) {
        const OpExpr* op = NODE_AS(OpExpr, node);
        return op != nullptr && op->location == kOurLocation;
    });
}

// create_append_plan() adds a Sort only above a subpath that lacks the order, and these all have
// it.
Path* as_append(const MergeAppendPath& merge) {
    Assert(merge.path.pathkeys != NIL && !merge.path.parallel_aware);
    auto* append = makeNode(AppendPath);
    Path& path = append->path;
    path = merge.path;
    path.type = T_AppendPath;
    path.pathtype = T_Append;
    const int count = list_length(merge.subpaths);
    const bool is_backward = is_descending(item_at<PathKey>(path.pathkeys, 0));
    for (int i = 0; i < count; ++i) {
        append->subpaths =
            lappend(append->subpaths, list_nth(merge.subpaths, is_backward ? count - 1 - i : i));
    }
    append->first_partial_path = count;
    append->limit_tuples = merge.limit_tuples;

    // This takes back what cost_merge_append() has charged for its heap. As in cost_append(), the
    // start-up costs stay, in case the first partitions have too few rows.
    const Cost comparisons = 2 * cpu_operator_cost * std::log2(count);
    path.startup_cost -= comparisons * count;
    path.total_cost -= comparisons * (count + path.rows);
    return &path;
}

}  // namespace

// prune_append_rel_partitions(), apply_child_basequals() and create_append_plan() read a parent's
// baserestrictinfo. No scan checks it.
void add_restrictions(const PlannedTable& table, const Admitted& bounds) {
    for (RestrictInfo* info : each<RestrictInfo>(bounds.conditions())) {
        any_node(as_node(info->clause), [](Node* node) {
            if (OpExpr* op = NODE_AS(OpExpr, node)) op->location = kOurLocation;
            return false;
        });
        set_selectivity(info, 1);  // the original is counted
        if (is_ours(info)) table.rel->baserestrictinfo = lappend(table.rel->baserestrictinfo, info);
    }
}

void remove_restrictions(RelOptInfo* rel) {
    for (int i = list_length(rel->baserestrictinfo) - 1; i >= 0; --i) {
        if (!is_ours(item_at<RestrictInfo>(rel->baserestrictinfo, i))) continue;
        rel->baserestrictinfo = list_delete_nth_cell(rel->baserestrictinfo, i);
    }
}

// make_partition_pruneinfo() passes over constants, which it takes to have been used already.
void disguise_constants(const Admitted& bounds) {
    any_node(as_node(clauses_of(bounds.conditions())), [](Node* node) {
        const OpExpr* op = as_comparison(node);
        Node* value = op != nullptr ? argument(op->args, 1) : nullptr;
        if (NODE_AS(Const, value) == nullptr) return false;
        auto* disguised = makeNode(CoalesceExpr);
        disguised->coalescetype = exprType(value);
        disguised->coalescecollid = exprCollation(value);
        disguised->args = list_of(value);
        disguised->location = -1;
        lsecond(op->args) = disguised;
        return false;
    });
}

// create_append_plan() only prunes by an Append's ppi_clauses. paraminfo_get_equal_hashops() makes
// Memoize's keys from them, and gives up on one that is no plain comparison with a hashable
// operand.
void add_join_restrictions(ParamPathInfo* parameters, const Admitted& bounds) {
    for (RestrictInfo* info : each<RestrictInfo>(bounds.conditions())) {
        if (const OpExpr* op = as_comparison(as_node(info->clause))) {
            const Oid type = exprType(argument(op->args, 0));
            set_memoize_operator(info, btree_operator(type, BTEqualStrategyNumber));
        }
        set_selectivity(info, 1);
    }
    parameters->ppi_clauses = list_concat_copy(parameters->ppi_clauses, bounds.conditions());
}

// add_path() would see no gain where the costs differ by under 1%, and could free a MergeAppend
// that the table's own list still has.
void add_as_appends(RelOptInfo* rel, const List* merges) {
    List* appends = NIL;
    for (const MergeAppendPath* merge : each<MergeAppendPath>(merges))
        appends = lappend(appends, as_append(*merge));
    rel->pathlist = list_concat(appends, rel->pathlist);
    sort_by_cost(rel->pathlist);
}

}  // namespace ulid
