// Making the partitions that are missing, and the locks that it needs.
#pragma once

#include "pg/partitions/survey.hpp"
#include "pg/partitions/yielding.hpp"

namespace ulid {

class Creation {
  public:
    // PostgreSQL cannot make a partition for a range in which the default partition has rows.
    enum class IfOccupied { kFail, kWarnAndSkip };

    Creation(Oid parent, KeyRequest key, WantedPartitions wanted, IfOccupied if_occupied)
        : parent_(parent), key_(key), wanted_(wanted), if_occupied_(if_occupied) {}

    // Looks as a reader would, which is all that is done when nothing is missing.
    bool has_work(Yielder& yielder);

    // The two parts of Yielder::change(). The second returns the new partitions' names.
    void name_locks(Yielder& yielder);
    List* create() const;

    // All three in turn.
    List* run(Yielder& yielder);

  private:
    void survey();

    Oid parent_;
    KeyRequest key_;
    WantedPartitions wanted_;
    IfOccupied if_occupied_;
    List* skipped_ = NIL;  // of NewPartition, as is the next
    List* missing_ = NIL;
};

}  // namespace ulid
