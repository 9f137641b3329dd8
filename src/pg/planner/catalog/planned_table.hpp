// A table in the query that is being planned.
#pragma once

#include "pg/planner/catalog/table_facts.hpp"
#include "pg/planner/catalog/type_facts.hpp"
#include "pg/server/nodes.hpp"

namespace ulid {

class PlannedTable {
  public:
    PlannedTable(PlannerInfo* planner, RelOptInfo* relation)
        : root(planner), rel(relation), entry(planner->simple_rte_array[relation->relid]) {}

    // They are fetched only once a condition looks promising. A parent's are those of its tree.
    // A constraint is among them only if the query's snapshot sees it.
    const TableFacts& facts();

    // Whether the snapshot is older than one of facts().recent_changes.
    bool has_unseen_changes();

    // Whether a constraint that the snapshot sees keeps nulls out of this id column.
    bool is_not_null(AttrNumber id);

    // The gate calls this for all that it admits. The server makes a plan depend on the tables that
    // it scans, but not on pruned ones, whose definitions are among the facts too.
    void depend_on_facts();

    // Whether the expression has none of this table's columns.
    bool is_value(Node* expression) const;

    // The node as a column of this table, or null.
    Var* own_column(Node* node) const;

    // The column of that number, nulled by the same outer joins as `like`.
    Var* column(AttrNumber number, const Var* like) const;

    PlannerInfo* const root;
    RelOptInfo* const rel;
    RangeTblEntry* const entry;

  private:
    std::optional<TableFacts> facts_;
    bool has_unseen_changes_ = false;
};

// The relation of which this is a partition, a child or an arm of a UNION ALL. Otherwise null.
RelOptInfo* parent_of(const PlannerInfo* root, const RelOptInfo* rel);

}  // namespace ulid
