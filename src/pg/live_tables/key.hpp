// The column by which a table is to be partitioned, and its latest value.
#pragma once

#include "pg/keys/row_search.hpp"

namespace ulid {

// Without a name, it is the primary key's one column. Raises an error unless the relation is a
// plain table, and the column holds ids with a time.
KeyColumn find_key(Oid table, const char* name);

// A key that is further off than this would keep the first partition from expiring.
inline constexpr std::int64_t kYearMillis = std::int64_t{366} * SECS_PER_DAY * 1000;

// Whether the default makes keys that hold no time, or one that is far from the present.
bool has_unfit_default(Oid table, const KeyColumn& key);

struct LatestKey {
    // What keeps the search from an answer, with the remedy. Else null.
    const char* obstacle;
    // The time of the greatest key in the partitions' order, if that is at or after `since`.
    std::optional<UnixMillis> time;
};

LatestKey latest_key(Oid table, const KeyColumn& key, UnixMillis since);

}  // namespace ulid
