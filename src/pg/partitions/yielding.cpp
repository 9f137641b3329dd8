#include "pg/partitions/yielding.hpp"

#include "pg/generators/entropy.hpp"
#include "pg/server/catalogs.hpp"
#include "pg/server/locks.hpp"

namespace ulid {
namespace {

constexpr std::int64_t kForEver = 0;
constexpr std::int64_t kPollMillis = 25;

// How long a try may hold up traffic while it waits.
std::int64_t brief_millis() { return std::clamp(DeadlockTimeout / 4, 1, 100); }

// Until the end of the try.
void set_lock_timeout(std::int64_t millis) {
    set_config_option("lock_timeout", psprintf("%d", static_cast<int>(millis)), PGC_USERSET,
                      PGC_S_SESSION, GUC_ACTION_SAVE, true, 0, false);
}

// The tables on which this transaction already keeps writers out.
List* tables_blocked_by_us() {
    List* tables = NIL;
    for (const LockInstanceData& lock : all_locks()) {
        if (lock.pid == MyProcPid && lock.holdMask >= LOCKBIT_ON(ShareLock)) {
            tables = lappend_oid(tables, locked_table(lock));
        }
    }
    return tables;
}

bool blocks(const LockInstanceData& holder, const LockInstanceData& waiter) {
    if (std::memcmp(&holder.locktag, &waiter.locktag, sizeof(LOCKTAG)) != 0) return false;
    for (LOCKMODE mode = AccessShareLock; mode <= AccessExclusiveLock; ++mode) {
        if (holds(holder, mode) && DoLockModesConflict(mode, waiter.waitLockMode)) return true;
    }
    return false;
}

template <class Test>
bool any_of(const VirtualTransactionId* transactions, Test test) {
    for (; transactions != nullptr && VirtualTransactionIdIsValid(*transactions); ++transactions) {
        if (test(*transactions)) return true;
    }
    return false;
}

}  // namespace

Yielder::Yielder(Oid parent)
    : parent_(parent),
      timeout_micros_(std::int64_t{LockTimeout} * 1000),
      outer_(CurrentMemoryContext),
      reserve_first_(parent) {}

void Yielder::lock_to_read(Oid table) { lock({table, AccessShareLock}, kForEver); }

void Yielder::reserve(Oid table) {
    if (!has_reserved_) lock({reserve_first_, ShareUpdateExclusiveLock}, kForEver);
    has_reserved_ = true;
    lock({table, ShareUpdateExclusiveLock}, brief_millis());
}

// One lock a table, the strongest: a second one would be an upgrade.
void Yielder::plan(Oid table, LOCKMODE mode) {
    for (Request* request : each<Request>(planned_)) {
        if (request->table != table) continue;
        request->mode = std::max(request->mode, mode);
        return;
    }
    reserve(table);
    planned_ = lappend(planned_, boxed(Request{table, mode}));
}

// Tables that failed go first. That soon finds the order in which the application takes them.
void Yielder::lock_planned() {
    List* ordered = NIL;
    for (const Oid table : each_oid(lock_first_)) {
        for (Request* request : each<Request>(planned_)) {
            if (request->table == table) ordered = lappend(ordered, request);
        }
    }
    const List* blocked = planned_ != NIL ? tables_blocked_by_us() : NIL;
    const TimestampTz end = TimestampTzPlusMilliseconds(GetCurrentTimestamp(), brief_millis());
    for (const Request* request : each<Request>(list_concat(ordered, planned_))) {
        // If we queued for an upgrade, a reader that went on to write would die at once.
        const bool may_queue = !list_member_oid(blocked, request->table);
        const std::int64_t left = TimestampDifferenceMilliseconds(GetCurrentTimestamp(), end);
        lock(*request, may_queue ? std::clamp<std::int64_t>(left, 1, brief_millis()) : -1);
    }
    set_lock_timeout(patience_left(brief_millis()));
}

// With a negative patience, it does not even queue.
void Yielder::lock(Request request, std::int64_t patience_millis) {
    CHECK_FOR_INTERRUPTS();
    if (ConditionalLockRelationOid(request.table, request.mode)) return;
    awaited_ = request;
    awaited_since_ = GetCurrentTimestamp();
    if (patience_millis < 0) ereport(ERROR, errcode(ERRCODE_LOCK_NOT_AVAILABLE), errmsg("no lock"));
    set_lock_timeout(patience_left(patience_millis));
    LockRelationOid(request.table, request.mode);
    CHECK_FOR_INTERRUPTS();  // the timeout may have fired as the lock was granted
    waited_micros_ += GetCurrentTimestamp() - awaited_since_;
    awaited_ = {parent_, NoLock};
    awaited_since_ = 0;
}

std::int64_t Yielder::patience_left(std::int64_t wanted_millis) const {
    if (timeout_micros_ == 0) return wanted_millis;
    const std::int64_t left = std::max<std::int64_t>((timeout_micros_ - waited_micros_) / 1000, 1);
    return wanted_millis == kForEver ? left : std::min(left, wanted_millis);
}

void Yielder::begin_try() {
    awaited_ = {parent_, NoLock};
    awaited_since_ = 0;
    timer_before_try_ = get_timeout_finish_time(LOCK_TIMEOUT);
    has_reserved_ = false;
    planned_ = NIL;
    blockers_ = nullptr;
}

ErrorData* Yielder::try_once(Locks afterwards, void (*job)(void*), void* argument) {
    MemoryContext memory = CurrentMemoryContext;
    ResourceOwner owner = CurrentResourceOwner;
    ErrorData* volatile error = nullptr;
    BeginInternalSubTransaction(nullptr);
    MemoryContextSwitchTo(memory);
    PG_TRY();
    {
        const int settings = NewGUCNestLevel();
        job(argument);
        CHECK_FOR_INTERRUPTS();
        AtEOXact_GUC(true, settings);
    }
    PG_CATCH();
    {
        MemoryContextSwitchTo(memory);
        error = CopyErrorData();
        FlushErrorState();
    }
    PG_END_TRY();
    if (error == nullptr && afterwards == Locks::kKeep) {
        ReleaseCurrentSubTransaction();
    } else {
        RollbackAndReleaseCurrentSubTransaction();
    }
    MemoryContextSwitchTo(memory);
    CurrentResourceOwner = owner;
    return error;
}

// A statement's lock timeout is tried again, but a trigger's own NOWAIT is its own affair. The two
// have one SQLSTATE. Only for the first has ProcSleep() set a timer in this try, which has run out.
bool Yielder::is_lock_failure(const ErrorData& error) const {
    if (error.sqlerrcode == ERRCODE_T_R_DEADLOCK_DETECTED) return awaited_since_ != 0;
    if (error.sqlerrcode != ERRCODE_LOCK_NOT_AVAILABLE) return false;
    const TimestampTz due = get_timeout_finish_time(LOCK_TIMEOUT);
    return awaited_since_ != 0 || (due != timer_before_try_ && due <= GetCurrentTimestamp());
}

void Yielder::run(Locks afterwards, void (*job)(void*), void* argument) {
    MemoryContext memory = AllocSetContextCreate(outer_, "ulid try", ALLOCSET_DEFAULT_SIZES);
    const bool has_statement_timeout = get_timeout_active(STATEMENT_TIMEOUT);
    MemoryContextSwitchTo(memory);
    for (;; MemoryContextReset(memory)) {
        begin_try();
        // Whoever has waited that long for us is about to look for a deadlock.
        if (afterwards == Locks::kKeep) fail_if_in_the_way(DeadlockTimeout / 2);
        ErrorData* error = try_once(afterwards, job, argument);
        if (error == nullptr) break;
        // Of two timeouts at once, the server reports only the first.
        const bool overdue = has_statement_timeout && !get_timeout_active(STATEMENT_TIMEOUT);
        if (overdue || !is_lock_failure(*error)) ReThrowError(error);
        waited_micros_ +=
            awaited_since_ != 0 ? GetCurrentTimestamp() - awaited_since_ : brief_millis() * 1000;
        wait_for_turn();
    }
    MemoryContextSwitchTo(outer_);
}

// Sleeps until those who were in the way have ended, so that one long report costs the traffic
// one brief wait. A real wait for them could make one of them a deadlock's victim.
void Yielder::wait_for_turn() {
    if (awaited_.mode == ShareUpdateExclusiveLock) reserve_first_ = awaited_.table;
    if (awaited_.mode > ShareUpdateExclusiveLock) {
        LOCKTAG tag;
        SET_LOCKTAG_RELATION(tag, MyDatabaseId, awaited_.table);
        blockers_ = GetLockConflicts(&tag, awaited_.mode, nullptr);
        MemoryContext memory = MemoryContextSwitchTo(outer_);
        lock_first_ = lcons_oid(awaited_.table, list_delete_oid(lock_first_, awaited_.table));
        MemoryContextSwitchTo(memory);
    }
    const auto is_running = [](VirtualTransactionId other) {
        return !VirtualXactLock(other, false);
    };
    // Traffic gets at least as long as it was held up. Chance keeps two callers out of step.
    const auto least = brief_millis() + static_cast<std::int64_t>(entropy.word() % brief_millis());
    const std::int64_t end = waited_micros_ + least * 1000;
    MemoryContext poll =
        AllocSetContextCreate(CurrentMemoryContext, "ulid poll", ALLOCSET_DEFAULT_SIZES);
    MemoryContext memory = MemoryContextSwitchTo(poll);
    for (; waited_micros_ < end || any_of(blockers_, is_running); MemoryContextReset(poll)) {
        fail_if_out_of_time();
        fail_if_in_the_way(0);
        const TimestampTz start = GetCurrentTimestamp();
        nap(patience_left(kPollMillis));
        waited_micros_ += std::max<std::int64_t>(GetCurrentTimestamp() - start, 1000);
    }
    MemoryContextSwitchTo(memory);
}

void Yielder::fail_if_out_of_time() const {
    if (timeout_micros_ == 0 || waited_micros_ + 1000 <= timeout_micros_) return;
    ereport(ERROR, errcode(ERRCODE_LOCK_NOT_AVAILABLE),
            errmsg("lock timeout while waiting for table \"%s\"", display_name(awaited_.table)),
            awaited_.mode == NoLock
                ? errdetail("A statement on its partitions, or a trigger, waited for a lock.")
                : errdetail("Another transaction was in the way of %s.",
                            GetLockmodeName(DEFAULT_LOCKMETHOD, awaited_.mode)));
}

// The caller's transaction may hold locks from before, which no try lets go of.
void Yielder::fail_if_in_the_way(std::int64_t for_millis) const {
    const auto locks = all_locks();
    const TimestampTz now = GetCurrentTimestamp();
    for (const LockInstanceData& waiter : locks) {
        if (waiter.waitLockMode == NoLock) continue;
        const TimestampTz since = waiter.waitStart != 0 ? waiter.waitStart : now;
        if (TimestampDifferenceMilliseconds(since, now) < for_millis) continue;
        // An index build waits for every older transaction, and that holds up nobody.
        const auto is_waiter = [&](VirtualTransactionId other) {
            return VirtualTransactionIdEquals(other, transaction_of(waiter));
        };
        if (waiter.locktag.locktag_type == LOCKTAG_VIRTUALTRANSACTION &&
            !any_of(blockers_, is_waiter)) {
            continue;
        }
        for (const LockInstanceData& holder : locks) {
            if (holder.pid != MyProcPid || !blocks(holder, waiter)) continue;
            ereport(ERROR, errcode(ERRCODE_LOCK_NOT_AVAILABLE),
                    errmsg("cannot wait for table \"%s\" while others wait for this transaction",
                           display_name(awaited_.table)),
                    errdetail("Process %d waits for a lock that was taken before this call.",
                              waiter.pid),
                    errhint("Run each call in a transaction of its own."));
        }
    }
}

}  // namespace ulid
