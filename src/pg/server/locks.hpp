// Who holds which lock, and waits that can be cancelled.
#pragma once

#include "pg/server/lists.hpp"

namespace ulid {

// What pg_locks shows, at one moment.
inline Span<LockInstanceData> all_locks() {
    const LockData* data = GetLockStatusData();
    return {data->locks, static_cast<std::size_t>(data->nelements)};
}

// InvalidOid, unless the lock is on a relation of this database.
inline Oid locked_table(const LockInstanceData& lock) {
    const LOCKTAG& tag = lock.locktag;
    const bool is_here = tag.locktag_type == LOCKTAG_RELATION && tag.locktag_field1 == MyDatabaseId;
    return is_here ? tag.locktag_field2 : InvalidOid;
}

inline bool holds(const LockInstanceData& lock, LOCKMODE mode) {
    return (lock.holdMask & LOCKBIT_ON(mode)) != 0;
}

// It ends early if the latch is set, as a request to cancel the query does.
inline void sleep_on_latch(std::int64_t millis) {
    WaitLatch(MyLatch, WL_LATCH_SET | WL_TIMEOUT | WL_EXIT_ON_PM_DEATH, millis, PG_WAIT_EXTENSION);
    ResetLatch(MyLatch);
    CHECK_FOR_INTERRUPTS();
}

// Calls is_done() until it returns true. What a call allocates is freed before the next, since
// GetLockStatusData() copies the whole lock table each time.
template <class IsDone>
void poll_until(IsDone is_done) {
    MemoryContext poll =
        AllocSetContextCreate(CurrentMemoryContext, "ulid poll", ALLOCSET_DEFAULT_SIZES);
    MemoryContext caller = MemoryContextSwitchTo(poll);
    while (!is_done()) MemoryContextReset(poll);
    MemoryContextSwitchTo(caller);
    MemoryContextDelete(poll);
}

}  // namespace ulid
