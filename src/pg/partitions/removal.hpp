// The statements that drop or detach partitions. The caller holds all the locks that they need.
#pragma once

#include "pg/keys/ranges.hpp"

namespace ulid {

// Takes a list of ExistingPartition, and returns the removed ones' names. A detached table that a
// trigger has dropped is left out.
List* remove_partitions(Parent parent, const List* partitions, bool detach_only);

}  // namespace ulid
