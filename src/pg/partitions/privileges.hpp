// A partition is a table of its own, which anyone who has a privilege on it can query past its
// parent's privileges and policies.
#pragma once

#include "pg/server/postgres_api.hpp"

namespace ulid {

// Makes a new partition show nothing that its parent hides, whatever the default privileges say.
void hide_as_parent_does(Oid parent, Oid partition);

// A detached table has no policy, so FORCE ROW LEVEL SECURITY would make it look empty to the owner
// who wants to archive it. It stays closed to everyone else.
void show_to_owner(Oid detached);

}  // namespace ulid
