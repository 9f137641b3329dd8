#pragma once

#include "pg/server/postgres_api.hpp"

namespace ulid {

// The relations of which a writer of the table has locked one by the time it draws an id. Raises an
// error if some writers cannot be seen from this server.
List* target_relations_of(Oid source);

// The table and its parents, at any height. A parent's default is drawn before the row is routed,
// and so before its partition is locked.
List* with_ancestors(Oid table);

}  // namespace ulid
