// Changes the server's estimates and costs. A wrong figure can cost time, but never a row.
#pragma once

#include "pg/planner/catalog/planned_table.hpp"

namespace ulid {

// clause_selectivity_ext() takes a stored share before it asks an estimator, and -1 for none.
inline void set_selectivity(RestrictInfo* condition, Selectivity share) {
    condition->norm_selec = condition->outer_selec = share;
}

// Changes the table's estimate, with those of its paths so far and of its parents.
void set_rows(const PlannedTable& table, double rows);

// A share of an Append's subpaths, and so many more.
struct PartOfAppend {
    double share;
    double subpaths;
};

// Charges the Appends that have these parameters for only so much of their run.
void scale_appends(RelOptInfo* rel, const ParamPathInfo* parameters, PartOfAppend read);

// For a list of paths whose costs have changed. add_path() relies on this order.
void sort_by_cost(List* paths);

}  // namespace ulid
