// Days and months: from a bound on created_at::date, date_trunc(...), date_bin(...) or
// ... AT TIME ZONE z, alone or nested, to a bound on the time inside.
#pragma once

#include "pg/planner/catalog/planned_table.hpp"

namespace ulid {

// `time <strategy> value`. A local time or a date travels as a timestamptz with the same bits.
struct TimeBound {
    int strategy;
    Node* value;
};

// The functions of the calendar that are wrapped around an expression. There may be none.
class CalendarSteps {
  public:
    CalendarSteps(const PlannedTable& table, Node* expression);

    Node* innermost() const { return innermost_; }

    // Takes a bound on the whole expression, whose value is a time of any type. What depends on a
    // zone is worked out when the query runs, so a cached plan survives a change of TimeZone.
    TimeBound undo(const TypeFacts& type, TimeBound bound) const;

    // Whether undo() gives an exact bound for this value.
    bool is_exact(Node* value) const;

    // Otherwise: a condition under which it does, or null.
    Node* exact_if(const TypeFacts& type, Node* value) const;

    // Whether a later time never gives an earlier result, or a null one, in any connection.
    bool keep_order() const;

  private:
    Node* outermost_;
    Node* innermost_;
};

// The same for a cast to timestamptz(digits).
TimeBound undo_rounding(const TypeFacts& type, TimeBound bound, int digits);

// The bound, moved outwards by the tie's distance. `since` is a lower bound on the tied column.
TimeBound widened(const TypeFacts& type, TimeBound bound, const Tie& tie, Node* since);

}  // namespace ulid
