// A table in the query that is being planned.
#pragma once

#include "pg/planner/table_facts.hpp"
#include "pg/planner/type_facts.hpp"
#include "pg/server/nodes.hpp"

namespace ulid {

class PlannedTable {
  public:
    PlannedTable(PlannerInfo* planner, RelOptInfo* relation)
        : root(planner), rel(relation), entry(planner->simple_rte_array[relation->relid]) {}

    // They are fetched only once a condition looks promising. A parent's are those of its tree.
    const TableFacts& facts();

    // Call this when the plan is right only as long as a generation expression or a constraint
    // stays. The server makes a plan depend on the tables that it scans, but not on pruned ones.
    void depend_on_definitions();

    // The node as a column of this table, or null.
    Var* own_column(Node* node) const;

    // The id column of that number, nulled by the same outer joins as `like`.
    Var* id_column(AttrNumber number, const Var* like) const;

    PlannerInfo* const root;
    RelOptInfo* const rel;
    RangeTblEntry* const entry;

  private:
    const TableFacts* facts_ = nullptr;
    List* members_ = NIL;
};

// The relation of which this is a partition, a child or an arm of a UNION ALL. Otherwise null.
RelOptInfo* parent_of(const PlannerInfo* root, const RelOptInfo* rel);

// What a condition may compare a column with.
enum class Operands { kValues, kOtherTablesToo };

// Whether it has one value for a whole scan of this table, and can be evaluated twice.
bool is_fixed_operand(const PlannedTable& table, Node* operand, Operands operands);

}  // namespace ulid
