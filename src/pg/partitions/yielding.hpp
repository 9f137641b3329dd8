// Takes locks so that traffic wins.
//
// Work is done in tries, each in a subtransaction. A try waits as long as need be only while it
// holds nothing. For all other locks it waits briefly, and if that fails, it lets go of all,
// sleeps, and begins again. The brief waits end well before deadlock_timeout, so a transaction that
// starts to wait for us never finds itself in a deadlock.
//
// A try never queues for a table on which this transaction holds another lock. If it did, a writer
// that then asked for a lock in conflict with ours would die at once: ProcSleep() sees that
// deadlock without waiting for deadlock_timeout.
#pragma once

#include "pg/server/postgres_api.hpp"

namespace ulid {

class Yielder {
  public:
    // The caller's lock_timeout bounds the sum of all waits of this object. It can outlive a
    // commit, if the current memory context does.
    explicit Yielder(Oid parent);

    // Calls job() until it gets through, or fails for another reason than a lock. Its locks are
    // released afterwards. What a failed try has allocated is freed.
    template <class Job>
    void look(Job job) {
        run({}, erased(job));
    }

    // Calls work() with the locks that name_locks() asks for through need(), and keeps them.
    //
    // name_locks() is called twice in each try. The first time, need() only sends autovacuum away
    // and notes the lock. Then all is let go, and the noted locks are taken in one brief wait. The
    // tables may have changed meanwhile, so name_locks() is called again, and need() takes what is
    // missing.
    template <class NameLocks, class Work>
    void change(NameLocks name_locks, Work work) {
        run(erased(name_locks), erased(work));
    }

    // For a look: ACCESS SHARE.
    void lock_to_read(Oid table);

    // For name_locks(): SHARE UPDATE EXCLUSIVE or a stronger lock. When it returns, the table's
    // partitions and constraints stay as they are.
    void need(Oid table, LOCKMODE mode);

  private:
    struct Request {
        Oid table;
        LOCKMODE mode;
    };

    struct Step {
        void (*call)(void*);
        void* closure;

        void operator()() const { call(closure); }
    };

    template <class Job>
    static Step erased(Job& job) {
        return {[](void* closure) { (*static_cast<Job*>(closure))(); }, &job};
    }

    void run(std::optional<Step> name_locks, Step work);
    ErrorData* try_change(Step name_locks, Step work);
    ErrorData* in_subtransaction(bool keeps_locks, Step job);
    void reserve(Oid table);
    void lock_noted();
    void lock(Request request, std::int64_t patience_millis);
    void lock_briefly(Request request);
    bool is_lock_failure(const ErrorData& error) const;
    void wait_for_turn();
    std::int64_t patience_left(std::int64_t wanted_millis) const;
    void fail_if_out_of_time(const List* blockers) const;
    void fail_if_in_the_way(std::int64_t for_millis, const List* blockers) const;

    Oid parent_;
    std::int64_t timeout_micros_;  // 0 for none
    std::int64_t waited_micros_ = 0;
    MemoryContext outer_;

    // What the failures have taught.
    Oid reserve_first_ = InvalidOid;
    List* lock_first_ = NIL;

    // Of the present try.
    bool is_noting_ = false;
    List* noted_ = NIL;
    TimestampTz end_of_patience_ = 0;

    // Of the present subtransaction.
    bool holds_nothing_ = true;
    Request awaited_{};
    TimestampTz awaited_since_ = 0;  // 0 outside our own waits
    TimestampTz earlier_timer_ = 0;
};

}  // namespace ulid
