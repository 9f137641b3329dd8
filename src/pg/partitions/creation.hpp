// Making the partitions that are missing, and the locks that it needs.
#pragma once

#include "pg/partitions/lock_retrier.hpp"
#include "pg/partitions/ranges.hpp"

namespace ulid {

class Creation {
  public:
    // PostgreSQL cannot make a partition for a range in which the default partition has rows.
    enum class IfOccupied { kFail, kWarnAndSkip };

    Creation(Oid parent, KeyRequest key, WantedPartitions wanted, IfOccupied if_occupied)
        : parent_(parent), key_(key), wanted_(wanted), if_occupied_(if_occupied) {}

    // Needs only ACCESS SHARE. Nothing more is done when no partition is missing.
    bool has_work(LockRetrier& locks);

    // The two parts of LockRetrier::change(). The second returns the new partitions' names.
    void request_locks(LockRetrier& locks);
    List* create() const;

    // All three in turn.
    List* run(LockRetrier& locks);

  private:
    void read_ranges();

    Oid parent_;
    KeyRequest key_;
    WantedPartitions wanted_;
    IfOccupied if_occupied_;
    List* skipped_ = NIL;  // of NewPartition, as is the next
    List* missing_ = NIL;
};

}  // namespace ulid
