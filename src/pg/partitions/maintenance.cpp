// id_maintain_partitions(): the nightly job, in as many transactions as it may have.
#include "pg/partitions/argument_checks.hpp"
#include "pg/partitions/creation.hpp"
#include "pg/partitions/expiry.hpp"
#include "pg/server/locks.hpp"
#include "pg/server/nodes.hpp"
#include "pg/server/timestamps.hpp"
#include "pg/statements/privileges.hpp"
#include "pg/statements/statements.hpp"

namespace ulid {
namespace {

// _SPI_commit() refuses in a transaction block, in a function, and in a block of PL/pgSQL that
// catches errors.
bool may_commit(FunctionCallInfo fcinfo) {
    const CallContext* context = NODE_AS(CallContext, fcinfo->context);
    return context != nullptr && !context->atomic && !IsSubTransaction();
}

void commit() {
    SPI_commit();
    SPI_start_transaction();
    // The commit has dropped the portal's snapshot, without which no TOAST value may be read.
    EnsurePortalSnapshotExists();
}

// A job that never got its turn would say nothing while the partitions ran out.
std::int64_t longest_wait_millis(const WantedPartitions& wanted) {
    constexpr std::int64_t kHour = std::int64_t{SECS_PER_HOUR} * 1000;
    if (TIMESTAMP_NOT_FINITE(wanted.through) || wanted.through == wanted.since) return kHour;
    return std::clamp<std::int64_t>((wanted.through - wanted.since) / 1000 / 10, 1000, kHour);
}

// Proves that each large table holds version 7 alone, so that it need not be read while the parent
// is locked. Adding the constraint locks the table for a moment, and validating it holds up nobody.
// find() has read it first, since the constraint would make updates of another version fail.
void prove_version_7(LockRetrier& locks, Expiry& expiry, Oid procedure) {
    constexpr const char* kName = "ulid_expired_version_7";
    if (!OidIsValid(find_entry_point(procedure, "uuidv7_time", {UUIDOID}))) return;
    const char* time = qualified(get_func_namespace(procedure), "uuidv7_time");
    for (const Oid table : each_oid(expiry.tables_to_read_again())) {
        // An earlier call may have added it, and a trigger may have dropped it or the table.
        const auto step = [&](LOCKMODE mode, bool needs_check, const char* action) {
            locks.change([&](LockTry& attempt) { attempt.request(table, mode); },
                         [&] {
                             const bool has_check =
                                 OidIsValid(get_relation_constraint_oid(table, kName, true));
                             if (exists(table) && has_check == needs_check)
                                 alter_table(table, action);
                         });
            commit();
        };
        expiry.end();
        step(AccessExclusiveLock, false,
             psprintf("ADD CONSTRAINT %s CHECK (%s(%s::pg_catalog.uuid) IS NOT NULL) NOT VALID",
                      kName, time, quote_identifier(expiry.uuid_column())));
        step(ShareUpdateExclusiveLock, true, psprintf("VALIDATE CONSTRAINT %s", kName));
    }
}

class Maintenance {
  public:
    Maintenance(const MaintenanceCall& call, Pace pace, Oid procedure)
        : call_(call),
          may_commit_(pace == Pace::kFewAtATime),
          procedure_(procedure),
          locks_(call.parent.table, longest_wait_millis(call.wanted)),
          creation_(call.parent, call.wanted, Creation::IfOccupied::kWarnAndSkip, pace),
          expiry_(call.parent, unix_millis(call.older_than.value_or(DT_NOBEGIN)), call.detach_only,
                  pace) {}

    void run() {
        check_against_table(locks_, call_);
        MemoryContext memory =
            AllocSetContextCreate(CurrentMemoryContext, "ulid round", ALLOCSET_DEFAULT_SIZES);
        MemoryContext caller = MemoryContextSwitchTo(memory);
        while (run_round() && may_commit_) MemoryContextReset(memory);
        mend_forced_partitions();
        if (call_.older_than)
            warn_of_overdue_rows(locks_, call_.parent, *call_.older_than, call_.wanted.step);
        MemoryContextSwitchTo(caller);
    }

  private:
    // New partitions are committed before any is removed. Without commits, both are done in one
    // change: a second could not queue for the parent, on which the first has left a lock.
    bool run_round() {
        const bool creates = creation_.find(locks_);
        const bool removes = !(creates && may_commit_) && expiry_.find(locks_) != NIL;
        if (removes) PreventCommandIfReadOnly("DROP TABLE");
        if (removes && may_commit_) prove_version_7(locks_, expiry_, procedure_);
        if (creates || removes) change(creates, removes);
        expiry_.end();
        return creates || removes;
    }

    void change(bool creates, bool removes) {
        const auto request_locks = [&](LockTry& attempt) {
            if (removes && attempt.waits_long()) {
                ereport(WARNING,
                        errmsg("leaving the expired partitions of \"%s\" to the next call",
                               display_name(call_.parent.table)),
                        errdetail("New ones are needed soon, and their locks take a long wait."));
                removes = false;
            }
            if (creates) creation_.request_locks(attempt);
            if (removes) expiry_.request_locks(attempt);
        };
        Stopwatch worked;
        List* removed = NIL;
        List* made = NIL;
        locks_.change(
            request_locks,
            [&] {
                worked = {};
                if (removes) removed = expiry_.remove();
                if (creates) made = creation_.create();
            },
            creates && creation_.is_urgent());
        if (may_commit_) {
            expiry_.end();
            commit();
            // The traffic gets as long as it was held up, before the next round holds it up again.
            sleep_on_latch(std::min<std::int64_t>(worked.millis(), 1000));
        }
        report("created", made);
        report(call_.detach_only ? "detached" : "dropped", removed);
    }

    // Version 1.3 made such partitions.
    void mend_forced_partitions() {
        const Oid parent = call_.parent.table;
        for (List* left = list_delete_oid(wrongly_forced(parent), parent); left != NIL;) {
            PreventCommandIfReadOnly("ALTER TABLE");
            const List* some = may_commit_ ? list_truncate(list_copy(left), kFewPartitions) : left;
            left = list_copy_tail(left, list_length(some));
            const auto request_locks = [&](LockTry& attempt) {
                for (const Oid table : each_oid(some)) attempt.request(table, AccessExclusiveLock);
            };
            locks_.change(request_locks, [&] { stop_forcing(some); });
            if (may_commit_) commit();
        }
    }

    static void report(const char* what, const List* names) {
        if (names == NIL) return;
        ereport(NOTICE,
                errmsg("%s %s %s", what, list_length(names) == 1 ? "partition" : "partitions",
                       joined(names)));
    }

    const MaintenanceCall call_;
    const bool may_commit_;
    const Oid procedure_;
    LockRetrier locks_;
    Creation creation_;
    Expiry expiry_;
};

}  // namespace

SQL_FUNCTION(id_maintain_partitions) {
    const MaintenanceCall call = checked_call(fcinfo);
    require_owner(call.parent.table);
    // This also makes a memory context current that outlives a commit.
    if (SPI_connect_ext(may_commit(fcinfo) ? SPI_OPT_NONATOMIC : 0) != SPI_OK_CONNECT) {
        elog(ERROR, "SPI_connect_ext failed");
    }
    Maintenance{call, may_commit(fcinfo) ? Pace::kFewAtATime : Pace::kAllAtOnce,
                fcinfo->flinfo->fn_oid}
        .run();
    SPI_finish();
    PG_RETURN_VOID();
}

}  // namespace ulid
