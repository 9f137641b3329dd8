#pragma once

#include "pg/server/postgres_api.hpp"

namespace ulid {

// Returns once every generator gives ids above this one. Raises an error for an id of the future.
// It does nothing for a type that does not show a time, such as a bigint.
void wait_past_time_of(Datum next_id, Oid type);

}  // namespace ulid
