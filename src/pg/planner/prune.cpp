#include "pg/planner/prune.hpp"

#include "pg/planner/derive/crossing.hpp"
#include "pg/planner/derive/derive.hpp"
#include "pg/planner/derive/tied_times.hpp"
#include "pg/planner/edits/appends.hpp"
#include "pg/planner/paths/join_costs.hpp"

namespace ulid {
namespace {

// On the ids, and on the times that are tied to them.
List* bounds_from(PlannedTable& table, const List* conditions) {
    return list_concat(derived_from(table, conditions), tied_times_from(table, conditions));
}

// Only constants prune at this stage.
void add_constant_bounds(PlannedTable& table, const List* conditions) {
    List* constant = NIL;
    for (Node* condition : each<Node>(bounds_from(table, conditions))) {
        const OpExpr* op = as_comparison(condition);
        if (op == nullptr || IsA(argument(op->args, 1), Const))
            constant = lappend(constant, condition);
    }
    if (constant == NIL) return;
    if (const auto bounds = admit(table, Candidate::own(constant), Use::kPruneWhilePlanning)) {
        add_restrictions(table, *bounds);
    }
}

// Adds the conditions in FROM and WHERE that every row of the table must meet to have any effect.
// Returns whether the conditions further up are such too, as they are not above a nullable side.
bool collect_conditions(Node* from, Index table, List*& conditions) {
    check_stack_depth();
    if (const auto* reference = NODE_AS(RangeTblRef, from)) {
        return static_cast<Index>(reference->rtindex) == table;
    }
    if (const FromExpr* list = NODE_AS(FromExpr, from)) {
        for (Node* item : each<Node>(list->fromlist)) {
            if (!collect_conditions(item, table, conditions)) continue;
            conditions = list_concat(conditions, NODE_AS(List, list->quals));
            return true;
        }
    } else if (const JoinExpr* join = NODE_AS(JoinExpr, from)) {
        // reduce_outer_joins() has turned right joins round.
        const bool is_inner = join->jointype == JOIN_INNER || join->jointype == JOIN_SEMI;
        const bool is_left = join->jointype == JOIN_LEFT || join->jointype == JOIN_ANTI;
        const bool on_left = collect_conditions(join->larg, table, conditions);
        const bool on_right = !on_left && collect_conditions(join->rarg, table, conditions);
        if ((is_inner && on_left) || ((is_inner || is_left) && on_right)) {
            conditions = list_concat(conditions, NODE_AS(List, join->quals));
        }
        return (is_inner && (on_left || on_right)) || (is_left && on_left);
    }
    return false;
}

// As when the library was loaded only by a partition's CHECK, or a constant came over a join.
bool is_unpruned(const RelOptInfo* rel) {
    return rel->nparts > 1 && std::none_of(rel->part_rels, rel->part_rels + rel->nparts,
                                           [](const RelOptInfo* part) { return part == nullptr; });
}

// set_append_references() removes an Append with one child, and with it the pruning.
bool has_one_leaf(const RelOptInfo* rel) {
    RelOptInfo** end = rel->part_rels + rel->nparts;
    const auto is_left = [](const RelOptInfo* part) { return part != nullptr; };
    RelOptInfo** first = std::find_if(rel->part_rels, end, is_left);
    return first != end && (*first)->nparts <= 0 && std::none_of(first + 1, end, is_left) &&
           rel->reloptkind == RELOPT_BASEREL;
}

void add_bounds_for_run(PlannedTable& table, const Candidate& candidate, bool are_new) {
    const auto bounds = candidate.conditions != NIL
                            ? admit(table, candidate, Use::kPruneWhileRunning)
                            : std::nullopt;
    if (!bounds) return;
    if (are_new) disguise_constants(*bounds);
    add_restrictions(table, *bounds);
}

void prune_by_joins(PlannedTable& table, ParamPathInfo* parameters) {
    for (const RestrictInfo* original : each<RestrictInfo>(parameters->ppi_clauses)) {
        List* derived = bounds_from(table, list_of(original->clause));
        const auto bounds = derived != NIL ? admit(table, Candidate::from_join(derived, original),
                                                   Use::kPruneWhileRunning)
                                           : std::nullopt;
        if (!bounds) continue;
        add_join_restrictions(parameters, *bounds);
        charge_for_one_window(table, parameters, *bounds);
    }
}

}  // namespace

// The server prunes in expand_partitioned_rtentry(), long before it calls the path hook. The
// relation hook comes earlier still, before deconstruct_jointree() has given the table its
// conditions.
void prune_while_planning(PlannedTable& table) {
    List* conditions = NIL;
    collect_conditions(as_node(table.root->parse->jointree), table.rel->relid, conditions);
    for (const List* policy : each<List>(table.entry->securityQuals)) {
        conditions = list_concat(conditions, policy);
    }
    add_constant_bounds(table, conditions);
}

// Right after this hook, apply_child_basequals() copies the parent's conditions to the partition.
// One that is partitioned itself needs our bounds. A leaf must not get them: an index-only scan of
// an index without the id could not check them.
void hand_down_bounds(PlannedTable& parent, const RangeTblEntry* partition) {
    Assert(parent.rel->part_scheme != nullptr);
    remove_restrictions(parent.rel);
    if (partition->relkind != RELKIND_PARTITIONED_TABLE) return;
    add_constant_bounds(parent, clauses_of(parent.rel->baserestrictinfo));
}

// All partitions have their conditions and their paths by now. create_append_plan() will still read
// the parent's, for pruning when the query starts and in each turn of a nested loop.
void prune_while_running(PlannedTable& table) {
    RelOptInfo* rel = table.rel;
    remove_restrictions(rel);
    if (has_one_leaf(rel)) return;
    const RelOptInfo* parent = parent_of(table.root, rel);
    const bool is_arm_of_union = parent != nullptr && parent->rtekind != RTE_RELATION;
    List* own = bounds_from(table, clauses_of(rel->baserestrictinfo));
    add_bounds_for_run(table, Candidate::own(own), is_arm_of_union || is_unpruned(rel));
    for (Crossed* crossed : each<Crossed>(bounds_from_other_tables(table))) {
        add_bounds_for_run(table, Candidate::crossed(crossed->bounds, crossed->source), true);
    }
    for (ParamPathInfo* parameters : each<ParamPathInfo>(rel->ppilist)) {
        prune_by_joins(table, parameters);
    }
}

}  // namespace ulid
