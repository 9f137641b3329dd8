#include "pg/horizon/next_id.hpp"

#include "core/text/typeid.hpp"
#include "pg/generators/shared_state.hpp"
#include "pg/generators/system_clock.hpp"
#include "pg/horizon/next_number.hpp"
#include "pg/server/stopwatch.hpp"
#include "pg/server/timestamps.hpp"
#include "pg/types/id_kind.hpp"

namespace ulid {
namespace {

// Core's uuidv7() can run into the next millisecond, to keep its own order.
constexpr std::int64_t kLeadMillis = 1;

UnixMillis now() { return unix_millis(GetCurrentTimestamp()); }

// After the clock has stepped back, our generators count on from their last time.
bool is_in_the_future(UnixMillis time) {
    if (time.count <= now().count + kLeadMillis) return false;
    return far_behind(now(), time) ||
           time.count >
               std::max(
                   {shared_state().stamp.load().time().count,
                    locked_cell(&SharedState::monotonic).load().time().count,
                    locked_cell(&SharedState::objectid).load().time().count,
                    to_millis(locked_cell(&SharedState::gregorian).load().ticks.micros()).count});
}

// Two generators, or two Snowflake nodes, agree on the tick alone. So the clock must leave it.
void wait_out(UnixMillis time, std::int64_t tick_millis) {
    if (is_in_the_future(time)) {
        BAD_ARGUMENT(
            errmsg("next_id lies in the future"),
            errdetail("Its time is %s, so new rows would come in below it.", to_cstring(time)),
            errhint("Draw it from the key's own generator, such as gen_uuidv7(). Random UUIDs "
                    "are in no order, and cannot be followed."));
    }
    const UnixMillis end{time.count + tick_millis};
    for (const Stopwatch waited; now().count < end.count; sleep_towards(end)) {
        if (waited.millis() <= kToleratedStepMillis + 2 * tick_millis) continue;
        ereport(ERROR, errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
                errmsg("system clock does not pass the time of next_id"),
                errdetail("It has stepped back, or it stands still."));
    }
}

template <class Type>
void wait_out(const typename Type::Value& id) {
    wait_out(time_of<Type>(id), Type::kTickMillis);
}

// A swapped version 1 can have a 6 in the version's place, but is from before 1970 if it is read
// so.
std::optional<UnixMillis> gregorian_time_of(Id128 id) {
    if (uuid_version(id) == 6 && uuidv6_ticks(id).micros().count >= 0) {
        return to_millis(uuidv6_ticks(id).micros());
    }
    const Id128 unswapped = unswap_time_groups(id);
    if (uuid_version(unswapped) == 1 && uuidv1_ticks(unswapped).micros().count >= 0) {
        return to_millis(uuidv1_ticks(unswapped).micros());
    }
    return std::nullopt;
}

// Version 6 is ordered too, and so is version 1 with MySQL's swap. Their leading bits are no Unix
// time, and would be one in the future. A random UUID rarely passes for one of them.
void wait_out_128_bits(Id128 id) {
    const auto gregorian = gregorian_time_of(id);
    if (gregorian && is_in_the_future(time_of<Ulid>(id))) return wait_out(*gregorian, 1);
    wait_out<Ulid>(id);
}

// These two return whether the value is an id.
bool wait_out_text(std::string_view text) {
    if (const auto parsed = parse_id128(text, Padding::kAscii)) {
        wait_out_128_bits(parsed.id);
    } else if (const auto shorter = parse_id96(text, Padding::kAscii)) {
        wait_out<ObjectId>(shorter.id);
    } else if (const auto prefixed = parse_typeid(text); !prefixed.error) {
        wait_out<TypeId>(prefixed.id);
    } else {
        return false;
    }
    return true;
}

bool wait_out_bytes(std::string_view bytes) {
    if (bytes.size() == Ulid::kWidth) wait_out_128_bits(Id128::from_bytes(bytes.data()));
    if (bytes.size() == ObjectId::kWidth)
        wait_out<ObjectId>(ObjectId::Value::from_bytes(bytes.data()));
    return bytes.size() == Ulid::kWidth || bytes.size() == ObjectId::kWidth;
}

std::optional<std::int64_t> as_number(Datum value, Oid type) {
    if (type == INT2OID) return DatumGetInt16(value);
    if (type == INT4OID) return DatumGetInt32(value);
    if (type == NUMERICOID) return DatumGetInt64(DirectFunctionCall1(numeric_int8, value));
    return type == INT8OID ? std::optional{DatumGetInt64(value)} : std::nullopt;
}

}  // namespace

void wait_past(Datum next_id, Oid type, Oid source) {
    type = OidIsValid(type) ? getBaseType(type) : InvalidOid;
    const IdKind kind = type == UUIDOID ? IdKind::kUlid : kind_of(type);
    if (kind == IdKind::kUlid) return wait_out_128_bits(id_from<Ulid>(next_id));
    if (kind != IdKind::kNone) {
        return with_type(
            kind, [&](auto ours) { wait_out<decltype(ours)>(id_from<decltype(ours)>(next_id)); });
    }
    if (const auto number = as_number(next_id, type)) {
        if (const auto time = check_number(*number, source)) wait_out(*time, 1);
        // With another epoch than we took, its tick may still be the present one.
        if (*number >= snowflake::kLeastWithTime) wait_out(now(), 1);
        return;
    }
    const auto contents = [&] { return bytes_in(PG_DETOAST_DATUM_PACKED(next_id)); };
    const bool is_text = type == TEXTOID || type == VARCHAROID || type == BPCHAROID;
    if (is_text ? wait_out_text(contents()) : type == BYTEAOID && wait_out_bytes(contents()))
        return;
    BAD_ARGUMENT(
        errmsg("next_id is not an ordered id"),
        errdetail("Nothing shows that new rows will come in above it."),
        errhint("Draw it from the key's own generator, such as gen_uuidv7() or nextval()."));
}

}  // namespace ulid
