// Snowflake's generator and time functions.
//
// The shared slot rules out duplicates while the server runs, and the database's lease rules them
// out across a crash or a promotion. A lease is never copied into the shared slot, so one
// database's bad lease does not stop the others.
#include "pg/generators/entropy.hpp"
#include "pg/generators/shared_state.hpp"
#include "pg/generators/system_clock.hpp"
#include "pg/server/sql_function.hpp"
#include "pg/snowflake/epoch.hpp"
#include "pg/snowflake/lease.hpp"
#include "pg/snowflake/node.hpp"

namespace ulid {
namespace {

using snowflake::Slot;
using snowflake::Verdict;

// What this backend knows of the lease, so that it reads it about once a second.
struct KnownLease {
    std::int64_t run;
    Oid function;          // changes if the extension, and so the lease, is made anew
    UnixMillis inherited;  // earlier runs may have issued ids up to here
    UnixMillis covered;    // this run may issue ids up to here
};

KnownLease known_lease{};

void learn_lease(std::int64_t run, Oid function) {
    if (known_lease.run == run && known_lease.function == function) return;
    const Lease lease = read_lease();
    known_lease = lease.holder == run ? KnownLease{run, function, {0}, lease.until}
                                      : KnownLease{run, function, lease.until, {0}};
}

std::int64_t new_run() { return static_cast<std::int64_t>(entropy.word() >> 1 | 1); }

[[noreturn]] void refuse_clock(UnixMillis now, UnixMillis first_free) {
    ereport(ERROR, errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
            errmsg("system clock is too far behind to generate a Snowflake id"),
            errdetail("The clock reads %s, but ids may have been issued until %s.", to_cstring(now),
                      to_cstring(first_free)),
            errhint("Correct the clock. If it is right now and ran fast before, take a new node "
                    "number for ulid.snowflake_node, and call snowflake_reset() as a superuser."));
}

std::int64_t id_at(UnixMillis time, UnixMillis epoch, int node, std::int64_t sequence) {
    if (const auto id = snowflake::make_id(time, epoch, node, sequence)) return *id;
    time_out_of_range(SnowflakeScale::kName, epoch, SnowflakeScale{epoch}.last());
}

std::int64_t draw_id(UnixMillis epoch, int node, Oid function) {
    auto cell = locked_cell(&SharedState::snowflake);
    for (;;) {
        SnowflakeState state = cell.load();
        if (state.run == 0) {
            cell.compare_exchange(state, {state.last, new_run()});
            continue;
        }
        learn_lease(state.run, function);
        // Read after the state, so that the clock seems behind only if it is.
        const UnixMillis now = to_millis(read_clock(kLatestSupported));
        const auto [verdict, slot] = snowflake::next_slot(state.last, known_lease.inherited, now);
        if (verdict == Verdict::kRefuse) refuse_clock(now, slot.time());
        if (verdict == Verdict::kWait) {
            sleep_towards(slot.time());
            continue;
        }
        const std::int64_t id = id_at(now, epoch, node, slot.sequence());
        if (!cell.compare_exchange(state, {slot, state.run})) continue;
        if (now.count > known_lease.covered.count)
            known_lease.covered = extend_lease(state.run, now);
        return id;
    }
}

std::int64_t snowflake_arg(FunctionCallInfo fcinfo, int index) {
    const std::int64_t id = PG_GETARG_INT64(index);
    if (id < 0) BAD_ARGUMENT(errmsg("a Snowflake id must not be negative"));
    return id;
}

Datum id_at_time_arg(FunctionCallInfo fcinfo, int node, int sequence) {
    PG_RETURN_INT64(
        id_at(unix_millis(PG_GETARG_TIMESTAMPTZ(0)), epoch_arg(fcinfo, 1), node, sequence));
}

}  // namespace

SQL_FUNCTION(gen_snowflake) {
    // Always, and not only when the lease is due: a failure once a second would be a trap.
    PreventCommandIfReadOnly("gen_snowflake()");
    PreventCommandIfParallelMode("gen_snowflake()");
    const UnixMillis epoch = epoch_arg(fcinfo, 0);
    latest_epoch = epoch;
    PG_RETURN_INT64(draw_id(epoch, configured_snowflake_node(), fcinfo->flinfo->fn_oid));
}

// The new run makes every backend read its lease again. So other databases, which the shared slot
// no longer protects, go on beyond their own leases.
SQL_FUNCTION(snowflake_reset) {
    if (!superuser()) {
        ereport(ERROR, errcode(ERRCODE_INSUFFICIENT_PRIVILEGE),
                errmsg("must be superuser to reset the Snowflake lease"));
    }
    PreventCommandIfReadOnly("snowflake_reset()");
    cut_lease(to_millis(read_clock(kLatestSupported)));
    auto cell = locked_cell(&SharedState::snowflake);
    SnowflakeState state = cell.load();
    for (;;) {
        const Slot present = Slot::last_of(to_millis(read_clock(kLatestSupported)));
        const Slot last{std::min(state.last.word, present.word)};
        if (cell.compare_exchange(state, {last, new_run()})) PG_RETURN_VOID();
    }
}

SQL_FUNCTION(snowflake_to_timestamptz) {
    return to_datum(snowflake::time_of(snowflake_arg(fcinfo, 0), epoch_arg(fcinfo, 1)));
}

SQL_FUNCTION(snowflake_floor) { return id_at_time_arg(fcinfo, 0, 0); }

SQL_FUNCTION(snowflake_ceil) {
    return id_at_time_arg(fcinfo, snowflake::kLastNode, snowflake::kLastSequence);
}

SQL_FUNCTION(snowflake_node) { PG_RETURN_INT32(snowflake::node_of(snowflake_arg(fcinfo, 0))); }

}  // namespace ulid
