// Bounds on an id, as expressions: making them, reading them, and the range that covers an OR.
#pragma once

#include "pg/planner/catalog/planned_table.hpp"

namespace ulid {

// `key < value`, or the same with <=, >= or >, whichever way round it was written.
struct IdBound {
    Node* key;  // without relabelling
    int strategy;
    Node* value;
    bool by_uuid_operator;

    bool is_lower() const { return strategy > BTEqualStrategyNumber; }
};

// For any key that has a column, and any value that has none.
std::optional<IdBound> as_bound(Node* condition);

// For a column of this table, and any value that has none of its columns.
// The pruning also bounds the times that are tied to an id.
enum class Keys { kIds, kIdsAndTimes };
std::optional<IdBound> as_bound(const PlannedTable& table, Node* condition, Keys keys = Keys::kIds);

// With the operator of the column's own type. The value has that type's bytes.
Node* make_bound(Var* key, int strategy, Node* value);

// The bound that is exactly `the id's time <strategy> time`. It is null if no id meets that.
Node* bound_at_time(Var* id, const TypeFacts& type, int strategy, Node* time);

// The same bound with an operator of uuid_v7_last_ops. A lower one holds only for version 7, or if
// its value is Nil.
Node* in_v7_last_order(const IdBound& bound, const TypeFacts& type);

// The column in such a bound, or null.
Var* bounded_in_v7_last_order(const PlannedTable& table, Node* condition);

// uuidv7_time(id) IS NOT NULL
Node* is_version_7(Var* id, const TypeFacts& type);

// The id in such a test, or null.
Var* tested_for_version_7(const PlannedTable& table, Node* condition);

// The plain bounds and tests for version 7 that follow from the conditions, which are joined by
// AND. For an OR, those are the range that covers all its arms.
List* covering_range(const PlannedTable& table, const List* conditions, Keys keys = Keys::kIds);

// LEAST or GREATEST of the values, which have the bytes of that type.
Node* extreme_of(MinMaxOp which, List* values, Oid type);

}  // namespace ulid
