// Days and months: from a bound on created_at::date, date_trunc(...) or ... AT TIME ZONE z, alone
// or nested, to a bound on the time inside. That is always loose.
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

    bool empty() const { return outermost_ == innermost_; }
    Node* innermost() const { return innermost_; }

    // Takes a bound on the whole expression, whose value has been cast to timestamptz. The result
    // is worked out when the query runs, so a cached plan survives a change of TimeZone.
    TimeBound undo(const TypeFacts& type, TimeBound bound) const;

  private:
    Node* outermost_;
    Node* innermost_;
};

// The same for a cast to timestamptz(digits).
TimeBound undo_rounding(const TypeFacts& type, TimeBound bound, int digits);

}  // namespace ulid
