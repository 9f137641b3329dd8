// Reading and reordering the fields of a plain uuid.
#include "pg/conversions/uuid_argument.hpp"
#include "pg/server/sql_function.hpp"
#include "pg/server/timestamps.hpp"

namespace ulid {

SQL_FUNCTION(uuid_to_timestamptz) {
    const auto time = uuid_time(uuid_arg(fcinfo, 0));
    if (!time) PG_RETURN_NULL();
    return to_datum(*time);
}

// This is labelled LEAKPROOF: it must not raise an error for any value.
SQL_FUNCTION(uuidv7_time) {
    const Id128 id = uuid_arg(fcinfo, 0);
    if (uuid_version(id) != 7) PG_RETURN_NULL();
    return to_datum(time_of<Uuidv7>(id));
}

SQL_FUNCTION(uuidv1_to_uuidv6) {
    const Id128 id = versioned_uuid_arg(fcinfo, 0, 1);
    return to_datum(make_uuidv6(uuidv1_ticks(id), id.low()));
}

SQL_FUNCTION(uuidv6_to_uuidv1) {
    const Id128 id = versioned_uuid_arg(fcinfo, 0, 6);
    return to_datum(make_uuidv1(uuidv6_ticks(id), id.low()));
}

SQL_FUNCTION(uuid_to_bin) {
    const Id128 id = uuid_arg(fcinfo, 0);
    const Id128 result = PG_GETARG_BOOL(1) ? swap_time_groups(id) : id;
    return bytes_datum(result.bytes.data(), result.bytes.size());
}

SQL_FUNCTION(bin_to_uuid) {
    const auto [bytes, size] = short_arg(fcinfo, 0);
    if (size != sizeof(Id128)) {
        BAD_ARGUMENT(errmsg("a binary UUID must have 16 bytes, not %zu", size));
    }
    const auto id = Id128::from_bytes(bytes.data());
    return to_datum(PG_GETARG_BOOL(1) ? unswap_time_groups(id) : id);
}

}  // namespace ulid
