// The column by which a table is to be partitioned.
#pragma once

#include "pg/live_tables/catalog_query.hpp"
#include "pg/partitions/key_scale.hpp"

namespace ulid {

struct Key {
    Source source;
    const char* name;
    Oid type;  // without its domain
    KeyScale scale;
    bool puts_v7_last;  // it gets uuid_v7_last_ops
};

// Without a name, it is the primary key's one column. Raises an error unless the relation is a
// plain table, and the column holds ids with a time.
Key find_key(Oid table, const char* name);

}  // namespace ulid
