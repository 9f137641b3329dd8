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

struct KeyScale {
    IdKind kind;  // none for a Snowflake id
    UnixMillis epoch;
    bool is_epoch_unchecked;  // it is only the caller's word
};

// Raises an error unless the table is partitioned by range on a key that fits the request.
KeyScale scale_of_key(Relation parent, KeyRequest request);

// Calls use() with an IdScale or a SnowflakeScale.
template <class Use>
auto with_scale(KeyScale scale, Use use) {
    if (scale.kind == IdKind::kNone) return use(SnowflakeScale{scale.epoch});
    return with_type(scale.kind, [&](auto ours) { return use(IdScale<decltype(ours)>{}); });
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

// Null, if the key is an expression.
const char* key_column_name(Relation parent);

}  // namespace ulid
