// Removing the partitions that have expired, the oldest first, and the locks that it needs.
#pragma once

#include "pg/partitions/row_ages.hpp"

namespace ulid {

// Each round is a find(), a change if that has found something, and an end(). From find() to end()
// it holds a snapshot, so the transaction cannot commit.
class Expiry {
  public:
    Expiry(Parent parent, UnixMillis cutoff, bool detach_only, Pace pace)
        : parent_(parent), cutoff_(cutoff), detach_only_(detach_only), pace_(pace) {}

    // Returns the OIDs of the next partitions that may go. It looks at their rows, which holds up
    // nobody, and warns of those that stay.
    const List* find(LockRetrier& locks);
    void end();

    // After find(): the large tables that remove() would have to read again, while it holds up
    // everyone. They have a plain uuid key, in this column.
    const List* tables_to_read_again() const { return round_.to_read_again; }
    const char* uuid_column() const { return round_.uuid_column; }

    // The two parts of LockRetrier::change(). The second returns the removed partitions' names.
    void request_locks(LockTry& locks) const;
    List* remove() const;

  private:
    struct Round {
        List* chosen;  // the partitions
        List* read;    // those of their tables in which find() saw version 7 alone
        List* to_read_again;
        const char* uuid_column;
    };

    List* read_chosen() const;

    const Parent parent_;
    const UnixMillis cutoff_;
    const bool detach_only_;
    const Pace pace_;

    TimestampTz done_until_ = DT_NOBEGIN;  // how far find() has looked
    Snapshot snapshot_ = nullptr;
    Round round_{};
};

}  // namespace ulid
