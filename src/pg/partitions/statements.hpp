// Runs SQL with the caller's rights.
#pragma once

#include "pg/server/postgres_api.hpp"

namespace ulid {

bool exists(Oid table);

// Quoted, and with its schema. It raises an error if the table has been dropped.
const char* qualified_name(Oid table);

// Returns the number of rows that the statement has given.
std::uint64_t run(const char* statement);

// Runs a CREATE TABLE for that name, and returns the new table's OID.
Oid run_creation(const char* statement, Oid schema, const char* name);

}  // namespace ulid
