// Where an id lies in a column's histogram. Ids of any type are given by their first 16 bytes.
#pragma once

#include <algorithm>
#include <cstddef>

#include "core/ids/id.hpp"

namespace ulid {

// The entries are sorted, and between each two lie equally many rows.
struct Histogram {
    const Id128* entries;
    std::size_t count;

    // The number of entries below the id.
    std::size_t rank(Id128 id) const {
        return static_cast<std::size_t>(std::lower_bound(entries, entries + count, id) - entries);
    }

    // How many buckets lie below the id. Ids grow evenly with time, and so do random ones with
    // their value, so the place inside a bucket is interpolated.
    double position(Id128 id) const {
        const std::size_t above = rank(id);
        if (above == 0) return 0;
        if (above == count) return static_cast<double>(count - 1);
        const Id128 start = entries[above - 1];
        return static_cast<double>(above - 1) +
               distance(start, id) / distance(start, entries[above]);
    }

    // The same for entries that are only some of a column's, so that the first and the last are not
    // the ends. The rows are taken to go on as densely as in the outer buckets: for one bucket
    // before the first entry, and as far as `end` after the last. There must be two entries at
    // least.
    double extrapolated_position(Id128 id, Id128 end) const {
        constexpr double kMostBuckets = 10;  // by then, autovacuum has usually run ANALYZE
        const Id128 first = entries[0];
        const Id128 last = entries[count - 1];
        if (id < first) return -std::min(distance(id, first) / distance(first, entries[1]), 1.0);
        if (!(last < id)) return position(id);
        const double width = distance(entries[count - 2], last);
        const double room = last < end ? std::min(distance(last, end) / width, kMostBuckets) : 1;
        return static_cast<double>(count - 1) + std::min(distance(last, id) / width, room);
    }
};

}  // namespace ulid
