// Runs of digits in a power-of-two base. Reading and writing are unrolled and free of branches.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>

#include "core/id.hpp"

namespace ulid {

template <int Bits>
class Digits {
  public:
    // Digits are written as in the alphabet, and read in either letter case.
    constexpr explicit Digits(std::string_view alphabet) : alphabet_(alphabet) {
        for (auto& value : values_) value = -1;
        for (std::size_t i = 0; i < alphabet.size(); ++i) {
            const auto digit = static_cast<unsigned char>(alphabet[i]);
            values_[digit] = static_cast<std::int8_t>(i);
            if (digit >= 'A') values_[digit ^ 0x20U] = static_cast<std::int8_t>(i);
        }
    }

    constexpr bool has(char digit) const { return all_read(value_of(digit)); }

    // The value of Count digits. A character that is no digit sets the top bit: see all_read().
    template <std::size_t Count>
    constexpr std::uint64_t read(const char* text) const {
        static_assert(Count * Bits < 64);
        return read(text, std::make_index_sequence<Count>{});
    }

    template <class... Values>
    static constexpr bool all_read(Values... values) {
        return (values | ...) >> 63 == 0;
    }

    // Writes the low Count * Bits bits of the value.
    template <std::size_t Count>
    constexpr void write(std::uint64_t value, char* text) const {
        write(value, text, std::make_index_sequence<Count>{});
    }

  private:
    constexpr std::uint64_t value_of(char digit) const {
        return static_cast<std::uint64_t>(std::int64_t{values_[static_cast<unsigned char>(digit)]});
    }

    template <std::size_t... I>
    constexpr std::uint64_t read(const char* text, std::index_sequence<I...> /*places*/) const {
        return ((value_of(text[I]) << Bits * (sizeof...(I) - 1 - I)) | ...);
    }

    template <std::size_t... I>
    constexpr void write(std::uint64_t value, char* text,
                         std::index_sequence<I...> /*places*/) const {
        ((text[I] = alphabet_[low_bits(value >> Bits * (sizeof...(I) - 1 - I), Bits)]), ...);
    }

    std::string_view alphabet_;
    std::array<std::int8_t, 256> values_{};
};

inline constexpr Digits<4> kHex{"0123456789abcdef"};
inline constexpr Digits<5> kCrockford{"0123456789ABCDEFGHJKMNPQRSTVWXYZ"};
inline constexpr Digits<5> kBase32Hex{"0123456789abcdefghijklmnopqrstuv"};

}  // namespace ulid
