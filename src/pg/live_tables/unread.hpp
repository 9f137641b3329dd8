// The two steps in which the server is told not to read the rows. Each proves what it claims, and
// does so after its statements, since those can fire triggers. The caller holds ACCESS EXCLUSIVE
// on every table that they touch.
#pragma once

#include "pg/live_tables/key.hpp"

namespace ulid {

[[noreturn]] void changed_meanwhile(Oid table);

// Attaches the old table for all keys before that time.
void attach_unread(const Key& key, Oid parent, UnixMillis until);

// The first is called before anything changes. The second makes these foreign keys point at the
// parent, which must have no other partition yet.
List* foreign_keys_to(Source source);
void repoint_foreign_keys(const List* keys, Oid first, Oid parent);

}  // namespace ulid
