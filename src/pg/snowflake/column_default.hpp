// Where a column's numbers come from, by its default or else its domain's.
#pragma once

#include "core/ids/time_units.hpp"
#include "pg/server/postgres_api.hpp"

namespace ulid {

struct NumberSource {
    std::optional<UnixMillis> epoch;  // gen_snowflake() with a constant
    bool is_sequence;                 // an identity, or a bare nextval()
    Oid sequence;                     // the one that nextval() names, if that is a constant
};

NumberSource source_of_numbers(Relation table, AttrNumber column);

}  // namespace ulid
