// From a condition on an id's time to bounds on the id. This folder only asks what is true. Whether
// the server may be given it is for the gate to say.
#pragma once

#include "pg/planner/derive/id_bounds.hpp"

namespace ulid {

// Conditions, joined by AND, that are true wherever the original is.
struct Derived {
    List* conditions;

    // They are true nowhere else, so a scan that checks them need not check the original. They may
    // be null where the original is false, which is the same under AND and OR.
    bool is_exact;

    // The server estimates the original better than we would these.
    bool keeps_estimate;

    // Loose ones are exact while this is true, if it is given.
    Node* exact_if = nullptr;
};

// Where a condition stands.
struct Context {
    // Conditions that hold beside it. Only a tied column with old keys needs them.
    const List* others;

    // An index that has a tied column serves it better than the key does, so it then gives nothing.
    bool is_for_scan;
};

// Nothing, if the condition has no time of an id in it, or gives no bound.
std::optional<Derived> derive(PlannedTable& table, Node* condition, Context context);

// What is derived from each of the conditions.
List* derived_from(PlannedTable& table, const List* conditions);

// The numbers of the id columns whose time the conditions need, so that other versions fail them.
Bitmapset* ids_of_version_7(PlannedTable& table, const List* conditions);

}  // namespace ulid
