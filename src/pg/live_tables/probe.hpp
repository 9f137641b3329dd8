// Finds the latest key of the table in its index. Like key_probe.hpp, it sees every row.
#pragma once

#include "pg/live_tables/key.hpp"

namespace ulid {

struct Probed {
    // What keeps it from an answer, with the remedy. Else null.
    const char* obstacle;

    // The time of the greatest key in the partitions' order, if that is at or after `since`.
    std::optional<UnixMillis> latest;
};

Probed probe(const Key& key, UnixMillis since);

// The least key of that time.
Datum key_at(const Key& key, UnixMillis time);

}  // namespace ulid
