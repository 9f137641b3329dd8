// Is this expression the time of an id column, and how closely?
#pragma once

#include "pg/planner/catalog/planned_table.hpp"

namespace ulid {

// Where the time is not null, it is the time in the id's leading bits, rounded to `digits`, or else
// it is tied to that. A timestamp is in UTC.
struct IdTime {
    Var* id;
    TypeFacts type;
    int digits;
    bool is_stored;  // it is a column, with statistics of its own

    // It is null for ids of other versions than 7, and for no others.
    bool needs_version_7;

    // It may also be null for version 7. On 17, core's function gave null for that, and pg_upgrade
    // keeps what a generated column has stored.
    bool may_be_stale;

    // It is an ordinary column, which gives loose bounds and no order.
    std::optional<Tie> tie;

    bool is_rounded() const { return digits < kExactDigits; }

    static constexpr int kExactDigits = 3;
};

std::optional<IdTime> recognise_time(PlannedTable& table, Node* expression);

}  // namespace ulid
