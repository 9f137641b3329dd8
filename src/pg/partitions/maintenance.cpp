// id_maintain_partitions(): the nightly job, in as many transactions as it may have.
#include "pg/partitions/argument_checks.hpp"
#include "pg/partitions/creation.hpp"
#include "pg/partitions/expiry.hpp"
#include "pg/server/nodes.hpp"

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

// Proves that the table holds version 7 alone, so that it need not be read while the parent is
// locked. Adding the constraint locks the table for a moment. Validating it holds up nobody.
// Another caller may be doing the same, or may have dropped the table.
void prove_version_7(LockRetrier& locks, const VersionCheck& check) {
    locks.change([&] { locks.request(check.table, AccessExclusiveLock); },
                 [&] { add_version_check(check); });
    commit();
    locks.change([&] { locks.request(check.table, ShareUpdateExclusiveLock); },
                 [&] { validate_version_check(check); });
    commit();
}

void drop_after_commit(LockRetrier& locks, Expiry& expiry, Oid parent, Oid procedure) {
    // The scan comes first: on a table that has another version, the constraint would make the
    // application's updates of that row fail.
    expiry.find(locks);
    const List* unproven = expiry.tables_to_read_again();
    if (unproven != NIL) {
        expiry.end();
        PreventCommandIfReadOnly("ALTER TABLE");
        const char* column = nullptr;
        locks.read([&] {
            locks.lock_to_read(parent);
            column = with_open(parent, key_column_name);
        });
        const Oid time = find_entry_point(procedure, "uuidv7_time", {UUIDOID});
        for (const Oid table : each_oid(unproven)) prove_version_7(locks, {table, column, time});
        expiry.find(locks);
    }
    expiry.finish(locks);
}

// Two changes in turn would not do: the second could not queue for the parent, on which the first
// has left a lock.
void run_in_one_try(LockRetrier& locks, Creation& creation, Expiry& expiry) {
    const bool creates = creation.has_work(locks);
    const bool drops = expiry.find(locks) != NIL;
    const auto request_locks = [&] {
        if (creates) creation.request_locks(locks);
        if (drops) expiry.request_locks(locks);
    };
    if (drops) PreventCommandIfReadOnly("DROP TABLE");
    locks.change(request_locks, [&] {
        if (drops) expiry.remove();
        if (creates) creation.create();
    });
    expiry.end();
}

}  // namespace

SQL_FUNCTION(id_maintain_partitions) {
    const MaintenanceCall call = checked_call(fcinfo);
    require_owner(call.parent);
    // This also makes a memory context current that outlives a commit.
    if (SPI_connect_ext(may_commit(fcinfo) ? SPI_OPT_NONATOMIC : 0) != SPI_OK_CONNECT) {
        elog(ERROR, "SPI_connect_ext failed");
    }
    LockRetrier locks{call.parent};
    locks.read([&] {
        locks.lock_to_read(call.parent);
        with_open(call.parent, [&](Relation table) {
            check_against_table(call, table);
            return true;
        });
    });

    Creation creation{call.parent, call.key, call.wanted, Creation::IfOccupied::kWarnAndSkip};
    Expiry expiry{call.parent, call.key, call.older_than.value_or(DT_NOBEGIN), false};
    if (!call.older_than) {
        creation.run(locks);
    } else if (may_commit(fcinfo)) {
        creation.run(locks);
        commit();
        drop_after_commit(locks, expiry, call.parent, fcinfo->flinfo->fn_oid);
    } else {
        run_in_one_try(locks, creation, expiry);
    }
    SPI_finish();
    PG_RETURN_VOID();
}

}  // namespace ulid
