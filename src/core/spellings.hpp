// The clean text forms of ids. Each reads and writes exactly kLength characters, with no NUL.
// What else input may look like is in parse.hpp.
#pragma once

#include <optional>

#include "core/digits.hpp"
#include "core/id.hpp"

namespace ulid {

// 26 digits of Crockford's base 32, taken as 48 + 40 + 40 bits. The top two bits are zero.
struct CrockfordSpelling {
    static constexpr std::size_t kLength = 26;

    static std::optional<Id128> read(const char* text) {
        const auto a = kCrockford.read<10>(text);
        const auto b = kCrockford.read<8>(text + 10);
        const auto c = kCrockford.read<8>(text + 18);
        if (!kCrockford.all_read(a, b, c) || a >> 48 != 0) return std::nullopt;
        return Id128::from_words(a << 16 | b >> 24, b << 40 | c);
    }

    static void write(Id128 id, char* text) {
        kCrockford.write<10>(id.high() >> 16, text);
        kCrockford.write<8>(id.high() << 24 | id.low() >> 40, text + 10);
        kCrockford.write<8>(id.low(), text + 18);
    }
};

// Hexadecimal in groups of 8-4-4-4-12.
struct UuidSpelling {
    static constexpr std::size_t kLength = 36;

    static std::optional<Id128> read(const char* text) {
        if (text[8] != '-' || text[13] != '-' || text[18] != '-' || text[23] != '-') {
            return std::nullopt;
        }
        const auto a = kHex.read<8>(text);
        const auto b = kHex.read<4>(text + 9);
        const auto c = kHex.read<4>(text + 14);
        const auto d = kHex.read<4>(text + 19);
        const auto e = kHex.read<12>(text + 24);
        if (!kHex.all_read(a, b, c, d, e)) return std::nullopt;
        return Id128::from_words(a << 32 | b << 16 | c, d << 48 | e);
    }

    static void write(Id128 id, char* text) {
        kHex.write<8>(id.high() >> 32, text);
        kHex.write<4>(id.high() >> 16, text + 9);
        kHex.write<4>(id.high(), text + 14);
        kHex.write<4>(id.low() >> 48, text + 19);
        kHex.write<12>(id.low(), text + 24);
        text[8] = text[13] = text[18] = text[23] = '-';
    }
};

// 24 hexadecimal digits, as MongoDB prints an ObjectId.
struct ObjectIdSpelling {
    static constexpr std::size_t kLength = 24;

    static std::optional<Id96> read(const char* text) {
        const auto a = kHex.read<12>(text);
        const auto b = kHex.read<12>(text + 12);
        if (!kHex.all_read(a, b)) return std::nullopt;
        return Id96::from_words(a << 16 | b >> 32, b);
    }

    static void write(Id96 id, char* text) {
        kHex.write<16>(id.high(), text);
        kHex.write<8>(id.low(), text + 16);
    }
};

// 20 digits of base32hex, taken as 50 + 50 bits. The last four bits are padding, and must be
// zero, or an id would have sixteen spellings.
struct XidSpelling {
    static constexpr std::size_t kLength = 20;

    static std::optional<Id96> read(const char* text) {
        const auto a = kBase32Hex.read<10>(text);
        const auto b = kBase32Hex.read<10>(text + 10);
        if (!kBase32Hex.all_read(a, b) || low_bits(b, 4) != 0) return std::nullopt;
        return Id96::from_words(a << 14 | b >> 36, b >> 4);
    }

    static void write(Id96 id, char* text) {
        kBase32Hex.write<10>(id.high() >> 14, text);
        kBase32Hex.write<10>(id.high() << 36 | id.low() << 4, text + 10);
    }
};

// The spelling as a C string.
template <class Spelling, std::size_t Width>
std::array<char, Spelling::kLength + 1> spell(Id<Width> id) {
    std::array<char, Spelling::kLength + 1> text{};
    Spelling::write(id, text.data());
    return text;
}

}  // namespace ulid
