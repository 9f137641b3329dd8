// No partition can be made for a range in which the default partition has rows. ATTACH PARTITION
// reads all of it to find out, for each new partition again, while it holds up the traffic.
#pragma once

#include "pg/partitions/ranges.hpp"
#include "pg/partitions/row_ages.hpp"

namespace ulid {

// The caller has locked the parent, and the default partition with all of its own partitions. If
// the key is an expression, this finds nothing, and leaves the reading to the server.
class DefaultPartition {
  public:
    DefaultPartition(Relation parent, KeyRequest key);

    // Whether a look takes a read of it.
    bool must_read() const;

    struct Rows {
        Bitmapset* in_ranges;  // by their places in the list
        bool are_any_expired;
    };

    // One look for rows in these NewPartitions, and for rows that are known to be older than the
    // cut-off, if one is given.
    Rows look(const List* ranges, std::optional<UnixMillis> cutoff) const;

    // Runs attach() while a CHECK tells the server that these ranges are empty. That is sound only
    // if look() has found so under ACCESS EXCLUSIVE, and no statement has run since. The constraint
    // is added with no statement, so no trigger can fire before it is enforced.
    void while_proven_empty(const List* ranges, Callback<void()> attach) const;

  private:
    Oid parent_;
    KeyRequest key_;
    List* leaves_;
    KeyProbe probe_;
    RowAges ages_;
};

}  // namespace ulid
