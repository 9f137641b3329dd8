// Making the partitions that are missing, the soonest needed first, and the locks that it needs.
#pragma once

#include "pg/partitions/lock_retrier.hpp"
#include "pg/partitions/pace.hpp"
#include "pg/partitions/ranges.hpp"

namespace ulid {

// Each round is a find() and a change. What it keeps from one to the next needs no memory context.
class Creation {
  public:
    // PostgreSQL cannot make a partition for a range in which the default partition has rows.
    enum class IfOccupied { kFail, kWarnAndSkip };

    // With a cut-off, it also warns of rows in the default partition that are older.
    Creation(Oid parent, KeyRequest key, WantedPartitions wanted, IfOccupied if_occupied, Pace pace,
             std::optional<UnixMillis> cutoff = std::nullopt)
        : parent_(parent),
          key_(key),
          wanted_(wanted),
          if_occupied_(if_occupied),
          pace_(pace),
          cutoff_(cutoff) {}

    // Whether there is work for another round. That needs only ACCESS SHARE.
    bool find(LockRetrier& locks);

    // The two parts of LockRetrier::change(). The second returns the new partitions' names.
    void request_locks(LockTry& locks);
    List* create();

    // Gives that warning, after the last round. If no round has looked, it needs ACCESS SHARE.
    void warn_of_expired_strays(LockRetrier& locks);

  private:
    List* read_missing(int most) const;
    void report_occupied(const NewPartition& range) const;

    const Oid parent_;
    const KeyRequest key_;
    const WantedPartitions wanted_;
    const IfOccupied if_occupied_;
    const Pace pace_;
    const std::optional<UnixMillis> cutoff_;

    // The start of the last range that was dealt with: by earlier rounds, and with the present try.
    std::int64_t done_millis_ = INT64_MIN;
    std::int64_t reached_millis_ = INT64_MIN;
    std::optional<bool> has_expired_strays_;
    const char* storage_options_ = nullptr;  // null, if request_locks() has found nothing to do
};

}  // namespace ulid
