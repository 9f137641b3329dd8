// The one way by which a condition or an order of ours reaches the server. derive/ says what is
// true, and this says what the server can safely be told. Each rule stands in this folder, with its
// reason. Nothing outside it makes a RestrictInfo, which `make lint` checks.
#pragma once

#include "pg/planner/derive/order.hpp"

namespace ulid {

// What the server will do with the conditions.
enum class Use {
    kScan,                // search an index with them
    kJoinScan,            // the same for each outer row of a nested loop
    kPruneWhilePlanning,  // leave partitions out of the plan
    kPruneWhileRunning,   // skip partitions when the query starts, or in a turn of a nested loop
    kExclude,             // leave out a child whose CHECK contradicts them
    kReplace,             // take them as if the user had written them
};

// Conditions on one table, joined by AND, that are true for every row which the query needs.
struct Candidate {
    // They follow from the table's own conditions: from this one, if it is given.
    static Candidate own(List* conditions, const RestrictInfo* original = nullptr) {
        return {conditions, original, false, nullptr};
    }

    static Candidate from_join(List* conditions, const RestrictInfo* original) {
        return {conditions, original, true, nullptr};
    }

    static Candidate crossed(List* conditions, PlannedTable& source) {
        return {conditions, nullptr, false, &source};
    }

    bool is_own() const { return !is_from_join && source == nullptr; }

    List* conditions;
    const RestrictInfo* original;
    bool is_from_join;
    PlannedTable* source;  // the other table, from which they have crossed
};

// What is left of a candidate. It still follows from it, and is never empty.
class Admitted {
  public:
    // A list of RestrictInfo, with the right security level. For kReplace, it is of expressions.
    List* conditions() const { return conditions_; }

    // For a scan: nothing was left out, so what was exact still is.
    bool is_whole() const { return is_whole_; }

  private:
    friend std::optional<Admitted> admit(PlannedTable&, const Candidate&, Use);
    Admitted(List* conditions, bool is_whole) : conditions_(conditions), is_whole_(is_whole) {}

    List* conditions_;
    bool is_whole_;
};

std::optional<Admitted> admit(PlannedTable& table, const Candidate& candidate, Use use);

// An order that a path may claim.
class AdmittedOrder {
  public:
    const SortedTime& operator*() const { return time_; }
    const SortedTime* operator->() const { return &time_; }

  private:
    friend std::optional<AdmittedOrder> admit(PlannedTable&, const SortedTime&);
    explicit AdmittedOrder(const SortedTime& time) : time_(time) {}

    SortedTime time_;
};

std::optional<AdmittedOrder> admit(PlannedTable& table, const SortedTime& time);

// Whether a scan of ours may also search by the user's own join clauses.
bool admits_join_scans(const PlannedTable& table);

// The same condition, in which other selectivities can be stored.
RestrictInfo* copy_for_estimates(PlannerInfo* root, const RestrictInfo* condition);

// A holder for the condition's selectivity, which the server never sees.
inline RestrictInfo* for_own_estimate(Node* condition) {
    auto* holder = makeNode(RestrictInfo);
    holder->clause = as_expr(condition);
    return holder;
}

}  // namespace ulid
