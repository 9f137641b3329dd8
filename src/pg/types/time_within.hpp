// id_time_within(), and what a CHECK of it says.
#pragma once

#include "pg/server/postgres_api.hpp"

namespace ulid {

// The id's time lies within this distance of a column. A uuid of another version has no time, and
// then the column lies before `others_before`.
struct Tie {
    AttrNumber id;
    AttrNumber time;
    std::int64_t micros;
    TimestampTz others_before;

    bool has_others() const { return others_before != DT_NOBEGIN; }
};

// Nothing, unless the condition is that call, on two columns and two constants.
std::optional<Tie> as_tie(Oid table, Node* condition);

// In microseconds, with days of 24 hours. Nothing, if it has months, or is negative or absurdly
// long.
std::optional<std::int64_t> fixed_length(const Interval& distance);

// The same, with an error in place of nothing.
std::int64_t checked_distance(const Interval& distance);

}  // namespace ulid
