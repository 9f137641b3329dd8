// How a table's partition key is read as a time, and the checks that it may be.
#pragma once

#include "core/ids/key_ranges.hpp"
#include "pg/types/id_kind.hpp"

namespace ulid {

// What the caller has said of the key.
struct KeyRequest {
    enum class Kind {
        kId,         // the id_ functions without epoch_ms: one of our types, or a uuid
        kSnowflake,  // the snowflake_ functions: a bigint, whose epoch is given here or named by
                     // its default
        kAny,        // either
    };

    Kind kind;
    std::optional<UnixMillis> epoch;
};

// The request of a routine whose argument epoch_ms may be null.
KeyRequest key_arg(KeyRequest::Kind kind, FunctionCallInfo fcinfo, int index);

// A table that is partitioned by range on such a key, if the caller is right.
struct Parent {
    Oid table;
    KeyRequest request;
};

struct KeyColumn {
    const char* name;  // null, if the key is an expression
    Oid type;          // without its domain
    bool puts_v7_last;
    IdKind kind;  // none for a Snowflake id
    UnixMillis epoch;
    bool is_epoch_unchecked;  // it is only the caller's word

    // A plain uuid may be of another version than 7, whose leading bits are no time. A Snowflake
    // key may hold the plain numbers of a sequence.
    bool has_time(Datum key) const;
};

// Raises an error unless the table's key fits the request. The caller has locked the table.
KeyColumn key_of(Parent parent);

// Calls use() with an IdScale or a SnowflakeScale.
template <class Use>
auto with_scale(const KeyColumn& key, Use use) {
    if (key.kind == IdKind::kNone) return use(SnowflakeScale{key.epoch});
    return with_type(key.kind, [&](auto ours) { return use(IdScale<decltype(ours)>{}); });
}

template <class Type>
typename Type::Value key_in(IdScale<Type> /*scale*/, Datum datum) {
    return id_from<Type>(datum);
}

inline std::int64_t key_in(SnowflakeScale /*scale*/, Datum datum) { return DatumGetInt64(datum); }

template <class Key>
Datum datum_of(const Key& key) {
    return to_datum(key);
}

inline Datum datum_of(std::int64_t key) { return Int64GetDatum(key); }

// The least key of that time.
inline Datum key_at(const KeyColumn& key, UnixMillis time) {
    return with_scale(key, [&](auto scale) { return datum_of(scale.floor(time)); });
}

inline UnixMillis time_in(const KeyColumn& key, Datum value) {
    return with_scale(key, [&](auto scale) { return scale.time(key_in(scale, value)); });
}

}  // namespace ulid
