// id_partition_table(). The old table is renamed, and becomes the first partition of a new one that
// has its name.
#include "pg/keys/periods.hpp"
#include "pg/live_tables/first_partition.hpp"
#include "pg/live_tables/handover.hpp"
#include "pg/live_tables/key.hpp"
#include "pg/server/nodes.hpp"
#include "pg/server/result_rows.hpp"
#include "pg/server/timestamps.hpp"
#include "pg/statements/new_partition.hpp"
#include "pg/statements/privileges.hpp"

namespace ulid {
namespace {

struct Request {
    Oid table;
    Interval step;
    Interval ahead;
    const char* key;
};

struct Survey {
    List* obstacles;
    std::optional<UnixMillis> latest;  // the time of the latest key, if that is at or after `since`
};

Survey survey(Oid table, const KeyColumn& key, UnixMillis since, UnixMillis at_most) {
    List* obstacles = obstacles_to({table, get_attnum(table, key.name)});
    const auto add = [&](const char* text) { obstacles = lappend(obstacles, pstrdup(text)); };
    if (has_unfit_default(table, key)) {
        add(
            psprintf("The key's default makes ids that do not hold the present time, as those of "
                     "version 7 do. Run ALTER TABLE %s ALTER %s SET DEFAULT gen_uuidv7(), or name "
                     "its type's generator.",
                     qualified_name(table), quote_identifier(key.name)));
    }
    const LatestKey latest = latest_key(table, key, since);
    if (latest.obstacle != nullptr) add(latest.obstacle);
    if (latest.time && latest.time->count > at_most.count) {
        add("A key has a time that lies more than \"ahead\" or a year in the future, and the first "
            "partition could not expire before then. Give such rows new keys, or delete them.");
    }
    return {obstacles, latest.time};
}

struct Plan {
    KeyColumn key;
    UnixMillis until;     // the end of the first partition
    TimestampTz through;  // what the others must cover
};

// Raises one error for all that stands in the way.
Plan make_plan(const Request& request) {
    const KeyColumn key = find_key(request.table, request.key);
    const TimestampTz now = GetCurrentTimestamp();
    const TimestampTz through = DatumGetTimestampTz(DirectFunctionCall2(
        timestamptz_pl_interval, TimestampTzGetDatum(now), PointerGetDatum(&request.ahead)));
    if (through < now) BAD_ARGUMENT(errmsg("\"ahead\" must not be negative"));
    const Periods periods = with_scale(key, [&](auto scale) {
        checked_time(now, scale);
        checked_time(through, scale);
        return Periods{request.step, decltype(scale)::kTickMillis};
    });

    const UnixMillis next = periods.end_of(unix_millis(now));
    const UnixMillis at_most{
        std::min(unix_millis(through).count, unix_millis(now).count + kYearMillis)};
    const Survey found = survey(request.table, key, next, at_most);
    refuse("partition", request.table, found.obstacles);
    const UnixMillis until = found.latest ? periods.end_of(*found.latest) : next;
    return {key, until, std::max(through, to_timestamptz(to_micros(until)))};
}

Oid create_parent(Oid first, const KeyColumn& key, const FormData_pg_class& like, Oid home) {
    const char* order = key.puts_v7_last ? qualified(home, "uuid_v7_last_ops") : "";
    return create_table(
        like.relnamespace, NameStr(like.relname),
        psprintf(
            "(LIKE %s INCLUDING ALL EXCLUDING INDEXES EXCLUDING STATISTICS EXCLUDING IDENTITY) "
            "PARTITION BY RANGE (%s %s)%s",
            qualified_name(first), quote_identifier(key.name), order, tablespace_clause(like)));
}

void create_others(Parent parent, const WantedPartitions& wanted) {
    const PartitionModel model = model_for(parent);
    for (const NewPartition* range : each<NewPartition>(missing_partitions(parent, wanted)))
        create_partition(parent, *range, model);
}

// The parent was made with the default privileges, which the first partition gets in exchange.
void convert(const Request& request, Oid home) {
    const Plan plan = make_plan(request);
    const Oid first = request.table;
    Handover handover{{first, get_attnum(first, plan.key.name)}};
    handover.release("first");
    const Oid parent = create_parent(first, plan.key, handover.was, home);
    handover.prepare(parent);
    attach_without_reading(parent, first, plan.key, plan.until);
    share_indexes(first, parent);
    handover.finish(parent);
    if (list_length(children_of(parent)) != 1) changed_meanwhile(parent);
    limit_privileges(first, parent);
    copy_column_statistics(first, parent);
    create_others({parent, {KeyRequest::Kind::kAny, {}}},
                  {request.step, to_timestamptz(to_micros(plan.until)), plan.through});
    handover.check(parent);
    if (!list_member_oid(children_of(parent), first)) changed_meanwhile(parent);
}

}  // namespace

// A first look refuses what it can without holding anyone up, and fills the caches for the second.
SQL_FUNCTION(id_partition_table) {
    if (PG_ARGISNULL(0) || PG_ARGISNULL(1) || PG_ARGISNULL(2)) {
        ereport(ERROR, errcode(ERRCODE_NULL_VALUE_NOT_ALLOWED),
                errmsg("\"source\", \"step\" and \"ahead\" must not be null"));
    }
    const Request request{PG_GETARG_OID(0), *PG_GETARG_INTERVAL_P(1), *PG_GETARG_INTERVAL_P(2),
                          PG_ARGISNULL(3) ? nullptr : NameStr(*PG_GETARG_NAME(3))};
    check_caller(request.table);
    LockRetrier locks{request.table};
    locks.look([&] { return make_plan(request); });
    locks.change([&](LockTry& attempt) { request_handover_locks(attempt, request.table); },
                 [&] { convert(request, get_func_namespace(fcinfo->flinfo->fn_oid)); });
    PG_RETURN_OID(request.table);
}

// What the conversion says of the caller, the relation or its key in an error of its own is a row
// too.
SQL_FUNCTION(id_partition_obstacles) {
    ResultRows rows{fcinfo};
    if (PG_ARGISNULL(0)) PG_RETURN_VOID();
    const Oid table = PG_GETARG_OID(0);
    const UnixMillis far{unix_millis(GetCurrentTimestamp()).count + kYearMillis};
    List* obstacles = NIL;
    ErrorData* error = in_subtransaction(false, [&] {
        require_owner(table);
        obstacles = LockRetrier{table}.look([&] {
            return survey(table,
                          find_key(table, PG_ARGISNULL(1) ? nullptr : NameStr(*PG_GETARG_NAME(1))),
                          far, far)
                .obstacles;
        });
    });
    if (error != nullptr) {
        const int category = ERRCODE_TO_CATEGORY(error->sqlerrcode);
        if (category != ERRCODE_DATA_EXCEPTION &&
            category != ERRCODE_SYNTAX_ERROR_OR_ACCESS_RULE_VIOLATION)
            ReThrowError(error);
        error->message[0] = static_cast<char>(pg_ascii_toupper(error->message[0]));
        const char* remedy = error->hint != nullptr ? error->hint : error->detail;
        obstacles = list_of(psprintf("%s.%s%s", error->message, remedy != nullptr ? " " : "",
                                     remedy != nullptr ? remedy : ""));
    }
    for (const char* obstacle : each<char>(obstacles)) rows.add(CStringGetTextDatum(obstacle));
    PG_RETURN_VOID();
}

}  // namespace ulid
