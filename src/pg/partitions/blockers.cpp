#include "pg/partitions/blockers.hpp"

namespace ulid {
namespace {

bool conflicts(const LockInstanceData& holder, LOCKMODE wanted) {
    for (LOCKMODE mode = AccessShareLock; mode <= AccessExclusiveLock; ++mode) {
        if (holds(holder, mode) && DoLockModesConflict(mode, wanted)) return true;
    }
    return false;
}

// Only the modes are filled in.
LockInstanceData our_locks_on(Oid table) {
    LockInstanceData ours{};
    SET_LOCKTAG_RELATION(ours.locktag, MyDatabaseId, table);
    for (LOCKMODE mode = AccessShareLock; mode <= AccessExclusiveLock; ++mode) {
        if (LockHeldByMe(&ours.locktag, mode, false)) ours.holdMask |= LOCKBIT_ON(mode);
    }
    return ours;
}

// Without waiting, VirtualXactLock() only says whether the transaction has ended.
bool is_running(const LockInstanceData& blocker) {
    const VirtualTransactionId transaction = transaction_of(blocker);
    return VirtualTransactionIdIsValid(transaction) && !VirtualXactLock(transaction, false);
}

bool is_among(const LockInstanceData& lock, const List* blockers) {
    for (const LockInstanceData* blocker : each<LockInstanceData>(blockers)) {
        if (VirtualTransactionIdEquals(transaction_of(*blocker), transaction_of(lock))) return true;
    }
    return false;
}

}  // namespace

bool is_locked_by_us(Oid table) { return our_locks_on(table).holdMask != 0; }

bool has_lock_as_strong(Oid table, LOCKMODE wanted) {
    const LockInstanceData ours = our_locks_on(table);
    for (LOCKMODE other = AccessShareLock; other <= AccessExclusiveLock; ++other) {
        if (DoLockModesConflict(wanted, other) && !conflicts(ours, other)) return false;
    }
    return true;
}

List* blockers_of(Oid table, LOCKMODE mode) {
    List* blockers = NIL;
    for (LockInstanceData& lock : all_locks()) {
        if (lock.pid != MyProcPid && locked_table(lock) == table && conflicts(lock, mode)) {
            blockers = lappend(blockers, &lock);
        }
    }
    return blockers;
}

bool is_any_running(const List* blockers) {
    for (const LockInstanceData* blocker : each<LockInstanceData>(blockers)) {
        if (blocker->holdMask != LOCKBIT_ON(ShareUpdateExclusiveLock) && is_running(*blocker)) {
            return true;
        }
    }
    return false;
}

const char* describe_blocker(const List* blockers) {
    const LockInstanceData* chosen = nullptr;
    for (const LockInstanceData* blocker : each<LockInstanceData>(blockers)) {
        chosen = blocker;
        if (is_running(*blocker)) break;
    }
    if (chosen == nullptr) return "Another transaction";
    return chosen->pid != 0 ? psprintf("Process %d", chosen->pid) : "A prepared transaction";
}

int process_waiting_for_us(std::int64_t for_millis, const List* blockers) {
    const auto locks = all_locks();
    const TimestampTz now = GetCurrentTimestamp();
    for (const LockInstanceData& waiter : locks) {
        if (waiter.waitLockMode == NoLock) continue;
        // ProcSleep() sets waitStart a moment after the wait has begun.
        const TimestampTz since = waiter.waitStart != 0 ? waiter.waitStart : now;
        if (TimestampDifferenceMilliseconds(since, now) < for_millis) continue;
        // An index build waits for every older transaction, and that holds up nobody.
        if (waiter.locktag.locktag_type == LOCKTAG_VIRTUALTRANSACTION &&
            !is_among(waiter, blockers)) {
            continue;
        }
        for (const LockInstanceData& ours : locks) {
            if (ours.pid == MyProcPid &&
                std::memcmp(&ours.locktag, &waiter.locktag, sizeof(LOCKTAG)) == 0 &&
                conflicts(ours, waiter.waitLockMode)) {
                return waiter.pid;
            }
        }
    }
    return 0;
}

}  // namespace ulid
