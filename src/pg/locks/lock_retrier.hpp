// Takes locks in a way that lets the application's transactions go first.
//
// Work is done in tries, each in a subtransaction, since rolling one back is the only way to
// release the locks that a statement has taken. If a try does not get its locks, this sleeps, and
// begins again.
#pragma once

#include "pg/locks/lock_try.hpp"

namespace ulid {

// How much is done under one lock.
enum class Pace {
    kAllAtOnce,  // where the call cannot commit
    kFewAtATime,
};

inline constexpr int kFewPartitions = 10;

class LockRetrier {
  public:
    // The caller's lock_timeout bounds each read() and each change(), and without one, this limit
    // does. The object can outlive a commit, if the current memory context does.
    explicit LockRetrier(Oid parent, std::int64_t limit_millis = 0)
        : parent_(parent),
          limit_millis_(LockTimeout > 0 ? LockTimeout : limit_millis),
          memory_(CurrentMemoryContext) {}

    // Calls job() until it gets through, or fails for another reason than a lock. Its locks are
    // released afterwards. What a failed try has allocated is freed.
    void read(LockTry::Locking job);

    // The same, for work that needs ACCESS SHARE on this object's table.
    template <class Work>
    auto look(Work work) {
        decltype(work()) result{};
        read([&](LockTry& attempt) {
            attempt.lock_to_read(parent_);
            result = work();
        });
        return result;
    }

    // Calls work() with the locks that request_locks() asks for, and keeps them.
    //
    // request_locks() is called twice in each try. The first time, a request only gets autovacuum
    // cancelled and is collected. After a rollback, those locks are taken in one brief wait. The
    // tables may have changed meanwhile, so request_locks() is called again, and each request takes
    // what is missing.
    //
    // For urgent work the wait goes on growing, past deadlock_timeout if it must.
    void change(LockTry::Locking request_locks, Callback<void()> work, bool is_urgent = false);

  private:
    void run(Callback<ErrorData*(LockTry&)> attempt, bool is_urgent);

    const Oid parent_;
    const std::int64_t limit_millis_;
    MemoryContextData* const memory_;
    List* lock_first_ = NIL;  // the tables on which tries have failed, the latest first
};

}  // namespace ulid
