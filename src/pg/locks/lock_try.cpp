#include "pg/locks/lock_try.hpp"

#include "pg/locks/blockers.hpp"
#include "pg/server/catalogs.hpp"
#include "pg/server/subtransaction.hpp"

namespace ulid {
namespace {

constexpr std::int64_t kForEver = 0;

void set_lock_timeout(std::int64_t millis) {
    set_for_now("lock_timeout", psprintf("%d", static_cast<int>(millis)));
}

// Asks again and again, and never joins the queue.
void poll_for_lock(TableLock wanted, std::int64_t millis) {
    for (const Stopwatch waited; !ConditionalLockRelationOid(wanted.table, wanted.mode);) {
        if (waited.millis() >= millis) {
            ereport(ERROR, errcode(ERRCODE_LOCK_NOT_AVAILABLE),
                    errmsg("could not obtain lock on relation \"%s\"", display_name(wanted.table)));
        }
        sleep_on_latch(1);
    }
}

}  // namespace

std::int64_t TimeLimit::cut(std::int64_t timeout_millis) const {
    if (millis == 0) return timeout_millis;
    const std::int64_t left = std::max<std::int64_t>(millis - spent.millis(), 1);
    return timeout_millis == kForEver ? left : std::min(left, timeout_millis);
}

ErrorData* LockTry::read(Locking job) {
    return attempt(false, [&] { job(*this); });
}

// The tables on which earlier tries have failed go first. That soon finds the order in which the
// application takes them.
ErrorData* LockTry::change(Locking request_locks, Callback<void()> work) {
    const auto collect = [&] {
        // SHARE UPDATE EXCLUSIVE holds up no reader or writer. ProcSleep() cancels an autovacuum
        // worker only for someone who has waited for deadlock_timeout, which only the first may.
        if (lock_first_ != NIL)
            lock({linitial_oid(lock_first_), ShareUpdateExclusiveLock}, kForEver);
        request_locks(*this);
    };
    if (ErrorData* error = attempt(false, collect)) return error;
    locking_.emplace();
    return attempt(true, [&] {
        for (const Oid table : each_oid(lock_first_)) {
            for (const TableLock* wanted : each<TableLock>(collected_)) {
                if (wanted->table == table) request(table, wanted->mode);
            }
        }
        for (const TableLock* wanted : each<TableLock>(collected_))
            request(wanted->table, wanted->mode);
        request_locks(*this);
        work();
    });
}

ErrorData* LockTry::attempt(bool keeps_locks, Callback<void()> work) {
    return in_subtransaction(keeps_locks, [&] {
        // A statement or a trigger may need a lock that nobody foresaw.
        set_lock_timeout(limit_.cut(patience_millis_));
        work();
    });
}

void LockTry::lock_to_read(Oid table) { lock({table, AccessShareLock}, usual_timeout()); }

// One lock is collected for a table, the strongest. Each mode that is used here conflicts with all
// that the weaker ones do, so the statements never have to wait for a second lock on it.
void LockTry::request(Oid table, LOCKMODE mode) {
    if (locking_) {
        return lock({table, mode},
                    std::max<std::int64_t>(patience_millis_ - locking_->millis(), 1));
    }
    for (TableLock* wanted : each<TableLock>(collected_)) {
        if (wanted->table != table) continue;
        wanted->mode = std::max(wanted->mode, mode);
        return;
    }
    lock({table, ShareUpdateExclusiveLock}, usual_timeout());
    collected_ = lappend(collected_, boxed(TableLock{table, mode}));
}

void LockTry::request_tree(Oid table, LOCKMODE mode) {
    if (!OidIsValid(table)) return;
    for (const Oid member : each_oid(tree_of(table))) request(member, mode);
}

std::int64_t LockTry::usual_timeout() const { return holds_nothing_ ? kForEver : patience_millis_; }

void LockTry::lock(TableLock wanted, std::int64_t timeout_millis) {
    CHECK_FOR_INTERRUPTS();
    holds_nothing_ = false;
    // Before 17, a conditional request fails for a waiter's sake, even if that one waits for us.
    if (ConditionalLockRelationOid(wanted.table, wanted.mode) ||
        has_lock_as_strong(wanted.table, wanted.mode)) {
        return;
    }
    awaited_ = wanted;
    if (is_any_waiting_for_us(blockers_of(wanted.table, wanted.mode))) {
        poll_for_lock(wanted, 0);  // a wait would be a deadlock
    } else if (is_locked_by_us(wanted.table)) {
        poll_for_lock(wanted,
                      limit_.cut(timeout_millis == kForEver ? patience_millis_ : timeout_millis));
    } else {
        set_lock_timeout(limit_.cut(timeout_millis));
        LockRelationOid(wanted.table, wanted.mode);
        CHECK_FOR_INTERRUPTS();  // the timeout may have fired as the lock was granted
        set_lock_timeout(limit_.cut(patience_millis_));
    }
    awaited_.reset();
}

}  // namespace ulid
