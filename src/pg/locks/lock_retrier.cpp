#include "pg/locks/lock_retrier.hpp"

#include "pg/generators/entropy.hpp"
#include "pg/locks/blockers.hpp"
#include "pg/server/catalogs.hpp"

namespace ulid {
namespace {

constexpr std::int64_t kPollMillis = 25;
constexpr int kBriefTries = 3;

// A statement's lock timeout is tried again, but a trigger's own NOWAIT is its own affair. The two
// have one SQLSTATE, and differ in the function that raises them.
bool is_lock_failure(const ErrorData& error, bool was_waiting) {
    if (error.sqlerrcode == ERRCODE_T_R_DEADLOCK_DETECTED) return was_waiting;
    if (error.sqlerrcode != ERRCODE_LOCK_NOT_AVAILABLE) return false;
    return was_waiting ||
           (error.funcname != nullptr && std::strcmp(error.funcname, "ProcessInterrupts") == 0);
}

[[noreturn]] void out_of_time(TableLock awaited, const List* blockers) {
    ereport(ERROR, errcode(ERRCODE_LOCK_NOT_AVAILABLE),
            errmsg("lock timeout while waiting for table \"%s\"", display_name(awaited.table)),
            awaited.mode == NoLock
                ? errdetail("A statement or a trigger waited for a lock.")
                : errdetail("%s was in the way of %s.", describe_blocker(blockers),
                            GetLockmodeName(DEFAULT_LOCKMETHOD, awaited.mode)),
            is_locked_by_us(awaited.table)
                ? errhint("This transaction has used the table, so it cannot queue for it. Run "
                          "the call in a transaction of its own.")
                : 0);
}

// The caller's transaction may hold locks from before, which no try lets go of.
void fail_if_in_the_way(TableLock awaited, const List* blockers) {
    const int waiter = process_waiting_for_us(blockers);
    if (waiter == 0) return;
    ereport(ERROR, errcode(ERRCODE_LOCK_NOT_AVAILABLE),
            errmsg("cannot wait for table \"%s\" while others wait for this transaction",
                   display_name(awaited.table)),
            errdetail("Process %d waits for a lock that was taken before this call.", waiter),
            errhint("Run each call in a transaction of its own."));
}

// Sleeps until those who were in the way have ended, so that one long report costs the traffic one
// brief wait. A real wait for them could make one of them a deadlock's victim. Returns whether they
// ended so soon that a more patient try would have outlasted them.
bool wait_for_turn(TableLock awaited, std::int64_t patience_millis, const TimeLimit& limit) {
    const List* blockers = blockers_of(awaited.table, awaited.mode);
    // Traffic gets at least as long as it was held up. Chance keeps two callers out of step.
    const auto least = patience_millis + static_cast<std::int64_t>(entropy.word() % brief_millis());
    const Stopwatch slept;
    bool were_brief = true;
    poll_until([&] {
        if (limit.is_over()) out_of_time(awaited, blockers);
        const bool are_running = is_any_running(blockers);
        if (!are_running && slept.millis() >= least) return true;
        if (are_running && slept.millis() > longest_millis()) were_brief = false;
        fail_if_in_the_way(awaited, blockers);
        sleep_on_latch(limit.cut(kPollMillis));
        return false;
    });
    return were_brief;
}

}  // namespace

void LockRetrier::read(LockTry::Locking job) {
    run([&](LockTry& attempt) { return attempt.read(job); }, false);
}

void LockRetrier::change(LockTry::Locking request_locks, Callback<void()> work, bool is_urgent) {
    run([&](LockTry& attempt) { return attempt.change(request_locks, work); }, is_urgent);
}

// Transactions that overlap, and each outlast a brief wait, would keep the work from ever getting
// its turn. So the tries grow more patient, for as long as that has a chance.
void LockRetrier::run(Callback<ErrorData*(LockTry&)> attempt, bool is_urgent) {
    MemoryContext memory =
        AllocSetContextCreate(CurrentMemoryContext, "ulid try", ALLOCSET_DEFAULT_SIZES);
    MemoryContext caller = MemoryContextSwitchTo(memory);
    const bool has_statement_timeout = get_timeout_active(STATEMENT_TIMEOUT);
    const TimeLimit limit{limit_millis_, {}};
    std::int64_t patience = brief_millis();
    for (int tries = 1;; ++tries, MemoryContextReset(memory)) {
        LockTry current{patience, limit, lock_first_};
        ErrorData* error = attempt(current);
        if (error == nullptr) break;
        const auto awaited = current.awaited();
        // Of two timeouts at once, the server reports only the first.
        const bool overdue = has_statement_timeout && !get_timeout_active(STATEMENT_TIMEOUT);
        if (overdue || !is_lock_failure(*error, awaited.has_value())) ReThrowError(error);
        if (awaited) {
            MemoryContextSwitchTo(memory_);
            lock_first_ = lcons_oid(awaited->table, list_delete_oid(lock_first_, awaited->table));
            MemoryContextSwitchTo(memory);
        }
        const bool has_chance =
            wait_for_turn(awaited.value_or(TableLock{parent_, NoLock}), patience, limit);
        patience =
            tries >= kBriefTries && (has_chance || is_urgent) ? 2 * patience : brief_millis();
        if (!is_urgent) patience = std::min(patience, longest_millis());
    }
    MemoryContextSwitchTo(caller);
}

}  // namespace ulid
