// How many rows pass the bounds on an id.
#pragma once

#include "pg/planner/catalog/planned_table.hpp"
#include "pg/planner/paths/id_statistics.hpp"

namespace ulid {

// Which rows to count, where a uuid column holds other versions beside 7.
enum class Counting {
    kScanned,  // all between the bounds, as an index on the column has them
    kWanted,   // only version 7, if a condition asks for that
};

// Estimates the bounds among a table's conditions. Each id's statistics are read once.
class Estimator {
  public:
    explicit Estimator(PlannerInfo* root) : root_(root) {}

    // Frees the statistics. Otherwise those of every partition would be kept until the plan is
    // made.
    void end();

    // Stores the selectivity of each bound in its RestrictInfo, where clause_selectivity() looks
    // first. The conditions are joined by AND, and the arms of their ORs are done too. Afterwards
    // the server's own arithmetic gives the right figure for the list, and for any index scan.
    // Returns whether a plain bound has a value that the planner cannot foresee.
    bool preset(const List* conditions, Counting counting);

    // Only for the server's sake: bounds with uuid's operators are left as they are. It calls
    // end().
    void preset_ours(const List* conditions);

    // Of the rows that an index on this id would have between the bounds.
    double share_of_other_versions(const List* conditions, Node* id);

    bool has_other_versions() const;
    bool has_statistics() const;

  private:
    struct Range;

    MemoryContext enter_memory();
    IdStatistics& statistics_of(Node* key);
    List* ranges_in(const List* conditions, bool takes_uuid);
    bool preset(const List* conditions, Counting counting, bool takes_uuid);

    PlannerInfo* root_;
    MemoryContext memory_ = nullptr;
    List* statistics_ = NIL;
};

}  // namespace ulid
