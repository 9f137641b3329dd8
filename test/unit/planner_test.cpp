// The arithmetic under the planner's rewrites and estimates.
#include <gtest/gtest.h>

#include <array>
#include <random>
#include <vector>

#include "core/ids/histogram.hpp"
#include "core/ids/selectivity.hpp"
#include "core/ids/time_bounds.hpp"
#include "core/ids/windows.hpp"
#include "fixtures.hpp"

namespace ulid {
namespace {

template <class Type>
void expect_exact_bounds() {
    using Value = typename Type::Value;
    const std::int64_t tick = Type::kTickMillis * 1000;
    const std::int64_t end = to_micros(kLatestTime<Type>).count + 1000;
    std::vector<Value> ids{Value::nil(), Value::max()};
    std::vector<std::int64_t> times{-(std::int64_t{1} << 62), std::int64_t{1} << 62};
    for (const std::int64_t start :
         {std::int64_t{0}, tick, to_micros(kNewYear).count, end - tick}) {
        ids.push_back(with_time<Type>(to_millis({start}), Value::nil()));
        ids.push_back(with_time<Type>(to_millis({start}), Value::max()));
        for (const std::int64_t edge : {start - tick, start, start + tick}) {
            times.insert(times.end(), {edge - 1, edge, edge + 1});
        }
    }
    for (const Value& id : ids) {
        const std::int64_t own = to_micros(time_of<Type>(id)).count;
        const auto from = [&](std::optional<Value> bound) { return bound && !(id < *bound); };
        const auto up_to = [&](std::optional<Value> bound) { return bound && !(*bound < id); };
        for (const std::int64_t time : times) {
            EXPECT_EQ(from(first_from<Type>({time})), own >= time) << own << " " << time;
            EXPECT_EQ(from(first_after<Type>({time})), own > time) << own << " " << time;
            EXPECT_EQ(up_to(last_until<Type>({time})), own <= time) << own << " " << time;
            EXPECT_EQ(up_to(last_before<Type>({time})), own < time) << own << " " << time;
        }
    }
}

TEST(TimeBounds, AreExactToTheMicrosecond) {
#define EXPECT_EXACT(type, Type, unused) expect_exact_bounds<Type>();
    ID_TYPES(EXPECT_EXACT, )
}

Id128 at(std::int64_t millis) { return lower_bound<Ulid>(after(millis)); }

TEST(Histogram, InterpolatesByTime) {
    const std::array entries{at(0), at(1000), at(1000), at(3000)};
    const Histogram histogram{entries.data(), entries.size()};
    EXPECT_DOUBLE_EQ(histogram.position(at(250)), 0.25);
    EXPECT_DOUBLE_EQ(histogram.position(at(1000)), 1);
    EXPECT_DOUBLE_EQ(histogram.position(at(2000)), 2.5);
    EXPECT_EQ(histogram.position(at(-1)), 0);
    EXPECT_EQ(histogram.position(at(3001)), 3);

    const std::array close{Id128::from_words(7, 10), Id128::from_words(7, 20)};
    EXPECT_DOUBLE_EQ((Histogram{close.data(), close.size()}.position(Id128::from_words(7, 11))),
                     0.1);
}

TEST(Histogram, GoesOnBeyondItsEntriesAsDensely) {
    const std::array entries{at(0), at(1000), at(3000)};
    const Histogram histogram{entries.data(), entries.size()};
    EXPECT_DOUBLE_EQ(histogram.extrapolated_position(at(-500), at(7000)), -0.5);
    EXPECT_DOUBLE_EQ(histogram.extrapolated_position(Id128::nil(), at(7000)), -1);
    EXPECT_DOUBLE_EQ(histogram.extrapolated_position(at(4000), at(7000)), 2.5);
    EXPECT_DOUBLE_EQ(histogram.extrapolated_position(Id128::max(), at(7000)), 4);
    EXPECT_DOUBLE_EQ(histogram.extrapolated_position(Id128::max(), at(1'000'000)), 12);
    EXPECT_DOUBLE_EQ(histogram.extrapolated_position(Id128::max(), at(0)), 3);
}

TEST(Selectivity, PairsTheSides) {
    const Side unknown{std::nullopt, true};
    EXPECT_EQ(share_between({}, {}, 0), 1);
    EXPECT_EQ(share_between({0.2}, {}, 0), 0.2);
    EXPECT_NEAR(share_between({0.5}, {0.51}, 0), 0.01, 1e-12);
    EXPECT_NEAR(share_between({0.25}, {0.3}, 0.5), 0.05, 1e-12);
    EXPECT_LT(share_between({0.2}, {0.2}, 0), 1e-9);
    EXPECT_EQ(share_between(unknown, {}, 0), Side::kGuess);
    EXPECT_EQ(share_between(unknown, {0.9}, 0), 0.005);
    EXPECT_EQ(share_between({0.1, true}, {}, 0), 0.1);
}

TEST(Windows, CoverEveryTimeWithFewWindows) {
    std::mt19937 random{7};
    for (int round = 0; round < 500; ++round) {
        std::vector<Window> given(random() % 30);
        for (Window& window : given) {
            window.first = static_cast<std::int64_t>(random() % 100) - 50;
            window.last = window.first + static_cast<std::int64_t>(random() % 3);
        }
        std::vector<Window> joined = given;
        std::vector<std::uint64_t> gaps(given.size());
        const std::size_t separate = join_windows(joined.data(), given.size(), 100, gaps.data());
        const std::size_t most = 1 + random() % 8;
        joined.resize(join_windows(joined.data(), separate, most, gaps.data()));
        EXPECT_EQ(joined.size(), std::min(separate, most));
        for (const Window& window : given) {
            EXPECT_TRUE(std::any_of(joined.begin(), joined.end(), [&](Window cover) {
                return cover.first <= window.first && window.last <= cover.last;
            }));
        }
    }
}

TEST(Windows, KeepTheWidestGaps) {
    std::array<Window, 4> windows{{{INT64_MAX, INT64_MAX}, {5, 5}, {INT64_MIN, INT64_MIN}, {7, 7}}};
    std::array<std::uint64_t, 4> gaps{};
    ASSERT_EQ(join_windows(windows.data(), windows.size(), 3, gaps.data()), 3U);
    EXPECT_EQ(windows[1].first, 5);
    EXPECT_EQ(windows[1].last, 7);
}

}  // namespace
}  // namespace ulid
