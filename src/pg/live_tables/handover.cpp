#include "pg/live_tables/handover.hpp"

#include "pg/statements/foreign_keys.hpp"
#include "pg/statements/privileges.hpp"

namespace ulid {
namespace {

enum class Question { kObstacles, kRelations, kSchemas, kSteps, kMeanings, kLeftovers };

struct KindsQuery {
    Question question;
    const char* text;
};

constexpr KindsQuery kQueries[]{
#include "kinds.inc"
};

List* ask_all(Question question, QueryArguments tables) {
    const Names names = question == Question::kSteps ? Names::kByPath : Names::kQualified;
    List* rows = NIL;
    for (const KindsQuery& query : kQueries) {
        if (query.question == question)
            rows = list_concat(rows, query_catalogs(query.text, tables, names));
    }
    return rows;
}

// With the table itself, and all their partitions.
List* relations_around(Oid table) {
    List* relations = tree_of(table);
    for (const Row* row : each<Row>(ask_all(Question::kRelations, {table})))
        relations = list_concat_unique_oid(relations, tree_of(atooid((*row)[0])));
    return relations;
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
void set_up_for_definitions(QueryArguments tables) {
    const char* own = namespace_search_path;
    const char* path = psprintf("pg_catalog%s%s", *own != '\0' ? ", " : "", own);
    for (const Row* row : each<Row>(ask_all(Question::kSchemas, tables)))
        path = psprintf("%s, %s", path, (*row)[0]);
    set_for_now("search_path", psprintf("%s, pg_temp", path));
    set_for_now("DateStyle", "ISO");
    set_for_now("IntervalStyle", "postgres");
    set_for_now("extra_float_digits", "3");
    set_for_now("standard_conforming_strings", "on");
    set_for_now("array_nulls", "on");
    set_for_now("xmloption", "content");
    set_for_now("default_tablespace", "");
}

// It changes when this transaction writes to one of the tables, or truncates it.
std::int64_t count_of_writes(const List* tables) {
    std::int64_t count = 0;
    for (const Oid table : each_oid(tables)) {
        count += class_of(table).relfilenode;
        for (const PGFunction counter :
             {pg_stat_get_xact_tuples_inserted, pg_stat_get_xact_tuples_updated,
              pg_stat_get_xact_tuples_deleted})
            count += DatumGetInt64(DirectFunctionCall1(counter, ObjectIdGetDatum(table)));
    }
    return count;
}

bool is_among(const Row& wanted, const List* rows) {
    for (const Row* row : each<Row>(rows)) {
        if (std::strcmp((*row)[0], wanted[0]) == 0 && std::strcmp((*row)[1], wanted[1]) == 0)
            return true;
    }
    return false;
}

}  // namespace

// pg_get_constraintdef() would print what an older snapshot sees.
void check_caller(Oid table) {
    require_owner(table);
    PreventCommandIfReadOnly("ALTER TABLE");
    if (!IsolationUsesXactSnapshot()) return;
    ereport(ERROR, errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
            errmsg("cannot change the partitioning of \"%s\" at this isolation level",
                   display_name(table)),
            errhint("Make the call after BEGIN ISOLATION LEVEL READ COMMITTED."));
}

List* obstacles_to(QueryArguments tables) {
    List* obstacles = NIL;
    for (const Row* row : each<Row>(ask_all(Question::kObstacles, tables)))
        obstacles = lappend(obstacles, pstrdup((*row)[0]));
    for (const Oid table : each_oid(relations_around(tables.table))) {
        if (!AfterTriggerPendingOnRel(table)) continue;
        obstacles = lappend(
            obstacles,
            psprintf("Table %s has pending trigger events. Run SET CONSTRAINTS ALL IMMEDIATE.",
                     qualified_name(table)));
    }
    return obstacles;
}

void refuse(const char* verb, Oid table, const List* obstacles) {
    if (obstacles == NIL) return;
    ereport(ERROR, errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
            errmsg("cannot %s table \"%s\"", verb, display_name(table)),
            errdetail_internal("%s", joined(obstacles, "\n")));
}

// A reader that waited for a view and held the table, or the reverse, would deadlock with us. So
// all are locked at once. Each is one that the caller could lock by dropping a view or a foreign
// key.
void request_handover_locks(LockTry& locks, Oid table) {
    locks.request(table, AccessExclusiveLock);
    require_owner(table);
    for (const Oid other : each_oid(relations_around(table)))
        locks.request(other, AccessExclusiveLock);
}

// A new parent gets the foreign keys that point away from the table by its steps.
Handover::Handover(QueryArguments tables) : was(class_of(tables.table)), old_(tables.table) {
    set_up_for_definitions(tables);
    steps_ = ask_all(Question::kSteps, tables);
    relations_ = relations_around(old_);
    meanings_ = ask_all(Question::kMeanings, tables);
    for_each_foreign_key([&](const FormData_pg_constraint& key) {
        const bool is_outgoing = key.conrelid == old_ && OidIsValid(tables.other);
        if (is_declared(key) && (key.confrelid == old_ || is_outgoing))
            foreign_keys_ = lappend(foreign_keys_, save(key));
    });
}

void Handover::release(const char* label) {
    set_config_option("track_counts", "on", PGC_SUSET, PGC_S_SESSION, GUC_ACTION_SAVE, true, 0,
                      false);
    writes_ = count_of_writes(relations_);
    for (const SavedForeignKey* key : each<SavedForeignKey>(foreign_keys_))
        drop_constraint(key->row.conrelid, NameStr(key->row.conname));
    run_stage(Stage::kRelease, steps_);
    rename_table(old_, free_name(old_, label, was.relnamespace));
}

void Handover::prepare(Oid heir) const {
    run_stage(Stage::kPrepare, steps_);
    move_identities(old_, heir);
}

// The heir has the old table's rows, so each foreign key holds for it without a check.
void Handover::finish(Oid heir) const {
    const auto now = [&](Oid table) { return table == old_ ? heir : table; };
    for (const SavedForeignKey* key : each<SavedForeignKey>(foreign_keys_))
        add_again(*key, now(key->row.conrelid), now(key->row.confrelid));
    run_stage(Stage::kFinish, steps_);
    swap_privileges(old_, heir);
    // Other connections then forget their plans, and WAL senders what they publish each table as.
    CacheInvalidateCatalog(NamespaceRelationId);
    CacheInvalidateCatalog(PublicationRelationId);
}

void Handover::check(Oid heir) const {
    if (get_relname_relid(NameStr(was.relname), was.relnamespace) != heir ||
        count_of_writes(relations_) != writes_) {
        changed_meanwhile(heir);
    }
    for (const Row* left : each<Row>(ask_all(Question::kLeftovers, {old_}))) {
        ereport(ERROR, errcode(ERRCODE_DEPENDENT_OBJECTS_STILL_EXIST),
                errmsg("%s would stay with the old table", (*left)[0]),
                errhint("Drop it, and create it again afterwards."));
    }
    const List* meanings = ask_all(Question::kMeanings, {heir});
    for (const Row* before : each<Row>(meanings_)) {
        if (is_among(*before, meanings)) continue;
        ereport(
            ERROR, errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
            errmsg("%s would change its meaning", (*before)[0]),
            errdetail("Made again from its definition, it would use other functions or operators."),
            errhint("Drop it, and create it again afterwards."));
    }
}

}  // namespace ulid
