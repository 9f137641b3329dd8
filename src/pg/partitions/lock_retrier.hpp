// Takes locks in a way that lets the application's transactions go first.
//
// Work is done in tries, each in a subtransaction, since rolling one back is the only way to
// release the locks that a statement has taken. A try waits without a limit only while it holds
// nothing. For all other locks it waits briefly, and if that fails, it rolls back, sleeps, and
// begins again. The brief waits end well before deadlock_timeout, so a transaction that starts to
// wait for us never finds itself in a deadlock.
//
// A try never queues for a table on which this transaction holds another lock. If it did, a writer
// that then asked for a lock in conflict with ours would die at once: ProcSleep() sees that
// deadlock without waiting for deadlock_timeout.
#pragma once

#include "pg/server/postgres_api.hpp"

namespace ulid {

class LockRetrier {
  public:
    // The caller's lock_timeout bounds the sum of all waits of this object. It can outlive a
    // commit, if the current memory context does.
    explicit LockRetrier(Oid parent);

    // Calls job() until it gets through, or fails for another reason than a lock. Its locks are
    // released afterwards. What a failed try has allocated is freed.
    template <class Job>
    void read(Job job) {
        run({}, erased(job));
    }

    // Calls work() with the locks that request_locks() asks for through request(), and keeps them.
    //
    // request_locks() is called twice in each try. The first time, request() only gets autovacuum
    // cancelled and collects the locks. After a rollback, those are taken in one brief wait. The
    // tables may have changed meanwhile, so request_locks() is called again, and request() takes
    // what is missing.
    template <class RequestLocks, class Work>
    void change(RequestLocks request_locks, Work work) {
        run(erased(request_locks), erased(work));
    }

    // For the job of read(): ACCESS SHARE.
    void lock_to_read(Oid table);

    // For request_locks(): SHARE UPDATE EXCLUSIVE or a stronger lock. When it returns, the table's
    // partitions and constraints stay as they are.
    void request(Oid table, LOCKMODE mode);

  private:
    struct TableLock {
        Oid table;
        LOCKMODE mode;
    };

    // A lambda without its type. std::function has a destructor, which ereport() would skip.
    struct Step {
        void (*call)(void*);
        void* closure;

        void operator()() const { call(closure); }
    };

    template <class Job>
    static Step erased(Job& job) {
        return {[](void* closure) { (*static_cast<Job*>(closure))(); }, &job};
    }

    void run(std::optional<Step> request_locks, Step work);
    ErrorData* try_change(Step request_locks, Step work);
    ErrorData* in_subtransaction(bool keeps_locks, Step job);
    void cancel_autovacuum(Oid table);
    void lock_collected();
    void lock(TableLock wanted, std::int64_t timeout_millis);
    void lock_briefly(TableLock wanted);
    bool is_lock_failure(const ErrorData& error) const;
    void wait_for_turn();
    // A timeout, cut to what is left of the caller's lock_timeout.
    std::int64_t limited(std::int64_t wanted_millis) const;
    void fail_if_out_of_time(const List* blockers) const;
    void fail_if_in_the_way(std::int64_t for_millis, const List* blockers) const;

    Oid parent_;
    std::int64_t timeout_micros_;  // 0 for none
    std::int64_t waited_micros_ = 0;
    MemoryContext outer_;

    // The tables on which earlier tries have failed.
    Oid vacuumed_table_ = InvalidOid;
    List* lock_first_ = NIL;

    // Of the present try.
    bool is_collecting_ = false;
    List* collected_ = NIL;
    TimestampTz deadline_ = 0;

    // Of the present subtransaction.
    bool holds_nothing_ = true;
    TableLock awaited_{};
    TimestampTz awaited_since_ = 0;  // 0 outside our own waits
    TimestampTz earlier_timer_ = 0;
};

}  // namespace ulid
