// What makes a table the first partition of its new parent, without a read of its rows.
#pragma once

#include "pg/keys/key_column.hpp"

namespace ulid {

// For all keys before that time.
void attach_without_reading(Oid parent, Oid first, const KeyColumn& key, UnixMillis until);

// The parent gets a copy of each index under its name, and the old one is attached to that.
void share_indexes(Oid first, Oid parent);

void copy_column_statistics(Oid first, Oid parent);

}  // namespace ulid
