// What the gate asks of each function in a condition, for each partition anew. It is cached for the
// connection.
#pragma once

#include "pg/server/postgres_api.hpp"

namespace ulid {

struct FunctionFacts {
    Oid function;
    bool is_volatile;
    bool is_public;  // anyone may call it
};

FunctionFacts facts_of_function(Oid function);

// Counts the changes to any function that this connection has been told of. Creating, updating and
// dropping the extension are such changes too. What was looked up under another count is outdated.
std::uint64_t function_changes();

}  // namespace ulid
