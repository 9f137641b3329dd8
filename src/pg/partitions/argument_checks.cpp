#include "pg/partitions/argument_checks.hpp"

#include "pg/keys/periods.hpp"

namespace ulid {
namespace {

enum Argument { kParent, kStep, kAhead, kKeep, kEpoch, kDetachOnly };

const char* to_cstring(Datum interval) {
    return DatumGetCString(DirectFunctionCall1(interval_out, interval));
}

bool is_shorter(Datum interval, Datum other) {
    return DatumGetBool(DirectFunctionCall2(interval_lt, interval, other));
}

TimestampTz shifted(PGFunction plus_or_minus, TimestampTz time, Datum interval) {
    return DatumGetTimestampTz(
        DirectFunctionCall2(plus_or_minus, TimestampTzGetDatum(time), interval));
}

[[noreturn]] void refuse_negative(const char* name, Datum interval) {
    BAD_ARGUMENT(errmsg("\"%s\" must not be negative, but is %s", name, to_cstring(interval)),
                 errhint("Both intervals are lengths of time, such as ahead => '7 days' and keep "
                         "=> '90 days'."));
}

TimestampTz checked_cutoff(FunctionCallInfo fcinfo, TimestampTz now) {
    const Datum keep = PG_GETARG_DATUM(kKeep);
    const TimestampTz cutoff = shifted(timestamptz_mi_interval, now, keep);
    if (cutoff > now) refuse_negative("keep", keep);
    if (is_shorter(keep, PG_GETARG_DATUM(kStep))) {
        BAD_ARGUMENT(errmsg("\"keep\" must not be shorter than \"step\""),
                     errdetail("\"keep\" is %s, and \"step\" is %s.", to_cstring(keep),
                               to_cstring(PG_GETARG_DATUM(kStep))),
                     errhint("Write the unit, as in '90 days'. A bare number counts seconds, and "
                             "\"m\" means minutes."));
    }
    return cutoff;
}

// The intervals can fit each other and all be wrong, as when none has a unit, or when they are
// meant for another table. Months differ in length, so this asks for half a partition only.
void check_keep(const MaintenanceCall& call, const List* partitions) {
    if (!call.older_than || TIMESTAMP_NOT_FINITE(*call.older_than)) return;
    const ExistingPartition* longer = nullptr;
    for (const ExistingPartition* partition : each<ExistingPartition>(partitions)) {
        if (TIMESTAMP_NOT_FINITE(partition->since) || TIMESTAMP_NOT_FINITE(partition->until)) {
            continue;
        }
        if ((partition->until - partition->since) / 2 <= call.wanted.since - *call.older_than) {
            return;
        }
        if (longer == nullptr && partition->until <= *call.older_than) longer = partition;
    }
    if (longer == nullptr) return;
    BAD_ARGUMENT(errmsg("\"keep\" is much shorter than every partition of \"%s\"",
                        display_name(call.parent.table)),
                 errdetail("This call would drop \"%s\".", display_name(longer->table)),
                 errhint("Check the table's name and the units. If they are right, remove the old "
                         "partitions with id_drop_partitions."));
}

// A table that is kept for far less time than it is prepared for is rare. If it also lacks the
// partitions that such a job would have made, and would lose some, the two were probably swapped.
void check_order(const MaintenanceCall& call, const List* partitions) {
    if (!call.older_than || TIMESTAMP_NOT_FINITE(*call.older_than) || partitions == NIL) return;
    const TimestampTz now = call.wanted.since;
    const auto keep = static_cast<double>(now - *call.older_than);
    const auto reach = [&](TimestampTz time) {
        return static_cast<double>(time) - static_cast<double>(now);
    };
    const auto* oldest = item_at<ExistingPartition>(partitions, 0);
    const auto* newest = item_as<ExistingPartition>(llast(partitions));
    if (reach(call.wanted.through) < 4 * keep || oldest->until > *call.older_than ||
        reach(newest->since) > keep) {
        return;
    }
    BAD_ARGUMENT(errmsg("\"keep\" is far shorter than \"ahead\", so the two may be swapped"),
                 errdetail("This call would drop \"%s\".", display_name(oldest->table)),
                 errhint("If you mean that, make the call once without \"keep\" first."));
}

}  // namespace

MaintenanceCall checked_call(FunctionCallInfo fcinfo) {
    const bool has_detach_only = PG_NARGS() > kDetachOnly;  // an older catalog lacks it
    if (has_detach_only && PG_ARGISNULL(kDetachOnly)) {
        ereport(ERROR, errcode(ERRCODE_NULL_VALUE_NOT_ALLOWED),
                errmsg("\"detach_only\" must not be null"));
    }
    if (PG_ARGISNULL(kParent) || PG_ARGISNULL(kStep) || PG_ARGISNULL(kAhead)) {
        ereport(ERROR, errcode(ERRCODE_NULL_VALUE_NOT_ALLOWED),
                errmsg("\"parent\", \"step\" and \"ahead\" must not be null"),
                errhint("Pass the table and two intervals, such as step => '1 day' and ahead => "
                        "'7 days'."));
    }
    const TimestampTz now = GetCurrentTransactionStartTimestamp();
    const TimestampTz through = shifted(timestamptz_pl_interval, now, PG_GETARG_DATUM(kAhead));
    if (through < now) refuse_negative("ahead", PG_GETARG_DATUM(kAhead));
    MaintenanceCall call{{PG_GETARG_OID(kParent), key_arg(KeyRequest::Kind::kAny, fcinfo, kEpoch)},
                         {*PG_GETARG_INTERVAL_P(kStep), now, through},
                         std::nullopt,
                         has_detach_only && PG_GETARG_BOOL(kDetachOnly)};
    if (!PG_ARGISNULL(kKeep)) call.older_than = checked_cutoff(fcinfo, now);
    return call;
}

void check_against_table(LockRetrier& locks, const MaintenanceCall& call) {
    check_epoch(locks, call.parent);
    const List* partitions = locks.look([&] { return existing_partitions(call.parent); });
    check_keep(call, partitions);
    check_order(call, partitions);
}

// No default names the epoch, but the names of the partitions that we have made still show it.
void check_epoch(LockRetrier& locks, Parent parent) {
    const List* partitions = locks.look(
        [&] { return key_of(parent).is_epoch_unchecked ? existing_partitions(parent) : NIL; });
    for (const ExistingPartition* partition : each<ExistingPartition>(partitions)) {
        const char* name = get_rel_name(partition->table);
        const auto day = name != nullptr ? Periods::day_in_name(name) : std::nullopt;
        if (!day || (*day + USECS_PER_DAY > partition->since && *day <= partition->until)) continue;
        BAD_ARGUMENT(errmsg("epoch_ms does not fit partition \"%s\"", name),
                     errdetail("With this epoch, the partition would start at %s.",
                               timestamptz_to_str(partition->since)),
                     errhint("Pass the ids' epoch, in milliseconds. If it is right, rename the "
                             "partition."));
    }
}

}  // namespace ulid
