#include "pg/partitions/lock_retrier.hpp"

#include "pg/generators/entropy.hpp"
#include "pg/partitions/blockers.hpp"
#include "pg/server/catalogs.hpp"

namespace ulid {
namespace {

constexpr std::int64_t kForEver = 0;
constexpr std::int64_t kPollMillis = 25;

// How long a try may hold up traffic while it waits.
std::int64_t brief_millis() { return std::clamp(DeadlockTimeout / 4, 1, 100); }

// Until the end of the subtransaction: in_subtransaction() opens the nesting level that
// GUC_ACTION_SAVE needs.
void set_lock_timeout(std::int64_t millis) {
    set_config_option("lock_timeout", psprintf("%d", static_cast<int>(millis)), PGC_USERSET,
                      PGC_S_SESSION, GUC_ACTION_SAVE, true, 0, false);
}

// Asks again and again, and never joins the queue.
void poll_for_lock(Oid table, LOCKMODE mode, std::int64_t millis) {
    for (; !ConditionalLockRelationOid(table, mode); --millis) {
        if (millis <= 0) {
            ereport(ERROR, errcode(ERRCODE_LOCK_NOT_AVAILABLE),
                    errmsg("could not obtain lock on relation \"%s\"", display_name(table)));
        }
        sleep_on_latch(1);
    }
}

}  // namespace

LockRetrier::LockRetrier(Oid parent)
    : parent_(parent),
      timeout_micros_(std::int64_t{LockTimeout} * 1000),
      outer_(CurrentMemoryContext) {}

void LockRetrier::lock_to_read(Oid table) {
    lock({table, AccessShareLock}, holds_nothing_ ? kForEver : brief_millis());
}

// SHARE UPDATE EXCLUSIVE holds up no reader or writer. ProcSleep() cancels an autovacuum worker
// only for someone who has waited for deadlock_timeout, so the table that last failed is asked for
// first, without a limit.
void LockRetrier::cancel_autovacuum(Oid table) {
    if (holds_nothing_ && OidIsValid(vacuumed_table_)) {
        lock({vacuumed_table_, ShareUpdateExclusiveLock}, kForEver);
    }
    lock({table, ShareUpdateExclusiveLock}, holds_nothing_ ? kForEver : brief_millis());
}

// One lock is collected for a table, the strongest. Each mode that is used here conflicts with all
// that the weaker ones do, so the statements never have to wait for a second lock on it.
void LockRetrier::request(Oid table, LOCKMODE mode) {
    if (!is_collecting_) return lock_briefly({table, mode});
    for (TableLock* wanted : each<TableLock>(collected_)) {
        if (wanted->table != table) continue;
        wanted->mode = std::max(wanted->mode, mode);
        return;
    }
    cancel_autovacuum(table);
    collected_ = lappend(collected_, boxed(TableLock{table, mode}));
}

// Tables that failed go first. That soon finds the order in which the application takes them.
void LockRetrier::lock_collected() {
    deadline_ = TimestampTzPlusMilliseconds(GetCurrentTimestamp(), brief_millis());
    for (const Oid table : each_oid(lock_first_)) {
        for (const TableLock* wanted : each<TableLock>(collected_)) {
            if (wanted->table == table) lock_briefly(*wanted);
        }
    }
    for (const TableLock* wanted : each<TableLock>(collected_)) lock_briefly(*wanted);
}

void LockRetrier::lock_briefly(TableLock wanted) {
    const auto left = TimestampDifferenceMilliseconds(GetCurrentTimestamp(), deadline_);
    lock(wanted, std::clamp<std::int64_t>(left, 1, brief_millis()));
}

void LockRetrier::lock(TableLock wanted, std::int64_t timeout_millis) {
    CHECK_FOR_INTERRUPTS();
    holds_nothing_ = false;
    // Before 17, a conditional request fails for a waiter's sake, even if that one waits for us.
    if (ConditionalLockRelationOid(wanted.table, wanted.mode) ||
        has_lock_as_strong(wanted.table, wanted.mode)) {
        return;
    }
    awaited_ = wanted;
    // Whoever has waited that long for us is about to run the server's deadlock check.
    fail_if_in_the_way(DeadlockTimeout / 2, NIL);
    awaited_since_ = GetCurrentTimestamp();
    if (is_locked_by_us(wanted.table)) {
        const auto limit = timeout_millis == kForEver ? brief_millis() : timeout_millis;
        poll_for_lock(wanted.table, wanted.mode, limited(limit));
    } else {
        set_lock_timeout(limited(timeout_millis));
        LockRelationOid(wanted.table, wanted.mode);
        CHECK_FOR_INTERRUPTS();  // the timeout may have fired as the lock was granted
    }
    waited_micros_ += GetCurrentTimestamp() - awaited_since_;
    awaited_ = {parent_, NoLock};
    awaited_since_ = 0;
    set_lock_timeout(limited(brief_millis()));
}

std::int64_t LockRetrier::limited(std::int64_t wanted_millis) const {
    if (timeout_micros_ == 0) return wanted_millis;
    const std::int64_t left = std::max<std::int64_t>((timeout_micros_ - waited_micros_) / 1000, 1);
    return wanted_millis == kForEver ? left : std::min(left, wanted_millis);
}

// Returns the error that ended the job, or null. The steps are those of a PL/pgSQL block with an
// EXCEPTION clause, in exec_stmt_block().
ErrorData* LockRetrier::in_subtransaction(bool keeps_locks, Step job) {
    holds_nothing_ = true;
    awaited_ = {parent_, NoLock};
    awaited_since_ = 0;
    earlier_timer_ = get_timeout_finish_time(LOCK_TIMEOUT);

    MemoryContext memory = CurrentMemoryContext;
    ResourceOwner owner = CurrentResourceOwner;
    ErrorData* volatile error = nullptr;
    BeginInternalSubTransaction(nullptr);
    MemoryContextSwitchTo(memory);
    PG_TRY();
    {
        const int settings = NewGUCNestLevel();
        // A statement or a trigger may need a lock that nobody foresaw.
        set_lock_timeout(limited(brief_millis()));
        job();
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
    if (error == nullptr && keeps_locks) {
        ReleaseCurrentSubTransaction();
    } else {
        RollbackAndReleaseCurrentSubTransaction();
    }
    MemoryContextSwitchTo(memory);
    CurrentResourceOwner = owner;
    return error;
}

ErrorData* LockRetrier::try_change(Step request_locks, Step work) {
    collected_ = NIL;
    is_collecting_ = true;
    if (ErrorData* error = in_subtransaction(false, request_locks)) return error;
    is_collecting_ = false;
    auto locked_work = [&] {
        lock_collected();
        request_locks();
        work();
    };
    return in_subtransaction(true, erased(locked_work));
}

// A statement's lock timeout is tried again, but a trigger's own NOWAIT is its own affair. The two
// have one SQLSTATE. Only for the first has ProcSleep() set a new timer, which has run out.
bool LockRetrier::is_lock_failure(const ErrorData& error) const {
    if (error.sqlerrcode == ERRCODE_T_R_DEADLOCK_DETECTED) return awaited_since_ != 0;
    if (error.sqlerrcode != ERRCODE_LOCK_NOT_AVAILABLE) return false;
    const TimestampTz due = get_timeout_finish_time(LOCK_TIMEOUT);
    return awaited_since_ != 0 || (due != earlier_timer_ && due <= GetCurrentTimestamp());
}

void LockRetrier::run(std::optional<Step> request_locks, Step work) {
    MemoryContext memory = AllocSetContextCreate(outer_, "ulid try", ALLOCSET_DEFAULT_SIZES);
    const bool has_statement_timeout = get_timeout_active(STATEMENT_TIMEOUT);
    MemoryContextSwitchTo(memory);
    for (;; MemoryContextReset(memory)) {
        ErrorData* error =
            request_locks ? try_change(*request_locks, work) : in_subtransaction(false, work);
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
void LockRetrier::wait_for_turn() {
    const List* blockers = blockers_of(awaited_.table, awaited_.mode);
    // Autovacuum would not end. The next try waits in its queue instead.
    const bool waits_for_their_end = !is_collecting_ || awaited_.mode != ShareUpdateExclusiveLock;
    if (!waits_for_their_end) {
        vacuumed_table_ = awaited_.table;
    } else if (awaited_.mode != NoLock) {
        MemoryContext memory = MemoryContextSwitchTo(outer_);
        lock_first_ = lcons_oid(awaited_.table, list_delete_oid(lock_first_, awaited_.table));
        MemoryContextSwitchTo(memory);
    }
    // Traffic gets at least as long as it was held up. Chance keeps two callers out of step.
    const auto least = brief_millis() + static_cast<std::int64_t>(entropy.word() % brief_millis());
    const std::int64_t end = waited_micros_ + least * 1000;
    poll_until([&] {
        if (waited_micros_ >= end && !(waits_for_their_end && is_any_running(blockers)))
            return true;
        fail_if_out_of_time(blockers);
        fail_if_in_the_way(0, blockers);
        const TimestampTz start = GetCurrentTimestamp();
        sleep_on_latch(limited(kPollMillis));
        waited_micros_ += std::max<std::int64_t>(GetCurrentTimestamp() - start, 1000);
        return false;
    });
}

void LockRetrier::fail_if_out_of_time(const List* blockers) const {
    if (timeout_micros_ == 0 || waited_micros_ + 1000 <= timeout_micros_) return;
    ereport(ERROR, errcode(ERRCODE_LOCK_NOT_AVAILABLE),
            errmsg("lock timeout while waiting for table \"%s\"", display_name(awaited_.table)),
            awaited_.mode == NoLock
                ? errdetail("A statement on its partitions, or a trigger, waited for a lock.")
                : errdetail("%s was in the way of %s.", describe_blocker(blockers),
                            GetLockmodeName(DEFAULT_LOCKMETHOD, awaited_.mode)),
            is_locked_by_us(awaited_.table)
                ? errhint("This transaction has used the table, so it cannot queue for it. Run "
                          "the call in a transaction of its own.")
                : 0);
}

// The caller's transaction may hold locks from before, which no try lets go of.
void LockRetrier::fail_if_in_the_way(std::int64_t for_millis, const List* blockers) const {
    const int waiter = process_waiting_for_us(for_millis, blockers);
    if (waiter == 0) return;
    ereport(ERROR, errcode(ERRCODE_LOCK_NOT_AVAILABLE),
            errmsg("cannot wait for table \"%s\" while others wait for this transaction",
                   display_name(awaited_.table)),
            errdetail("Process %d waits for a lock that was taken before this call.", waiter),
            errhint("Run each call in a transaction of its own."));
}

}  // namespace ulid
