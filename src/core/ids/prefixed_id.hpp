// The value of a TypeID: | 16 bytes | prefix, up to 63 letters |
//
// With the bytes first, the order is that of time across prefixes, and that of the text within one.
#pragma once

#include <algorithm>
#include <string_view>

#include "core/ids/id.hpp"

namespace ulid {

class PrefixedId {
  public:
    static constexpr std::size_t kLongestPrefix = 63;

    PrefixedId() : PrefixedId(Id128::nil(), {}) {}

    PrefixedId(Id128 bits, std::string_view prefix)
        : size_(sizeof bits + std::min(prefix.size(), kLongestPrefix)) {
        std::memcpy(bytes_.data(), bits.bytes.data(), sizeof bits);
        std::copy_n(prefix.data(), size_ - sizeof bits, bytes_.data() + sizeof bits);
    }

    // From what stored() gave.
    static PrefixedId from_stored(std::string_view bytes) {
        return {Id128::from_bytes(bytes.data()),
                {bytes.data() + sizeof(Id128), bytes.size() - sizeof(Id128)}};
    }

    static PrefixedId nil() { return {}; }
    static PrefixedId max() {
        std::array<char, kLongestPrefix> greatest{};
        greatest.fill('z');
        return {Id128::max(), {greatest.data(), greatest.size()}};
    }

    Id128 bits() const { return Id128::from_bytes(bytes_.data()); }
    std::string_view prefix() const {
        return {bytes_.data() + sizeof(Id128), size_ - sizeof(Id128)};
    }
    std::string_view stored() const { return {bytes_.data(), size_}; }

    std::uint64_t high() const { return bits().high(); }
    PrefixedId with_high(std::uint64_t word) const { return {bits().with_high(word), prefix()}; }

  private:
    std::size_t size_;
    std::array<char, sizeof(Id128) + kLongestPrefix> bytes_;  // set as far as size_
};

inline int compare(const PrefixedId& a, const PrefixedId& b) {
    if (const int order = compare(a.bits(), b.bits())) return order;
    return std::clamp(a.prefix().compare(b.prefix()), -1, 1);
}

inline bool operator==(const PrefixedId& a, const PrefixedId& b) { return compare(a, b) == 0; }
inline bool operator<(const PrefixedId& a, const PrefixedId& b) { return compare(a, b) < 0; }

inline Id128 as_128_bits(const PrefixedId& id) { return id.bits(); }

}  // namespace ulid
