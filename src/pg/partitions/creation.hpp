// Making the partitions that are missing, the soonest needed first, and the locks that it needs.
#pragma once

#include "pg/locks/lock_retrier.hpp"
#include "pg/statements/new_partition.hpp"

namespace ulid {

// Each round is a find() and a change. What it keeps from one to the next needs no memory context.
class Creation {
  public:
    // PostgreSQL cannot make a partition for a range in which the default partition has rows.
    enum class IfOccupied { kFail, kWarnAndSkip };

    Creation(Parent parent, WantedPartitions wanted, IfOccupied if_occupied, Pace pace)
        : parent_(parent), wanted_(wanted), if_occupied_(if_occupied), pace_(pace) {}

    // Whether there is work for another round. That needs only ACCESS SHARE.
    bool find(LockRetrier& locks);

    // After find(): whether less than half of the wanted time has its partitions.
    bool is_urgent() const { return is_urgent_; }

    // The two parts of LockRetrier::change(). The second returns the new partitions' names.
    void request_locks(LockTry& locks);
    List* create();

  private:
    List* read_missing() const;
    void report_occupied(const NewPartition& range) const;

    const Parent parent_;
    const WantedPartitions wanted_;
    const IfOccupied if_occupied_;
    const Pace pace_;

    // The start of the last range that was dealt with: by earlier rounds, and with the present try.
    std::int64_t done_millis_ = INT64_MIN;
    std::int64_t reached_millis_ = INT64_MIN;
    bool is_urgent_ = false;
    std::optional<PartitionModel> model_;  // none, if request_locks() has found nothing to do
};

}  // namespace ulid
