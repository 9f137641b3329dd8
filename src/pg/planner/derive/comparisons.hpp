// One comparison of an id's time, or of a day or a month of it, with a value.
#pragma once

#include "pg/planner/derive/derive.hpp"

namespace ulid {

// The strategy of an operator between times, given its left operand. Else InvalidStrategy.
int time_strategy(Oid op, Node* operand);

// `left <strategy> right`, with the time on either side.
std::optional<Derived> from_comparison(PlannedTable& table, int strategy, Node* left, Node* right,
                                       Context context);

// `expression BETWEEN first AND last`
std::optional<Derived> from_window(PlannedTable& table, Node* expression, Node* first, Node* last,
                                   Context context);

}  // namespace ulid
