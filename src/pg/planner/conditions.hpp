// Other spellings of one table's conditions. Each is true for exactly the same rows, but may be
// null where the original is false. The functions give null for what they do not recognise.
// They trust the operators of the server's own families, so callers leave out is_added_operator().
#pragma once

#include "pg/planner/table_facts.hpp"
#include "pg/server/nodes.hpp"

namespace ulid {

// A table in a query. Its facts are fetched only once a condition looks promising.
class PlannedTable {
  public:
    PlannedTable(PlannerInfo* planner, RelOptInfo* relation, const RangeTblEntry* entry)
        : root(planner), rel(relation), entry_(entry) {}

    const TableFacts& facts() {
        if (facts_ == nullptr) {
            facts_ = boxed(entry_->inh ? facts_of_family(root, entry_->relid)
                                       : facts_of_table(entry_->relid));
        }
        return *facts_;
    }

    // The node as a column of this table, or null.
    Var* own_column(Node* node) const;

    // With `like`, the column is nulled by the same outer joins as that one.
    Var* column(AttrNumber number, const Var* like = nullptr) const;

    // The expressions that give this id's time: the cast, and generated columns.
    List* times_of(AttrNumber id);

    // Whether new conditions on the id could lead the server to prune a partition that has rows.
    bool may_be_pruned_wrongly();

    PlannerInfo* const root;
    RelOptInfo* const rel;

  private:
    const RangeTblEntry* entry_;
    const TableFacts* facts_ = nullptr;
};

enum class Operands { kValues, kOtherTablesToo };

// created_at >= x  becomes  id >= ulid_first_from(x).
Node* time_condition_on_id(PlannedTable& table, Node* condition, Operands operands);

// The way back, for an id and one of times_of() it.
Node* id_condition_on_time(PlannedTable& table, Node* condition, AttrNumber id, Node* time);

// id = x::uuid  gets the operator of the id's own type.
Node* uuid_condition_as_own(PlannedTable& table, Node* condition, bool top_level);

// id = ANY (x)  gets uuid's operator.
Node* list_condition_as_uuid(PlannedTable& table, Node* condition);

// Replaces each list of conditions in a query's FROM and WHERE with visit(list).
template <class Visit>
void for_each_condition_list(Node* from, Visit& visit) {
    check_stack_depth();
    Node** conditions = nullptr;
    if (FromExpr* list = NODE_AS(FromExpr, from)) {
        for (Node* item : each<Node>(list->fromlist)) for_each_condition_list(item, visit);
        conditions = &list->quals;
    } else if (JoinExpr* join = NODE_AS(JoinExpr, from)) {
        for_each_condition_list(join->larg, visit);
        for_each_condition_list(join->rarg, visit);
        conditions = &join->quals;
    }
    if (conditions == nullptr) return;
    if (List* list = NODE_AS(List, *conditions)) *conditions = as_node(visit(list));
}

// Whether it has one value for a whole scan of this table, and can be evaluated twice.
bool is_fixed_operand(const PlannedTable& table, Node* operand, Operands operands);

}  // namespace ulid
