// Takes locks so that traffic wins.
//
// Work is done in tries, each in a subtransaction. A try waits as long as need be only while it is
// in nobody's way. For the other locks it waits briefly, and if that fails, it lets go of all,
// sleeps, and begins again. The waits end well before deadlock_timeout, so no other transaction
// finds itself in a deadlock with ours.
#pragma once

#include "pg/server/postgres_api.hpp"

namespace ulid {

class Yielder {
  public:
    enum class Locks { kRelease, kKeep };

    // The caller's lock_timeout bounds the sum of all waits of this object.
    explicit Yielder(Oid parent);

    // Calls job() until it gets through, or fails for another reason than a lock. A failed try is
    // rolled back, and its memory freed.
    template <class Job>
    void retry(Locks afterwards, Job job) {
        run(
            afterwards, [](void* erased) { (*static_cast<Job*>(erased))(); }, &job);
    }

    // An ordinary wait, for ACCESS SHARE.
    void lock_to_read(Oid table);

    // SHARE UPDATE EXCLUSIVE, which holds up no reader or writer. It keeps the table's partitions
    // and constraints as they are, and sends autovacuum away, which a brief wait never would.
    void reserve(Oid table);

    // Reserves the table, and notes a stronger lock for lock_planned().
    void plan(Oid table, LOCKMODE mode);

    // After this, any lock that a statement needs is waited for briefly too.
    void lock_planned();

  private:
    struct Request {
        Oid table;
        LOCKMODE mode;
    };

    void run(Locks afterwards, void (*job)(void*), void* argument);
    ErrorData* try_once(Locks afterwards, void (*job)(void*), void* argument);
    void begin_try();
    void lock(Request request, std::int64_t patience_millis);
    bool is_lock_failure(const ErrorData& error) const;
    void wait_for_turn();
    std::int64_t patience_left(std::int64_t wanted_millis) const;
    void fail_if_out_of_time() const;
    void fail_if_in_the_way(std::int64_t for_millis) const;

    Oid parent_;
    std::int64_t timeout_micros_;  // 0 for none
    std::int64_t waited_micros_ = 0;
    MemoryContext outer_;

    // What the failures have taught.
    Oid reserve_first_;
    List* lock_first_ = NIL;

    // Of the present try.
    Request awaited_{};
    TimestampTz awaited_since_ = 0;  // 0 outside our own waits
    TimestampTz timer_before_try_ = 0;
    bool has_reserved_ = false;
    List* planned_ = NIL;
    VirtualTransactionId* blockers_ = nullptr;  // ends with an invalid one
};

}  // namespace ulid
