// Removing the partitions that have expired, and the locks that it needs.
#pragma once

#include "pg/partitions/ddl.hpp"
#include "pg/partitions/lock_retrier.hpp"

namespace ulid {

// Between find() and end(), it holds a snapshot, so the transaction cannot commit.
class Expiry {
  public:
    Expiry(Oid parent, KeyRequest key, TimestampTz older_than, bool detach_only);

    // Returns the expired partitions' OIDs. For a uuid key it reads them, which holds up nobody.
    List* find(LockRetrier& locks);
    void end();

    // After find(): the tables that remove() would have to read again, while it holds up everyone.
    const List* tables_to_read_again() const { return to_read_again_; }

    // The two parts of LockRetrier::change(). The second returns the removed partitions' names.
    void request_locks(LockRetrier& locks);
    List* remove() const;

    // After find(): the change, and end().
    List* finish(LockRetrier& locks);

  private:
    void read_ranges();

    Oid parent_;
    KeyRequest key_;
    UnixMillis cutoff_;
    bool detach_only_;
    Snapshot snapshot_ = nullptr;
    List* expired_ = NIL;
    List* read_ = NIL;
    List* to_read_again_ = NIL;
    Removal removal_ = Removal::kDrop;
};

}  // namespace ulid
