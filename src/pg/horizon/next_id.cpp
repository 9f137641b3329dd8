#include "pg/horizon/next_id.hpp"

#include "pg/generators/shared_state.hpp"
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
    return time.count >
           std::max({shared_state().stamp.load().time().count,
                     locked_cell(&SharedState::monotonic).load().time().count,
                     locked_cell(&SharedState::objectid).load().time().count,
                     to_millis(locked_cell(&SharedState::gregorian).load().ticks.micros()).count});
}

// Version 6 is ordered too, and so is version 1 with MySQL's swap. Their leading bits are no Unix
// time. A random UUID rarely passes for one of them.
bool is_past_gregorian(Id128 id) {
    const Id128 unswapped = unswap_time_groups(id);
    const auto is_past = [](GregorianTicks ticks) {
        return ticks.micros().count >= 0 && !is_in_the_future(to_millis(ticks.micros()));
    };
    return (uuid_version(id) == 6 && is_past(uuidv6_ticks(id))) ||
           (uuid_version(unswapped) == 1 && is_past(uuidv1_ticks(unswapped)));
}

// Two generators, such as gen_uuidv7() and core's uuidv7(), agree on the millisecond alone. The
// wait has a limit by the steady clock, since the real one may be behind, or stand still.
void wait_until_after(UnixMillis time) {
    constexpr std::int64_t kLongestMicros = (kLeadMillis + 1) * 1000;
    instr_time start;
    INSTR_TIME_SET_CURRENT(start);
    for (;;) {
        instr_time waited;
        INSTR_TIME_SET_CURRENT(waited);
        INSTR_TIME_SUBTRACT(waited, start);
        const std::int64_t micros =
            std::min(to_timestamptz(to_micros({time.count + 1})) - GetCurrentTimestamp(),
                     kLongestMicros - static_cast<std::int64_t>(INSTR_TIME_GET_MICROSEC(waited)));
        if (micros <= 0) return;
        pg_usleep(micros);
    }
}

}  // namespace

void wait_past_time_of(Datum next_id, Oid type) {
    type = OidIsValid(type) ? getBaseType(type) : InvalidOid;
    const IdKind kind = type == UUIDOID ? IdKind::kUlid : kind_of(type);
    if (kind == IdKind::kNone) return;
    const UnixMillis time = with_type(
        kind, [&](auto ours) { return time_of<decltype(ours)>(id_from<decltype(ours)>(next_id)); });
    if (!is_in_the_future(time)) return wait_until_after(time);
    if (kind == IdKind::kUlid && is_past_gregorian(id_from<Ulid>(next_id))) return;
    BAD_ARGUMENT(errmsg("next_id lies in the future"),
                 errdetail("Its time is %s, so new rows would come in below it.", to_cstring(time)),
                 errhint("Draw it from the key's own generator, such as gen_uuidv7(). Random UUIDs "
                         "are in no order, and cannot be followed."));
}

}  // namespace ulid
