// A foreign key from a partitioned table to itself keeps the server from detaching a partition that
// it points into, even if it does so only from that same partition. So it is dropped while the
// partitions are removed. The caller holds ACCESS EXCLUSIVE on the whole tree.
#pragma once

#include "pg/keys/ranges.hpp"

namespace ulid {

// Runs remove() between the drop and the new constraint. Raises an error if a row that stays points
// into one of these ExistingPartitions, of which remove() may have left some.
void without_self_references(Parent parent, const List* removed, Callback<void()> remove);

}  // namespace ulid
