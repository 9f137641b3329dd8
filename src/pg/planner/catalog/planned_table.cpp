#include "pg/planner/catalog/planned_table.hpp"

#include "pg/planner/catalog/facts_cache.hpp"

namespace ulid {
namespace {

// A constraint is validated against the newest rows, even above READ COMMITTED. So there, not even
// the transaction that adds it may rely on it.
bool snapshot_sees(TransactionId change) {
    if (TransactionIdIsCurrentTransactionId(change)) return !IsolationUsesXactSnapshot();
    return !XidInMVCCSnapshot(change,
                              ActiveSnapshotSet() ? GetActiveSnapshot() : GetTransactionSnapshot());
}

}  // namespace

// An older snapshot can see rows that break a constraint, because they were deleted before it was
// added. The server does the same for an index that is too new, in get_relation_info().
const TableFacts& PlannedTable::facts() {
    if (facts_) return *facts_;
    facts_ = entry->inh ? facts_of_tree(entry->relid) : facts_of_table(entry->relid);
    for (const TransactionId change : each_oid(facts_->recent_changes)) {
        if (!snapshot_sees(change)) has_unseen_changes_ = true;
    }
    if (has_unseen_changes_) {
        facts_->forget_constraints();
        root->glob->transientPlan = true;
    }
    return *facts_;
}

bool PlannedTable::has_unseen_changes() {
    facts();
    return has_unseen_changes_;
}

bool PlannedTable::is_not_null(AttrNumber id) {
    const IdColumn* known = facts().id(id);
    if (known == nullptr || !known->not_null_since) return false;
    const bool is_seen = snapshot_sees(*known->not_null_since);
    root->glob->transientPlan |= !is_seen;
    return is_seen;
}

void PlannedTable::depend_on_facts() {
    if (!facts_) return;
    root->glob->relationOids =
        list_concat(root->glob->relationOids, std::exchange(facts_->members, NIL));
}

bool PlannedTable::is_value(Node* expression) const {
    // A placeholder can be worked out in this table's scan without having any of its columns.
    return !any_node(expression, [this](Node* node) {
        if (const Var* column = NODE_AS(Var, node))
            return static_cast<Index>(column->varno) == rel->relid;
        return IsA(node, PlaceHolderVar) && bms_overlap(pull_varnos(root, node), rel->relids);
    });
}

Var* PlannedTable::own_column(Node* node) const {
    Var* var = NODE_AS(Var, without_relabeling(node));
    const bool is_own = var != nullptr && static_cast<Index>(var->varno) == rel->relid &&
                        var->varlevelsup == 0 && var->varattno > 0;
    return is_own ? var : nullptr;
}

Var* PlannedTable::column(AttrNumber number, const Var* like) const {
    Var* var = boxed(*like);
    var->varnosyn = rel->relid;
    var->varattno = var->varattnosyn = number;
    get_atttypetypmodcoll(entry->relid, number, &var->vartype, &var->vartypmod, &var->varcollid);
    return var;
}

RelOptInfo* parent_of(const PlannerInfo* root, const RelOptInfo* rel) {
    if (rel->reloptkind != RELOPT_OTHER_MEMBER_REL) return nullptr;
    Assert(root->append_rel_array[rel->relid] != nullptr);
    return root->simple_rel_array[root->append_rel_array[rel->relid]->parent_relid];
}

}  // namespace ulid
