#include "pg/locks/blockers.hpp"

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

// As pg_blocking_pids() gives them.
Span<const int> processes_blocking(int process) {
    ArrayType* found =
        DatumGetArrayTypeP(DirectFunctionCall1(pg_blocking_pids, Int32GetDatum(process)));
    return {reinterpret_cast<const int*>(ARR_DATA_PTR(found)),
            static_cast<std::size_t>(ArrayGetNItems(ARR_NDIM(found), ARR_DIMS(found)))};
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

bool is_any_waiting_for_us(const List* blockers) {
    List* reached = NIL;
    for (const LockInstanceData* blocker : each<LockInstanceData>(blockers)) {
        reached = list_append_unique_int(reached, blocker->pid);
    }
    for (int i = 0; i < list_length(reached); ++i) {
        for (const int next : processes_blocking(list_nth_int(reached, i))) {
            if (next == MyProcPid) return true;
            reached = list_append_unique_int(reached, next);
        }
    }
    return false;
}

int process_waiting_for_us(const List* blockers) {
    for (const LockInstanceData& waiter : all_locks()) {
        if (waiter.waitLockMode == NoLock) continue;
        // An index build waits for every older transaction, and that holds up nobody.
        if (waiter.locktag.locktag_type == LOCKTAG_VIRTUALTRANSACTION &&
            !is_among(waiter, blockers)) {
            continue;
        }
        for (const int blocker : processes_blocking(waiter.pid)) {
            if (blocker == MyProcPid) return waiter.pid;
        }
    }
    return 0;
}

}  // namespace ulid
