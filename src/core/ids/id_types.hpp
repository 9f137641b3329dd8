// What sets the SQL types apart. All else about them is written once, over these structs:
//
//   kName               the SQL name, which also starts the names of the type's functions
//   kTimeBits           how many of the leading bits hold the time, as ticks since 1970
//   kTickMillis         the length of a tick
//   Spelling            how it is printed, and read on the fast path
//   parse_any_spelling  reads all that it accepts, and kExpectedLength says what that is
#pragma once

#include <string_view>

#include "core/ids/prefixed_id.hpp"
#include "core/ids/uuid_layout.hpp"
#include "core/text/parse.hpp"
#include "core/text/spellings.hpp"

namespace ulid {

// The defaults, for a type in which any bits are a value.
template <std::size_t Width>
struct IdType {
    static constexpr std::size_t kWidth = Width;
    using Value = Id<Width>;

    // Whether its bytes are those of a uuid, so that the two are cast without a function.
    static constexpr bool kCastsToUuid = false;

    // Whether PostgreSQL has a function of the type's name, so that name('...') may be meant as a
    // call of that.
    static constexpr bool kShadowsFunction = false;

    static ParseError check(Value /*id*/) { return {}; }

    // Sets the bits that the type prescribes.
    static Value mark(Value id) { return id; }

    // The abbreviated sort key: if a < b, then sort_key(a) <= sort_key(b).
    static std::uint64_t sort_key(Value id) { return id.high(); }
};

// What the types that read every spelling of 128 bits have in common.
struct UuidLike : IdType<16> {
    static constexpr bool kCastsToUuid = true;
    static constexpr auto parse_any_spelling = parse_id128;
    static constexpr const char* kExpectedLength =
        "26 are expected, or a UUID of 36 (32 hexadecimal digits)";
};

// | Unix milliseconds 48 | any 80 |
struct Ulid : UuidLike {
    static constexpr const char* kName = "ulid";
    static constexpr int kTimeBits = 48;
    static constexpr std::int64_t kTickMillis = 1;
    using Spelling = CrockfordSpelling;
};

// Version 7 (see uuid_layout.hpp), and the Nil and Max UUIDs, which people use as sentinels.
struct Uuidv7 : UuidLike {
    static constexpr const char* kName = "uuidv7";
    static constexpr int kTimeBits = 48;
    static constexpr std::int64_t kTickMillis = 1;
    using Spelling = UuidSpelling;
    // An overload could make uuidv7('-1 day') a call again, but it would break uuidv7($1).
    static constexpr bool kShadowsFunction = true;

    static ParseError check(Id128 id) {
        if (uuid_version(id) == 7 || id == Id128::nil() || id == Id128::max()) return {};
        if (version_field(id) == 7) return {Flaw::kVariant};
        return {Flaw::kVersion, static_cast<std::size_t>(version_field(id))};
    }

    static Id128 mark(Id128 id) { return with_version(id, 7); }

    // Leaves out the version and variant, which makes room for the generator's whole counter, so
    // generated ids never tie. Nil and Max still map to the least and the greatest key.
    static std::uint64_t sort_key(Id128 id) {
        return (id.high() >> 16 << 16) | low_bits(id.high(), 12) << 4 | low_bits(id.low() >> 58, 4);
    }
};

// | Unix seconds 32 | process 40 | counter 24 |
struct ObjectId : IdType<12> {
    static constexpr const char* kName = "objectid";
    static constexpr int kTimeBits = 32;
    static constexpr std::int64_t kTickMillis = 1000;
    using Spelling = ObjectIdSpelling;
    static constexpr auto parse_any_spelling = parse_id96;
    static constexpr const char* kExpectedLength = "24 are expected, or an xid of 20";

    static std::uint64_t process(Id96 id) { return low_bits(id.high(), 32) << 8 | id.low() >> 24; }
    static std::uint64_t counter(Id96 id) { return low_bits(id.low(), 24); }
};

// | Unix milliseconds 48 | any 80 | prefix |, whatever the UUID's version. Its text is in
// text/typeid.hpp.
struct TypeId {
    static constexpr const char* kName = "typeid";
    static constexpr int kTimeBits = 48;
    static constexpr std::int64_t kTickMillis = 1;
    static constexpr bool kCastsToUuid = false;
    using Value = PrefixedId;

    static Value mark(const Value& id) { return id; }
    static std::uint64_t sort_key(const Value& id) { return id.high(); }
};

// The list of types, as X(SQL name, struct, ...). Entry points and dispatch are derived from it.
#define FIXED_WIDTH_TYPES(X, ...)  \
    X(ulid, Ulid, __VA_ARGS__)     \
    X(uuidv7, Uuidv7, __VA_ARGS__) \
    X(objectid, ObjectId, __VA_ARGS__)
#define ID_TYPES(X, ...) FIXED_WIDTH_TYPES(X, __VA_ARGS__) X(typeid, TypeId, __VA_ARGS__)

// The type's own spelling takes the fast path.
template <class Type>
inline Parsed<Type::kWidth> parse(std::string_view text, Padding padding) {
    if (text.size() == Type::Spelling::kLength) {
        if (const auto id = Type::Spelling::read(text.data())) return {*id, Type::check(*id)};
    }
    auto parsed = Type::parse_any_spelling(text, padding);
    if (parsed) parsed.error = Type::check(parsed.id);
    return parsed;
}

// The raw bytes, or a text spelling, which some drivers send. No spelling is as short as the bytes.
template <class Type>
Parsed<Type::kWidth> parse_binary(std::string_view bytes, Padding padding) {
    if (bytes.size() != Type::kWidth) return parse<Type>(bytes, padding);
    const auto id = Type::Value::from_bytes(bytes.data());
    return {id, Type::check(id)};
}

}  // namespace ulid
