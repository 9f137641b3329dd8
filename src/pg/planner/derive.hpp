// Step 2: from a condition on an id's time to bounds on the id.
#pragma once

#include "pg/planner/id_bounds.hpp"

namespace ulid {

// Conditions, joined by AND, that are true wherever the original is.
struct Derived {
    List* conditions;

    // They are true nowhere else, so a scan that checks them need not check the original. They may
    // be null where the original is false, which is the same under AND and OR.
    bool is_exact;

    // The server estimates the original better than we would these.
    bool keeps_estimate;
};

// Nothing, if the condition has no time of an id in it, or gives no bound.
std::optional<Derived> derive(PlannedTable& table, Node* condition, Operands operands);

// What is derived from each of the conditions, and the bounds that are written on an id itself.
List* implied_by(PlannedTable& table, const List* conditions, Operands operands);

}  // namespace ulid
