// The share of a table's rows that lies between bounds on an id.
#pragma once

#include <algorithm>
#include <optional>

namespace ulid {

// An empty range is not taken for certainly empty.
inline constexpr double kLeastShare = 1e-10;

// All bounds on one side of a column. The guesses are those that PostgreSQL makes for its types.
struct Side {
    static constexpr double kGuess = 1.0 / 3;

    std::optional<double> known;  // the share that passes the tightest bound with a known value
    bool has_unknown = false;

    bool is_open() const { return !known && !has_unknown; }
    bool is_guessed() const { return has_unknown && (!known || *known > kGuess); }
    double share() const { return is_guessed() ? kGuess : known.value_or(1); }
};

inline double share_between(Side lower, Side upper, double null_share) {
    constexpr double kGuess = 0.005;
    if (lower.is_open() || upper.is_open()) return std::min(lower.share(), upper.share());
    if (lower.is_guessed() || upper.is_guessed()) return kGuess;
    // Each side has left out the nulls.
    return std::max(lower.share() + upper.share() - 1 + null_share, kLeastShare);
}

}  // namespace ulid
