#include "core/text/parse.hpp"

#include <algorithm>
#include <array>

#include "core/text/exports.hpp"
#include "core/text/spellings.hpp"

namespace ulid {
namespace {

using namespace std::string_view_literals;

constexpr auto kAsciiSpaces = " \t\n\v\f\r"sv;
constexpr auto kDecimal = "0123456789"sv;
constexpr auto kUrnPrefix = "urn:uuid:"sv;
constexpr std::size_t kUuidDigits = 32;
constexpr auto kNotFound = std::string_view::npos;

// The byte order mark; the no-break, narrow no-break, zero-width and ideographic spaces; the
// word joiner; the two direction marks.
constexpr std::array kUtf8Spaces{"\uFEFF"sv, "\u00A0"sv, "\u202F"sv, "\u200B"sv,
                                 "\u3000"sv, "\u2060"sv, "\u200E"sv, "\u200F"sv};

enum class End { kFront, kBack };

// The bytes in the space at one end of the text, or 0.
std::size_t space_at(End end, std::string_view text, Padding padding) {
    if (text.empty()) return 0;
    const char outermost = end == End::kFront ? text.front() : text.back();
    if (kAsciiSpaces.find(outermost) != kNotFound) return 1;
    if (padding == Padding::kAscii || static_cast<unsigned char>(outermost) < 0x80) return 0;
    for (const auto space : kUtf8Spaces) {
        if (space.size() > text.size()) continue;
        const std::size_t start = end == End::kFront ? 0 : text.size() - space.size();
        if (std::equal(space.begin(), space.end(), text.begin() + start)) return space.size();
    }
    return 0;
}

char to_lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

bool is_among(char c, std::string_view characters) {
    return characters.find(to_lower(c)) != kNotFound;
}

// Removes the leading characters that are among those given, and counts them.
std::size_t skip(std::string_view& text, std::string_view characters) {
    std::size_t count = 0;
    while (count < text.size() && is_among(text[count], characters)) ++count;
    text.remove_prefix(count);
    return count;
}

template <class Allowed>
ParseError first_not_allowed(std::string_view text, Allowed allowed) {
    const auto* found = std::find_if_not(text.begin(), text.end(), allowed);
    if (found == text.end()) return {};
    return {Flaw::kCharacter, static_cast<std::size_t>(found - text.begin())};
}

template <class Base>
ParseError first_non_digit(std::string_view text) {
    return first_not_allowed(text, Base::has);
}

Parsed<16> parse_crockford(std::string_view text) {
    if (const auto id = CrockfordSpelling::read(text.data())) return {*id};
    ParseError error = first_non_digit<Crockford>(text);
    if (!error) return {{}, {Flaw::kOverflow}};
    if (is_among(text[error.value], "ilou")) error.flaw = Flaw::kLookalike;
    return {{}, error};
}

// What PostgreSQL's uuid takes (braces, a hyphen after any group of four digits), and a URN.
Parsed<16> parse_uuid(std::string_view text) {
    std::size_t at = starts_with(text, kUrnPrefix) ? kUrnPrefix.size() : 0;
    std::size_t end = text.size();
    if (text[at] == '{' && text.back() == '}') {
        ++at;
        --end;
    }
    std::array<std::uint64_t, 2> words{};
    std::size_t digits = 0;
    for (; at < end; ++at) {
        if (Hex::has(text[at])) {
            if (digits == kUuidDigits) return {{}, {Flaw::kLength, text.size()}};
            auto& word = words[digits++ / 16];
            word = word << 4 | Hex::read<1>(&text[at]);
            continue;
        }
        const bool between_groups = digits % 4 == 0 && digits > 0 && digits < kUuidDigits;
        if (text[at] != '-' || !between_groups || text[at - 1] == '-') {
            return {{}, {Flaw::kCharacter, at}};
        }
    }
    if (digits != kUuidDigits) return {{}, {Flaw::kLength, text.size()}};
    return {Id128::from_words(words[0], words[1])};
}

Parsed<16> parse_trimmed_id128(std::string_view text) {
    if (text.size() == CrockfordSpelling::kLength) return parse_crockford(text);
    if (text.size() == UuidSpelling::kLength) {
        if (const auto id = UuidSpelling::read(text.data())) return {*id};
    }
    const bool punctuated = text.find_first_of("-{:") != kNotFound;
    if (text.size() == kUuidDigits || (text.size() > kUuidDigits && punctuated)) {
        return parse_uuid(text);
    }
    return {{}, {Flaw::kLength, text.size()}};
}

Parsed<12> parse_trimmed_id96(std::string_view text) {
    if (text.size() == ObjectIdSpelling::kLength) {
        if (const auto id = ObjectIdSpelling::read(text.data())) return {*id};
        return {{}, first_non_digit<Hex>(text)};
    }
    if (text.size() == XidSpelling::kLength) {
        if (const auto id = XidSpelling::read(text.data())) return {*id};
        const ParseError error = first_non_digit<Base32Hex>(text);
        return {{}, error ? error : ParseError{Flaw::kXidPadding}};
    }
    return {{}, {Flaw::kLength, text.size()}};
}

template <std::size_t Width>
Parsed<Width> parse_padded(std::string_view input, Padding padding,
                           Parsed<Width> (*parse_trimmed)(std::string_view)) {
    if (input.size() > kLongestInput) return {{}, {Flaw::kTooLong}};
    const auto text = trim(input, padding);
    // 0x and 24 digits are also a ULID.
    const bool may_be_ulid =
        Width == 16 && text.size() == CrockfordSpelling::kLength && text[0] == '0';
    const auto exported = may_be_ulid ? std::nullopt : parse_export<Width>(text);
    // An invisible character comes first: it would make a complaint about the length a riddle.
    const ParseError unprintable = first_not_allowed(text, is_printable);
    auto parsed = exported      ? *exported
                  : unprintable ? Parsed<Width>{{}, unprintable}
                                : parse_trimmed(text);
    if (parsed.error.has_offset()) {
        parsed.error.value += static_cast<std::size_t>(text.data() - input.data());
    }
    return parsed;
}

}  // namespace

bool starts_with(std::string_view text, std::string_view lower_case) {
    return text.size() >= lower_case.size() &&
           std::equal(lower_case.begin(), lower_case.end(), text.begin(),
                      [](char expected, char found) { return expected == to_lower(found); });
}

std::string_view trim(std::string_view text, Padding padding) {
    while (const auto size = space_at(End::kFront, text, padding)) text.remove_prefix(size);
    while (const auto size = space_at(End::kBack, text, padding)) text.remove_suffix(size);
    return text;
}

Parsed<16> parse_id128(std::string_view input, Padding padding) {
    return parse_padded(input, padding, parse_trimmed_id128);
}

Parsed<12> parse_id96(std::string_view input, Padding padding) {
    return parse_padded(input, padding, parse_trimmed_id96);
}

bool looks_like_date(std::string_view text) {
    for (const auto word : {"now"sv, "today"sv, "yesterday"sv, "infinity"sv, "-infinity"sv}) {
        if (text.size() == word.size() && starts_with(text, word)) return true;
    }
    if (skip(text, kDecimal) != 4 || skip(text, "-/") != 1) return false;
    const std::size_t month_digits = skip(text, kDecimal);
    return month_digits == 1 || month_digits == 2;
}

bool looks_like_interval(std::string_view text) {
    constexpr std::size_t kLongestNumber = 7;
    skip(text, "@+- pt");
    const std::size_t digits = skip(text, "0123456789.");
    if (digits == 0 || digits > kLongestNumber) return false;
    if (text.empty() || text.front() == ':') return true;
    skip(text, " ");
    if (text.empty() || !is_among(text.front(), "ymwdhs")) return false;
    skip(text, "abcdefghijklmnopqrstuvwxyz");
    return text.empty() || text.front() == ' ';
}

}  // namespace ulid
