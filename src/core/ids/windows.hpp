// Covering a list of times with a few windows.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace ulid {

// Both ends belong to it.
struct Window {
    std::int64_t first;
    std::int64_t last;
};

// Sorts the windows, and joins those that overlap. If more than `most` are left, it joins those
// that lie closest together. Returns how many there are now. `gaps` needs room for `count` numbers.
inline std::size_t join_windows(Window* windows, std::size_t count, std::size_t most,
                                std::uint64_t* gaps) {
    // Joins each window to the one before it, if joins(gap) says so. Overlap is a gap of 0.
    const auto join_if = [&](auto joins) {
        std::size_t kept = std::min<std::size_t>(count, 1);
        for (std::size_t i = 1; i < count; ++i) {
            Window& before = windows[kept - 1];
            const Window next = windows[i];
            const std::uint64_t gap = next.first <= before.last
                                          ? 0
                                          : static_cast<std::uint64_t>(next.first) -
                                                static_cast<std::uint64_t>(before.last);
            if (joins(gap)) {
                before.last = std::max(before.last, next.last);
            } else {
                gaps[kept - 1] = gap;
                windows[kept++] = next;
            }
        }
        count = kept;
    };
    std::sort(windows, windows + count, [](Window a, Window b) { return a.first < b.first; });
    join_if([](std::uint64_t gap) { return gap == 0; });
    if (count <= most) return count;

    const std::size_t excess = count - most;
    std::nth_element(gaps, gaps + excess - 1, gaps + count - 1);
    const std::uint64_t widest = gaps[excess - 1];
    auto of_widest = std::count(gaps, gaps + excess, widest);
    join_if([&](std::uint64_t gap) { return gap < widest || (gap == widest && of_widest-- > 0); });
    return count;
}

}  // namespace ulid
