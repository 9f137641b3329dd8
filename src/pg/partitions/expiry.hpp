// Removing the partitions that have expired, and the locks that it needs.
#pragma once

#include "pg/partitions/ddl.hpp"
#include "pg/partitions/yielding.hpp"

namespace ulid {

// Between look() and end(), it holds a snapshot, so the transaction cannot commit.
class Expiry {
  public:
    Expiry(Oid parent, KeyRequest key, TimestampTz older_than, bool detach_only);

    // Returns the expired partitions' OIDs. For a uuid key it reads them, which holds up nobody.
    List* look(Yielder& yielder);
    void end();

    // After look(): the tables that remove() would have to read again, while it holds up everyone.
    const List* tables_to_read_again() const { return to_read_again_; }

    // The two parts of Yielder::change(). The second returns the removed partitions' names.
    void name_locks(Yielder& yielder);
    List* remove() const;

    // After look(): the change, and end().
    List* finish(Yielder& yielder);

  private:
    void survey();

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
