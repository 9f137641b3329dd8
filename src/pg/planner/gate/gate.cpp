#include "pg/planner/gate/gate.hpp"

#include "pg/planner/gate/cursors.hpp"
#include "pg/planner/gate/executor_values.hpp"
#include "pg/planner/gate/operands.hpp"
#include "pg/planner/gate/pruning_bugs.hpp"

namespace ulid {
namespace {

bool prunes(Use use) { return use == Use::kPruneWhilePlanning || use == Use::kPruneWhileRunning; }

// The rules that do not look at the conditions.
bool is_open(PlannedTable& table, const Candidate& candidate, Use use) {
    if (could_invite_stale_memoize(table.root)) return false;
    // Bounds that cross from a tree make this table cheap to scan, and so invite a nested loop with
    // the tree on the inner side.
    if (candidate.source != nullptr && !admits_join_scans(*candidate.source)) return false;
    if (use == Use::kScan) return true;
    if (use == Use::kJoinScan) return admits_join_scans(table);
    // From here on, the server copies them to other tables. A foreign server may not know them.
    if (table.facts().has_foreign_table) return false;
    if (use == Use::kReplace) return !could_prune_other_table_under_cursor(table);
    return !could_be_subject_of_current_of(table.root);
}

// Takes out the conditions that break a rule. What is left of an AND or an OR is only looser.
class Sieve {
  public:
    Sieve(const PlannedTable& table, const Candidate& candidate, Use use)
        : table_(table), candidate_(candidate), use_(use) {}

    List* keep_of(const List* conditions, bool is_under_or) {
        check_stack_depth();
        CHECK_FOR_INTERRUPTS();
        List* kept = NIL;
        for (Node* condition : each<Node>(conditions)) {
            if (is_orclause(condition)) {
                kept = lappend(kept, keep_of_or(condition));
            } else if (passes(condition, is_under_or)) {
                kept = lappend(kept, condition);
            } else {
                is_whole_ = false;
            }
        }
        return kept;
    }

    bool is_whole() const { return is_whole_; }

  private:
    // An arm of which nothing is left is true.
    Node* keep_of_or(Node* either) {
        List* arms = NIL;
        for (Node* arm : each<Node>(arms_of(either))) {
            arms = lappend(arms, keep_of(conjuncts_of(arm), true));
        }
        return either_of(arms);
    }

    bool passes(Node* condition, bool is_under_or) const {
        // finalize_plan() does not look into an Append's pruning steps. So the value of a subquery
        // or of an outer query's column is sent to a worker, and makes the Append prune anew when
        // it changes, only if the scans below have it too. That is certain only for a plain
        // comparison of the table's own: a partition can drop an OR that is always true for it.
        if (prunes(use_) && (is_under_or || !candidate_.is_own()) && has_executor_value(condition))
            return false;
        // The server has decided by the table's own conditions whether a worker may scan it.
        if (candidate_.source != nullptr && !is_parallel_safe(table_.root, condition)) return false;
        return may_be_copied(table_, condition, candidate_.is_from_join);
    }

    const PlannedTable& table_;
    const Candidate& candidate_;
    Use use_;
    bool is_whole_ = true;
};

// A condition has its original's security level. So the server applies it before a policy or a
// barrier's condition only if it is leakproof, as it would the original. One without an original
// has the least trusted level of the query.
RestrictInfo* as_restriction(const PlannedTable& table, const Candidate& candidate,
                             Node* condition) {
    return candidate.original != nullptr
               ? make_restrictinfo_like(table.root, as_expr(condition), candidate.original)
               : make_restriction(table.root, table.rel, condition);
}

}  // namespace

std::optional<Admitted> admit(PlannedTable& table, const Candidate& candidate, Use use) {
    Assert(!candidate.is_from_join || candidate.original != nullptr);
    if (!is_open(table, candidate, use)) return std::nullopt;
    Sieve sieve{table, candidate, use};
    List* kept = sieve.keep_of(candidate.conditions, false);
    // The pruning marks its conditions, so it gets copies that share no node with the query.
    if (prunes(use)) kept = static_cast<List*>(copyObjectImpl(safe_bounds(table, kept)));
    bool is_whole = sieve.is_whole();

    List* admitted = NIL;
    for (Node* condition : each<Node>(kept)) {
        if (use == Use::kReplace) {
            admitted = lappend(admitted, condition);
            continue;
        }
        RestrictInfo* info = as_restriction(table, candidate, condition);
        // With fewer tables than its original, it could be checked where the original cannot.
        if (candidate.is_from_join &&
            !bms_equal(info->clause_relids, candidate.original->clause_relids)) {
            is_whole = false;
            continue;
        }
        admitted = lappend(admitted, info);
    }
    if (admitted == NIL) return std::nullopt;
    Assert(is_whole || use != Use::kReplace);  // it is one comparison
    table.depend_on_facts();
    if (candidate.source != nullptr) candidate.source->depend_on_facts();
    return Admitted{admitted, is_whole};
}

// Each path of a table that has lateral references must be parameterised, and our ordered ones are
// not.
std::optional<AdmittedOrder> admit(PlannedTable& table, const SortedTime& time) {
    if (could_invite_stale_memoize(table.root) || !bms_is_empty(table.rel->lateral_relids) ||
        could_lose_default_partition(table, time.set))
        return std::nullopt;
    table.depend_on_facts();
    return AdmittedOrder{time};
}

bool admits_join_scans(const PlannedTable& table) {
    return !could_prune_wrongly_by_joins(table.root, table.rel);
}

RestrictInfo* copy_for_estimates(PlannerInfo* root, const RestrictInfo* condition) {
    return make_restrictinfo_like(root, condition->clause, condition);
}

}  // namespace ulid
