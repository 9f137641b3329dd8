// id_partition_table(). The old table is renamed, and becomes the first partition of a new one that
// has its name. All of it happens in one try of the lock retrier, and so does all or nothing.
#include "pg/live_tables/carried.hpp"
#include "pg/live_tables/probe.hpp"
#include "pg/live_tables/unread.hpp"
#include "pg/partitions/ddl.hpp"
#include "pg/partitions/lock_retrier.hpp"
#include "pg/partitions/periods.hpp"
#include "pg/partitions/statements.hpp"
#include "pg/server/timestamps.hpp"

namespace ulid {
namespace {

// Their steps run in this order within a stage. The owner comes first, and views need the primary
// key.
constexpr std::array<const Kind*, 11> kKinds{&kTable,       &kKey,          &kIndexes,   &kChecks,
                                             &kForeignKeys, &kSequences,    &kTriggers,  &kPolicies,
                                             &kStatistics,  &kPublications, &kDependents};

List* ask_all(const char* Kind::*query, Source source) {
    List* rows = NIL;
    for (const Kind* kind : kKinds) {
        if (kind->*query == nullptr) continue;
        rows =
            list_concat(rows, query_catalogs(psprintf("%s %s", kind->with, kind->*query), source));
    }
    return rows;
}

List* other_relations(Source source) {
    List* relations = NIL;
    for (const Row* row : each<Row>(ask_all(&Kind::relations, source))) {
        relations = list_concat_unique_oid(relations, tree_of(oid_in((*row)[0])));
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
    Key key;
    UnixMillis until;     // the end of the first partition
    TimestampTz through;  // what the others must cover
};

// Raises one error for all that stands in the way.
Plan make_plan(const Request& request) {
    const Key key = find_key(request.table, request.key);
    const TimestampTz now = GetCurrentTimestamp();
    const TimestampTz through = DatumGetTimestampTz(DirectFunctionCall2(
        timestamptz_pl_interval, TimestampTzGetDatum(now), PointerGetDatum(&request.ahead)));
    if (through < now) BAD_ARGUMENT(errmsg("\"ahead\" must not be negative"));
    const Periods periods = with_scale(key.scale, [&](auto scale) {
        checked_time(now, scale);
        checked_time(through, scale);
        return Periods{request.step, decltype(scale)::kTickMillis};
    });

    StringInfoData obstacles;
    initStringInfo(&obstacles);
    const auto add = [&](const char* text) { appendStringInfo(&obstacles, "\n%s", text); };
    for (const Row* row : each<Row>(ask_all(&Kind::obstacles, key.source))) add((*row)[0]);
    for (const Oid table :
         each_oid(list_append_unique_oid(other_relations(key.source), request.table))) {
        if (!AfterTriggerPendingOnRel(table)) continue;
        add(psprintf("Table %s has pending trigger events. Run SET CONSTRAINTS ALL IMMEDIATE.",
                     display_name(table)));
    }
    const UnixMillis next = periods.end_of(unix_millis(now));
    const Probed found = probe(key, next);
    if (found.obstacle != nullptr) add(found.obstacle);
    if (found.latest && found.latest->count > unix_millis(through).count) {
        add("A key has a time that lies more than \"ahead\" in the future. Give such rows new "
            "keys, or "
            "pass a longer \"ahead\".");
    }
    if (obstacles.len > 0) {
        ereport(ERROR, errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
                errmsg("cannot partition table \"%s\"", display_name(request.table)),
                errdetail_internal("%s", obstacles.data + 1));
    }
    const UnixMillis until = found.latest ? periods.end_of(*found.latest) : next;
    return {key, until, std::max(through, to_timestamptz(to_micros(until)))};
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

void run_stage(std::string_view stage, const List* steps) {
    for (const Row* step : each<Row>(steps)) {
        if ((*step)[0] == stage) run((*step)[1]);
    }
}

Oid create_parent(const Key& key, const FormData_pg_class& like, Oid home) {
    const char* name = NameStr(like.relname);
    const char* order =
        key.puts_v7_last ? quote_qualified_identifier(get_namespace_name(home), "uuid_v7_last_ops")
                         : "";
    return run_creation(
        psprintf("CREATE TABLE %s (LIKE %s INCLUDING ALL EXCLUDING INDEXES EXCLUDING STATISTICS) "
                 "PARTITION BY RANGE (%s %s)%s",
                 quote_qualified_identifier(get_namespace_name(like.relnamespace), name),
                 qualified_name(key.source.table), quote_identifier(key.name), order,
                 tablespace_clause(like)),
        like.relnamespace, name);
}

void create_others(Oid first, Oid parent, const WantedPartitions& wanted) {
    const List* missing = with_open(parent, [&](Relation table) {
        return missing_partitions(table, {KeyRequest::Kind::kAny, std::nullopt}, wanted,
                                  {INT64_MIN, INT_MAX});
    });
    for (const NewPartition* range : each<NewPartition>(missing)) {
        create_partition(parent, *range, storage_options_of(first));
    }
}

// The steps name the table, so the parent must keep that name throughout.
void convert(const Request& request, Oid home) {
    set_up_for_definitions();
    const Plan plan = make_plan(request);
    const Oid first = request.table;
    const FormData_pg_class was = class_of(first);
    const List* steps = ask_all(&Kind::steps, plan.key.source);
    const List* foreign_keys = foreign_keys_to(plan.key.source);

    run_stage("release", steps);
    run(psprintf("ALTER TABLE %s RENAME TO %s", qualified_name(first),
                 quote_identifier(free_name(first, "first"))));
    const Oid parent = create_parent(plan.key, was, home);
    run_stage("prepare", steps);
    move_identities(first, parent);
    attach_unread(plan.key, parent, plan.until);
    share_indexes(first, parent);
    repoint_foreign_keys(foreign_keys, first, parent);
    run_stage("finish", steps);
    copy_column_statistics(first, parent);
    move_privileges(first, parent);
    create_others(first, parent,
                  {request.step, to_timestamptz(to_micros(plan.until)), plan.through});

    check_nothing_is_left(plan.key.source);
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
    locks.read([&](LockTry& attempt) {
        attempt.lock_to_read(request.table);
        make_plan(request);
    });
    locks.change([&](LockTry& attempt) { request_locks(attempt, request); },
                 [&] { convert(request, get_func_namespace(fcinfo->flinfo->fn_oid)); });
    PG_RETURN_OID(request.table);
}

}  // namespace ulid
