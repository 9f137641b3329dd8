// No partition can be made for a range in which the default partition has rows. ATTACH PARTITION
// reads all of it to find out, for each new partition again, while it holds up the traffic.
//
// The caller has locked the parent, and the default partition with all of its own partitions. If
// the key is an expression, these find nothing, and leave the reading to the server.
#pragma once

#include "pg/keys/ranges.hpp"

namespace ulid {

// Whether it has pages, and no index on the key.
bool must_read_default(Parent parent);

// Those of the NewPartitions in which it has rows, by their places in the list.
Bitmapset* ranges_in_default(Parent parent, const List* ranges);

// Runs attach() while a CHECK tells the server that these ranges are empty. That is sound only if
// they were found so under ACCESS EXCLUSIVE, and no statement has run since. The constraint is
// added with no statement, so no trigger can fire before it is enforced.
void while_proven_empty(Parent parent, const List* ranges, Callback<void()> attach);

}  // namespace ulid
