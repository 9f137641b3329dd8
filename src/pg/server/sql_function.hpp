// Declares entry points, and translates their arguments and results.
#pragma once

#include "pg/server/postgres_api.hpp"

#include "core/ids/id_types.hpp"
#include "pg/server/catalogs.hpp"

// The prefix keeps our symbols apart from the server's, and makes the catalog of another extension
// named ulid fail on this library rather than misread its data. Catalogs hold these names, so an
// entry point that has been released stays.
#define SQL_FUNCTION(name)                              \
    extern "C" {                                        \
    PGDLLEXPORT Datum ulidext_##name(PG_FUNCTION_ARGS); \
    PG_FUNCTION_INFO_V1(ulidext_##name);                \
    }                                                   \
    extern "C" Datum ulidext_##name([[maybe_unused]] PG_FUNCTION_ARGS)

// Defines ulid_<name>, uuidv7_<name> and so on from one template, for a list of types.
// NOLINTBEGIN(bugprone-macro-parentheses): the argument names a template
#define SQL_FUNCTION_OF_TYPE(type, Type, name, function) \
    SQL_FUNCTION(type##_##name) { return function<Type>(fcinfo); }
#define SQL_FUNCTIONS(TYPES, name, function) \
    TYPES(SQL_FUNCTION_OF_TYPE, name, function) static_assert(true)
// NOLINTEND(bugprone-macro-parentheses)

// Raises SQLSTATE 22023. Takes errmsg() and the like.
#define BAD_ARGUMENT(...) ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE), __VA_ARGS__)

namespace ulid {

template <class Pointee>
Pointee* pointer_in(Datum datum) {
    return static_cast<Pointee*>(static_cast<void*>(DatumGetPointer(datum)));
}

template <class Pointee>
Pointee* pointer_arg(FunctionCallInfo fcinfo, int index) {
    return pointer_in<Pointee>(PG_GETARG_DATUM(index));
}

inline std::string_view bytes_in(const varlena* value) {
    return {VARDATA_ANY(value), VARSIZE_ANY_EXHDR(value)};
}

inline bool is_plain(const varlena* value) {
    return !VARATT_IS_COMPRESSED(value) && !VARATT_IS_EXTERNAL(value);
}

template <class Type>
typename Type::Value id_from(Datum datum) {
    return Type::Value::from_bytes(DatumGetPointer(datum));
}

// It may have either kind of header, or be compressed. A sort or an index must leak no copy.
template <>
inline PrefixedId id_from<TypeId>(Datum datum) {
    auto* given = pointer_in<varlena>(datum);
    varlena* plain = is_plain(given) ? given : detoast_attr(given);
    if (VARSIZE_ANY_EXHDR(plain) < sizeof(Id128)) elog(ERROR, "a stored typeid is too short");
    const PrefixedId id = PrefixedId::from_stored(bytes_in(plain));
    if (plain != given) pfree(plain);
    return id;
}

template <class Type>
typename Type::Value id_arg(FunctionCallInfo fcinfo, int index) {
    return id_from<Type>(PG_GETARG_DATUM(index));
}

// A uuid is stored as its 16 bytes in order, as a ulid is.
inline Id128 uuid_arg(FunctionCallInfo fcinfo, int index) { return id_arg<Ulid>(fcinfo, index); }

// An integer argument from 1 to `most`.
inline int32 count_arg(FunctionCallInfo fcinfo, int index, const char* name, int most) {
    const int32 count = PG_GETARG_INT32(index);
    if (count < 1 || count > most) {
        BAD_ARGUMENT(errmsg("%s must be between 1 and %d, not %d", name, most, count));
    }
    return count;
}

// The contents of a text or bytea argument.
inline std::string_view bytes_arg(FunctionCallInfo fcinfo, int index) {
    return bytes_in(PG_DETOAST_DATUM_PACKED(PG_GETARG_DATUM(index)));
}

// All that is left of the message that a receive function is given.
inline std::string_view message_arg(FunctionCallInfo fcinfo, int index) {
    auto* message = pointer_arg<StringInfoData>(fcinfo, index);
    const int size = message->len - message->cursor;
    return {pq_getmsgbytes(message, size), static_cast<std::size_t>(size)};
}

// An argument that is wrong if it is long. Of a giant, only enough to tell that is fetched.
struct ShortInput {
    std::string_view start;
    std::size_t size;
};

inline ShortInput short_arg(FunctionCallInfo fcinfo, int index) {
    const Datum datum = PG_GETARG_DATUM(index);
    const std::size_t size = toast_raw_datum_size(datum) - VARHDRSZ;
    if (size <= kLongestInput) return {bytes_arg(fcinfo, index), size};
    return {bytes_in(PG_DETOAST_DATUM_SLICE(datum, 0, kLongestInput + 1)), size};
}

template <std::size_t Width>
Datum to_datum(Id<Width> id) {
    return PointerGetDatum(std::memcpy(palloc(Width), id.bytes.data(), Width));
}

// A text or bytea value. The two have the same layout.
inline Datum bytes_datum(const void* bytes, std::size_t size) {
    return PointerGetDatum(
        cstring_to_text_with_len(static_cast<const char*>(bytes), static_cast<int>(size)));
}

inline Datum to_datum(const PrefixedId& id) {
    return bytes_datum(id.stored().data(), id.stored().size());
}

template <class Spelling, std::size_t Width>
Datum text_datum(Id<Width> id) {
    return bytes_datum(spell<Spelling>(id).data(), Spelling::kLength);
}

template <class Item>
Item* allocate(std::size_t count) {
    return static_cast<Item*>(palloc(count * sizeof(Item)));
}

// The bytes in the first character, or less than 1 if it is invalid.
inline int first_character_size(std::string_view text) {
    const auto available = std::min<std::size_t>(text.size(), MAX_MULTIBYTE_CHAR_LEN);
    return pg_encoding_verifymbchar(GetDatabaseEncoding(), text.data(),
                                    static_cast<int>(available));
}

inline Padding database_padding() {
    return GetDatabaseEncoding() == PG_UTF8 ? Padding::kUtf8 : Padding::kAscii;
}

}  // namespace ulid
