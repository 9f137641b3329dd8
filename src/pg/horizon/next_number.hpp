// A number is a Snowflake id or comes from a sequence. The table's defaults say which.
#pragma once

#include "core/ids/time_units.hpp"
#include "pg/server/postgres_api.hpp"

namespace ulid {

// Returns the time of a Snowflake id. For any other number, it raises an error unless one of the
// table's sequences has reached it, and will give no smaller one.
std::optional<UnixMillis> check_number(std::int64_t number, Oid source);

}  // namespace ulid
