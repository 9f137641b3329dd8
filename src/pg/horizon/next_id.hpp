#pragma once

#include "pg/server/postgres_api.hpp"

namespace ulid {

// Returns once every generator of the table's keys gives ids above this one. Raises an error for an
// id of the future, and for a value of which that cannot be told.
void wait_past(Datum next_id, Oid type, Oid source);

}  // namespace ulid
