// The hooks. They run inside every query of a connection, so each first leaves as early as it
// can. README.md follows a query through them.
#include "pg/planner/hooks.hpp"

#include "pg/planner/catalog/facts_cache.hpp"
#include "pg/planner/edits/recheck.hpp"
#include "pg/planner/edits/uuid_conditions.hpp"
#include "pg/planner/gate/cursors.hpp"
#include "pg/planner/paths/partition_order.hpp"
#include "pg/planner/paths/paths.hpp"
#include "pg/planner/prune.hpp"

namespace ulid {
namespace {

bool enable_rewrites = true;
set_rel_pathlist_hook_type next_pathlist_hook = nullptr;
create_upper_paths_hook_type next_upper_hook = nullptr;
planner_hook_type next_planner = nullptr;
ExecutorStart_hook_type next_executor_start = nullptr;

bool is_partitioned(const RangeTblEntry* entry) {
    return entry->inh && entry->relkind == RELKIND_PARTITIONED_TABLE;
}

bool concerns_us(const RangeTblEntry* entry) {
    return enable_rewrites && entry->rtekind == RTE_RELATION &&
           id_types_in(entry->relid) != IdTypes::kNone;
}

// Planning can run a function that plans other statements. Later servers have more arguments.
template <class... More>
PlannedStmt* on_planning(Query* query, const char* text, int options, More... more) {
    const std::optional<bool> outer = is_planning_cursor;
    is_planning_cursor = (options & CURSOR_OPT_FAST_PLAN) != 0;
    PlannedStmt* volatile plan = nullptr;
    PG_TRY();
    {
        plan = (next_planner != nullptr ? next_planner : standard_planner)(query, text, options,
                                                                           more...);
    }
    PG_CATCH();
    {
        is_planning_cursor = outer;
        PG_RE_THROW();
    }
    PG_END_TRY();
    is_planning_cursor = outer;
    return plan;
}

void on_executor_start(QueryDesc* query, int flags) {
    (next_executor_start != nullptr ? next_executor_start : standard_ExecutorStart)(query, flags);
    if (enable_rewrites) keep_rechecks_from_pruning(query);
}

// A connection that never reads a table with an id need not pay for these. And Citus refuses to
// start if a library that was loaded before it has set them.
void install_statement_hooks() {
    static bool installed = false;
    if (std::exchange(installed, true)) return;
    next_planner = planner_hook;
    planner_hook = on_planning;
    if (kRecheckSharesPruning) {
        next_executor_start = std::exchange(ExecutorStart_hook, on_executor_start);
    }
}

// This and add_to_paths() are kept out of line, so that the hooks leave at little cost.
[[gnu::noinline]] void add_to_relation(PlannerInfo* root, RelOptInfo* rel, RangeTblEntry* entry) {
    install_statement_hooks();
    if (RelOptInfo* parent = parent_of(root, rel)) {
        PlannedTable above{root, parent};
        if (is_partitioned(above.entry)) hand_down_bounds(above, entry);
        return;
    }
    PlannedTable table{root, rel};
    if (id_types_in(entry->relid) == IdTypes::kOurs) relabel_uuid_values(table);
    if (is_partitioned(entry)) prune_while_planning(table);
}

// CREATE INDEX and CLUSTER come here too, with no FROM.
void on_relation(PlannerInfo* root, RelOptInfo* rel, RangeTblEntry* entry) {
    if (concerns_us(entry)) add_to_relation(root, rel, entry);
}

// A lookup by key is the commonest query on these tables, and we have no scan to add to it. Its
// conditions are all equalities with a value, and its equivalence classes have no time in them.
bool is_plain_lookup(const PlannerInfo* root, const RelOptInfo* rel) {
    if (rel->joininfo != NIL || rel->has_eclass_joins) return false;
    for (const RestrictInfo* condition : each<RestrictInfo>(rel->baserestrictinfo)) {
        if (condition->left_ec == nullptr) return false;
    }
    for (const EquivalenceClass* set : each<EquivalenceClass>(root->eq_classes)) {
        if (is_time_type(type_of_class(set))) return false;
    }
    return true;
}

// If the query has only one table, apply_scanjoin_target_to_paths() throws its Appends away and
// makes them anew, with no call of the path hook.
void on_upper_paths(PlannerInfo* root, UpperRelationKind stage, RelOptInfo* input,
                    RelOptInfo* output, void* extra) {
    if (stage == UPPERREL_ORDERED && enable_rewrites && input->reloptkind == RELOPT_BASEREL &&
        input->part_scheme != nullptr) {
        add_appends_in_order(root, input, output);
    }
    if (next_upper_hook != nullptr) next_upper_hook(root, stage, input, output, extra);
}

// A connection that never reads a partitioned table need not pay for this one.
void install_upper_hook() {
    static bool installed = false;
    if (std::exchange(installed, true)) return;
    next_upper_hook = std::exchange(create_upper_paths_hook, on_upper_paths);
}

[[gnu::noinline]] void add_to_paths(PlannerInfo* root, RelOptInfo* rel, RangeTblEntry* entry) {
    if (IS_DUMMY_REL(rel) || (!entry->inh && is_plain_lookup(root, rel))) return;
    install_statement_hooks();  // the library may have been loaded since the relation hook's turn
    PlannedTable table{root, rel};
    if (!entry->inh) return add_paths(table);
    if (!is_partitioned(entry)) return;
    prune_while_running(table);
    add_appends_in_order(root, rel, rel);
    install_upper_hook();
}

// The server calls this for each partition or child, and then for their parent.
void on_paths(PlannerInfo* root, RelOptInfo* rel, Index number, RangeTblEntry* entry) {
    if (concerns_us(entry)) add_to_paths(root, rel, entry);
    // The others come last, since some replace a table's paths with their own.
    if (next_pathlist_hook != nullptr) next_pathlist_hook(root, rel, number, entry);
}

}  // namespace

void install_planner_hooks() {
    const auto forget_plans = [](bool value, void* /*extra*/) {
        if (value != enable_rewrites) ResetPlanCache();
    };
    DefineCustomBoolVariable(
        "ulid.enable_rewrites", "Lets the planner use an id's indexes for its time.", nullptr,
        &enable_rewrites, true, PGC_USERSET, GUC_EXPLAIN, nullptr, forget_plans, nullptr);
    install_relation_hook<on_relation>();
    next_pathlist_hook = std::exchange(set_rel_pathlist_hook, on_paths);
}

// The options of our btree classes, of which there are none. The server calls this when it opens
// an index, and so loads the library in time for the hooks, even in a connection's first query.
SQL_FUNCTION(id_btree_options) {
    init_local_reloptions(pointer_arg<local_relopts>(fcinfo, 0), VARHDRSZ);
    PG_RETURN_VOID();
}

}  // namespace ulid
