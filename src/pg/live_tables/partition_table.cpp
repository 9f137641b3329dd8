// id_partition_table(). The old table is renamed, and becomes the first partition of a new one that
// has its name. All of it happens in one try of the lock retrier, and so does all or nothing.
#include "pg/keys/periods.hpp"
#include "pg/live_tables/carried.hpp"
#include "pg/live_tables/key.hpp"
#include "pg/locks/lock_retrier.hpp"
#include "pg/server/subtransaction.hpp"
#include "pg/server/timestamps.hpp"
#include "pg/statements/new_partition.hpp"
#include "pg/statements/privileges.hpp"

namespace ulid {
namespace {

// Their steps run in this order within a stage. The owner comes first, and views need the primary
// key.
constexpr std::array<const Carried*, 11> kKinds{
    &kTable,    &kKey,      &kIndexes,    &kChecks,       &kForeignKeys, &kSequences,
    &kTriggers, &kPolicies, &kStatistics, &kPublications, &kDependents};

List* ask_all(const char* Carried::*query, QueryArguments source) {
    List* rows = NIL;
    for (const Carried* kind : kKinds) {
        if (kind->*query == nullptr) continue;
        rows =
            list_concat(rows, query_catalogs(psprintf("%s %s", kind->with, kind->*query), source));
    }
    return rows;
}

List* other_relations(QueryArguments source) {
    List* relations = NIL;
    for (const Row* row : each<Row>(ask_all(&Carried::relations, source))) {
        relations = list_concat_unique_oid(relations, tree_of(atooid((*row)[0])));
    }
    return relations;
}

struct Request {
    Oid table;
    Interval step;
    Interval ahead;
    const char* key;
};

struct Plan {
    KeyColumn key;
    QueryArguments source;
    UnixMillis until;     // the end of the first partition
    TimestampTz through;  // what the others must cover
};

// Raises one error for all that stands in the way.
Plan make_plan(const Request& request) {
    const KeyColumn key = find_key(request.table, request.key);
    const QueryArguments source{request.table, get_attnum(request.table, key.name)};
    const TimestampTz now = GetCurrentTimestamp();
    const TimestampTz through = DatumGetTimestampTz(DirectFunctionCall2(
        timestamptz_pl_interval, TimestampTzGetDatum(now), PointerGetDatum(&request.ahead)));
    if (through < now) BAD_ARGUMENT(errmsg("\"ahead\" must not be negative"));
    const Periods periods = with_scale(key, [&](auto scale) {
        checked_time(now, scale);
        checked_time(through, scale);
        return Periods{request.step, decltype(scale)::kTickMillis};
    });

    StringInfoData obstacles;
    initStringInfo(&obstacles);
    const auto add = [&](const char* text) { appendStringInfo(&obstacles, "\n%s", text); };
    for (const Row* row : each<Row>(ask_all(&Carried::obstacles, source))) add((*row)[0]);
    for (const Oid table :
         each_oid(list_append_unique_oid(other_relations(source), request.table))) {
        if (!AfterTriggerPendingOnRel(table)) continue;
        add(psprintf("Table %s has pending trigger events. Run SET CONSTRAINTS ALL IMMEDIATE.",
                     display_name(table)));
    }
    const UnixMillis next = periods.end_of(unix_millis(now));
    const LatestKey found = latest_key(request.table, key, next);
    if (found.obstacle != nullptr) add(found.obstacle);
    if (found.time && found.time->count > unix_millis(through).count) {
        add("A key has a time that lies more than \"ahead\" in the future. Give such rows new "
            "keys, or "
            "pass a longer \"ahead\".");
    }
    if (obstacles.len > 0) {
        ereport(ERROR, errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
                errmsg("cannot partition table \"%s\"", display_name(request.table)),
                errdetail_internal("%s", obstacles.data + 1));
    }
    const UnixMillis until = found.time ? periods.end_of(*found.time) : next;
    return {key, source, until, std::max(through, to_timestamptz(to_micros(until)))};
}

// A reader that waited for a view and held the table, or the reverse, would deadlock with us. So
// all are locked at once. Each is one that the caller could lock by dropping a view or a foreign
// key.
void request_locks(LockTry& locks, const Request& request) {
    locks.request(request.table, AccessExclusiveLock);
    require_owner(request.table);
    for (const Oid other : each_oid(other_relations({request.table, InvalidAttrNumber}))) {
        locks.request(other, AccessExclusiveLock);
    }
}

enum class Stage { kRelease, kPrepare, kFinish };

Stage stage_named(std::string_view name) {
    if (name == "release") return Stage::kRelease;
    if (name == "prepare") return Stage::kPrepare;
    if (name != "finish") elog(ERROR, "unknown stage \"%s\"", name.data());
    return Stage::kFinish;
}

void run_stage(Stage stage, const List* steps) {
    for (const Row* step : each<Row>(steps)) {
        if (stage_named((*step)[0]) == stage) run((*step)[1]);
    }
}

// Until the end of the subtransaction, these settings make printed definitions read back as they
// were. Users' event triggers keep their schemas on the search path.
void set_up_for_definitions() {
    const char* path = GetConfigOption("search_path", false, false);
    set_for_now("search_path",
                psprintf("pg_catalog, %s%spg_temp", path, *path != '\0' ? ", " : ""));
    set_for_now("DateStyle", "ISO");
    set_for_now("IntervalStyle", "postgres");
    set_for_now("extra_float_digits", "3");
    set_for_now("default_tablespace", "");
}

Oid create_parent(Oid first, const KeyColumn& key, const FormData_pg_class& like, Oid home) {
    const char* order = key.puts_v7_last ? qualified(home, "uuid_v7_last_ops") : "";
    return create_table(like.relnamespace, NameStr(like.relname),
                        psprintf("(LIKE %s INCLUDING ALL EXCLUDING INDEXES EXCLUDING STATISTICS) "
                                 "PARTITION BY RANGE (%s %s)%s",
                                 qualified_name(first), quote_identifier(key.name), order,
                                 tablespace_clause(like)));
}

// ATExecAttachPartition() reads no rows if a valid CHECK implies the bounds. Ours is never
// validated. Instead, the index shows that no key lies at or above the bound, and it does so after
// the statements, which can fire triggers. Under uuid_v7_last_ops, only version 7 can lie there.
void attach_without_reading(Oid parent, Oid first, const KeyColumn& key, UnixMillis until) {
    const char* bound = as_literal(key, key_at(key, until));
    const char* fence = spare_name(first);
    add_unvalidated(
        first, fence,
        psprintf("CHECK (%s OPERATOR(pg_catalog.%s) %s::%s)", quote_identifier(key.name),
                 key.puts_v7_last ? "#<#" : "<", bound, format_type_be_qualified(key.type)));
    attach_partition(parent, first, psprintf("FOR VALUES FROM (MINVALUE) TO (%s)", bound));
    drop_constraint(first, fence);
    const LatestKey found = latest_key(first, key, until);
    if (found.obstacle != nullptr || found.time) changed_meanwhile(parent);
}

void create_others(Parent parent, const WantedPartitions& wanted) {
    const PartitionModel model = model_for(parent);
    for (const NewPartition* range : each<NewPartition>(missing_partitions(parent, wanted)))
        create_partition(parent, *range, model);
}

// The steps name the table, so the parent must keep that name throughout.
void convert(const Request& request, Oid home) {
    set_up_for_definitions();
    const Plan plan = make_plan(request);
    const Oid first = request.table;
    const FormData_pg_class was = class_of(first);
    const List* steps = ask_all(&Carried::steps, plan.source);
    const List* foreign_keys = foreign_keys_to(first);

    run_stage(Stage::kRelease, steps);
    alter_table(first, psprintf("RENAME TO %s",
                                quote_identifier(free_name(first, "first", was.relnamespace))));
    const Oid parent = create_parent(first, plan.key, was, home);
    run_stage(Stage::kPrepare, steps);
    move_identities(first, parent);
    attach_without_reading(parent, first, plan.key, plan.until);
    share_indexes(first, parent);
    repoint_foreign_keys(foreign_keys, first, parent);
    run_stage(Stage::kFinish, steps);
    copy_column_statistics(first, parent);
    swap_privileges(first, parent);
    limit_privileges(first, parent);
    create_others({parent, {KeyRequest::Kind::kAny, {}}},
                  {request.step, to_timestamptz(to_micros(plan.until)), plan.through});

    check_nothing_is_left(first);
    if (get_relname_relid(NameStr(was.relname), was.relnamespace) != parent ||
        !list_member_oid(children_of(parent), first)) {
        changed_meanwhile(parent);
    }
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
    require_owner(request.table);
    PreventCommandIfReadOnly("ALTER TABLE");
    LockRetrier locks{request.table};
    locks.look([&] { return make_plan(request); });
    locks.change([&](LockTry& attempt) { request_locks(attempt, request); },
                 [&] { convert(request, get_func_namespace(fcinfo->flinfo->fn_oid)); });
    PG_RETURN_OID(request.table);
}

}  // namespace ulid
