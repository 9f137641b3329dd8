// uuid_v7_last_ops sorts all other UUIDs before those of version 7, and each group by its bytes.
// As a partition key's class, it keeps old random keys in the first partition. Partition bounds
// are stored in this order, so it never changes.
#pragma once

#include "pg/server/postgres_api.hpp"

namespace ulid {

bool is_v7_last(Oid family);

}  // namespace ulid
