// An id is plain big-endian bytes, so byte order is time order.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace ulid {

constexpr std::uint64_t low_bits(std::uint64_t value, int count) {
    return value & ((std::uint64_t{1} << count) - 1);
}

// These two convert between the machine's byte order and a fixed one, either way.
constexpr std::uint64_t big_endian(std::uint64_t word) {
    return __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? word : __builtin_bswap64(word);
}

constexpr std::uint64_t little_endian(std::uint64_t word) {
    return __builtin_bswap64(big_endian(word));
}

template <std::size_t Width>
struct Id {
    static_assert(Width > 8 && Width <= 16, "an id is handled as two words");
    static constexpr int kLowBits = 8 * (Width - 8);

    std::array<std::uint8_t, Width> bytes;

    static Id from_bytes(const void* source) {
        Id id;
        std::memcpy(id.bytes.data(), source, Width);
        return id;
    }

    static Id from_words(std::uint64_t high, std::uint64_t low) {
        const std::array words{big_endian(high), big_endian(low << (64 - kLowBits))};
        return from_bytes(words.data());
    }

    static Id nil() { return from_words(0, 0); }
    static Id max() { return from_words(UINT64_MAX, UINT64_MAX); }

    // The first eight bytes, and the rest.
    std::uint64_t high() const { return word_at(0); }
    std::uint64_t low() const { return word_at(Width - 8) & (UINT64_MAX >> (64 - kLowBits)); }

    Id with_high(std::uint64_t word) const { return from_words(word, low()); }

    // What a table stores, and what is hashed.
    std::string_view stored() const { return {reinterpret_cast<const char*>(bytes.data()), Width}; }

  private:
    std::uint64_t word_at(std::size_t offset) const {
        std::uint64_t word = 0;
        std::memcpy(&word, bytes.data() + offset, sizeof word);
        return big_endian(word);
    }
};

using Id128 = Id<16>;
using Id96 = Id<12>;

// In the same order, for arithmetic that serves all widths.
template <std::size_t Width>
Id128 as_128_bits(const Id<Width>& id) {
    return Id128::from_words(id.high(), id.low() << (64 - Id<Width>::kLowBits));
}

// The one comparator under every operator, sort and index. It agrees with memcmp().
template <std::size_t Width>
int compare(const Id<Width>& a, const Id<Width>& b) {
    if (a.high() != b.high()) return a.high() < b.high() ? -1 : 1;
    return static_cast<int>(a.low() > b.low()) - static_cast<int>(a.low() < b.low());
}

template <std::size_t Width>
bool operator==(const Id<Width>& a, const Id<Width>& b) {
    return compare(a, b) == 0;
}

template <std::size_t Width>
bool operator<(const Id<Width>& a, const Id<Width>& b) {
    return compare(a, b) < 0;
}

// How far `to` lies above `from`, in units of the high word. Subtracting before the conversion
// keeps the distance between close ids above zero.
template <std::size_t Width>
double distance(const Id<Width>& from, const Id<Width>& to) {
    constexpr int kSpare = 64 - Id<Width>::kLowBits;
    const std::uint64_t borrow = to.low() < from.low() ? 1 : 0;
    return static_cast<double>(to.high() - from.high() - borrow) +
           static_cast<double>((to.low() - from.low()) << kSpare) * 0x1p-64;
}

}  // namespace ulid
