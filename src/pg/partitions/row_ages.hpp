// A row can lie in an old partition without being old, if its key holds no time. Its age is then
// unknown, so its partition stays. And an old row can lie in a partition that does not expire.
// These read tables as row_search.hpp describes.
#pragma once

#include "pg/keys/ranges.hpp"
#include "pg/locks/lock_retrier.hpp"

namespace ulid {

enum class Pages {
    kAll,
    // Enough for a second scan, while the snapshot of the first is still registered: that keeps
    // VACUUM from marking a page as visible to all if it has a row that the first scan missed.
    kRecentlyChanged,
};

// For a plain uuid key, and for a Snowflake key.
bool has_other_versions(const KeyColumn& key, Oid leaf, Snapshot snapshot, Pages pages);
bool has_plain_numbers(const KeyColumn& key, Oid leaf);

void warn_that_it_stays(const KeyColumn& key, Oid partition);

// It locks as a reader does.
void warn_of_overdue_rows(LockRetrier& locks, Parent parent, TimestampTz cutoff,
                          const Interval& step);

}  // namespace ulid
