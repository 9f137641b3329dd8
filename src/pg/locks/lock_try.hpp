// One try to get some work done, and the locks that it takes.
//
// A try waits without a limit only while it holds nothing. For all other locks it waits briefly,
// and otherwise fails. The brief waits end well before deadlock_timeout, so a transaction that
// starts to wait for us never finds itself in a deadlock. Only urgent work waits longer.
//
// A try never queues for a table on which this transaction holds another lock. If it did, a writer
// that then asked for a lock in conflict with ours would die at once: ProcSleep() sees that
// deadlock without waiting for deadlock_timeout.
#pragma once

#include "pg/server/callback.hpp"
#include "pg/server/stopwatch.hpp"

namespace ulid {

struct TableLock {
    Oid table;
    LOCKMODE mode;
};

// How long a try may hold up traffic while it waits: at first, and at the most.
inline std::int64_t brief_millis() { return std::clamp(DeadlockTimeout / 4, 1, 100); }
inline std::int64_t longest_millis() { return std::clamp(DeadlockTimeout / 4 * 3, 1, 750); }

// How long all tries of one piece of work may take.
struct TimeLimit {
    std::int64_t millis;  // 0 for no limit
    Stopwatch spent;

    bool is_over() const { return millis > 0 && spent.millis() >= millis; }

    // A timeout, cut to what is left. As for lock_timeout, 0 is none.
    std::int64_t cut(std::int64_t timeout_millis) const;
};

class LockTry {
  public:
    using Locking = Callback<void(LockTry&)>;

    // Earlier tries have failed on the tables in `lock_first`, the latest on its first.
    LockTry(std::int64_t patience_millis, TimeLimit limit, const List* lock_first)
        : patience_millis_(patience_millis), limit_(limit), lock_first_(lock_first) {}

    // For LockRetrier's functions of these names. Each returns the error that ended it, or null.
    ErrorData* read(Locking job);
    ErrorData* change(Locking request_locks, Callback<void()> work);

    // The lock that this try failed to get. There is none if one of its statements timed out.
    std::optional<TableLock> awaited() const { return awaited_; }

    // Only urgent work is that patient.
    bool waits_long() const { return patience_millis_ > longest_millis(); }

    // For the job of read(): ACCESS SHARE.
    void lock_to_read(Oid table);

    // For request_locks(): SHARE UPDATE EXCLUSIVE or a stronger lock. When it returns, the table's
    // partitions and constraints stay as they are.
    void request(Oid table, LOCKMODE mode);
    void request_tree(Oid table, LOCKMODE mode);

  private:
    ErrorData* attempt(bool keeps_locks, Callback<void()> work);
    void lock(TableLock wanted, std::int64_t timeout_millis);
    std::int64_t usual_timeout() const;

    const std::int64_t patience_millis_;
    const TimeLimit limit_;
    const List* const lock_first_;

    List* collected_ = NIL;
    std::optional<Stopwatch> locking_;  // since it began to take the locks that it has collected
    bool holds_nothing_ = true;
    std::optional<TableLock> awaited_;
};

}  // namespace ulid
