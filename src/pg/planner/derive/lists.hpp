// `time IN (...)` and `time = ANY (...)`. A btree cannot search for a list of ranges, so these
// become an OR of them.
#pragma once

#include "pg/planner/derive/derive.hpp"

namespace ulid {

// Each arm of an OR takes time to plan.
inline constexpr int kMostArms = 100;

std::optional<Derived> from_list(PlannedTable& table, const ScalarArrayOpExpr& list,
                                 Context context);

// The expressions in ARRAY[...], if it is that and has at most kMostArms. Else NIL.
List* written_elements(Node* array);

// The conditions for an OR of these arms, each of which is a list of conditions.
List* any_of(const List* arms);

}  // namespace ulid
