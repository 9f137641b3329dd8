// Words the reasons for which input is refused.
#pragma once

#include "pg/server/sql_function.hpp"

namespace ulid {

// What a message needs to know of the type.
struct TypeWording {
    const char* name;
    std::size_t width;
    const char* expected_length;
    bool shadows_function;  // name('...') may have been meant as a call
};

template <class Type>
inline constexpr TypeWording kWording{Type::kName, Type::kWidth, Type::kExpectedLength,
                                      Type::kShadowsFunction};

// Returns only if `context` takes soft errors.
[[gnu::cold]] void report_bad_text(Node* context, const TypeWording& type, ShortInput input,
                                   ParseError error);

[[noreturn]] void report_bad_binary(const TypeWording& type, std::size_t size, ParseError error);
[[noreturn]] void report_not_uuidv7(Id128 id, ParseError error);

inline Datum checked_uuidv7(Id128 id) {
    if (const auto error = Uuidv7::check(id)) report_not_uuidv7(id, error);
    return to_datum(id);
}

// Such as: Character "x" at position 3 is not allowed.
const char* describe_character(std::string_view input, std::size_t offset);

// The last part of report_bad_text(). The hint may be null.
void report_bad_syntax(Node* context, const char* type, std::string_view input, const char* detail,
                       const char* hint);

// Null, unless the text looks like a date.
const char* suggest_time(std::string_view text);

// The start of a text, fit to be quoted in a message.
const char* excerpt(std::string_view text);

}  // namespace ulid
