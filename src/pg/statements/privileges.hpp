#pragma once

#include "pg/server/postgres_api.hpp"

namespace ulid {

// A partition is a table of its own, which anyone who has a privilege on it can query past its
// parent. This takes away what the parent does not grant, whatever the default privileges say.
void limit_privileges(Oid partition, Oid parent);

// For two tables with one owner, and for their columns. GRANT could not repeat another role's
// grants as that role, so the lists are moved as they are.
void swap_privileges(Oid table, Oid other);

// Those in the tree that the caller owns, and that have FORCE ROW LEVEL SECURITY but no policy.
// They look empty to their owner, and so to the server's checks of foreign keys.
List* wrongly_forced(Oid top);
void stop_forcing(const List* tables);

}  // namespace ulid
