// Who is in our way, and in whose way we are. A blocker is a LockInstanceData.
#pragma once

#include "pg/server/locks.hpp"

namespace ulid {

// Whether this transaction holds any lock on the table.
bool is_locked_by_us(Oid table);

// Whether its locks on the table already keep out all that this mode would.
bool has_lock_as_strong(Oid table, LOCKMODE wanted);

// The other transactions that hold a lock in conflict with this one.
List* blockers_of(Oid table, LOCKMODE mode);

// Whether one of them is still running. A VACUUM does not count: the next try gets it cancelled, or
// waits for it in its queue.
bool is_any_running(const List* blockers);

// Such as "Process 123", for the start of a sentence. One that is still running is preferred.
const char* describe_blocker(const List* blockers);

// Whether one of them waits for this transaction, be it through others.
bool is_any_waiting_for_us(const List* blockers);

// A process that waits for a lock of this transaction's, or 0.
int process_waiting_for_us(const List* blockers);

}  // namespace ulid
