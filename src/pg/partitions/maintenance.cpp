// id_maintain_partitions(): the nightly job, in as many transactions as it may have.
#include "pg/partitions/creation.hpp"
#include "pg/partitions/expiry.hpp"
#include "pg/partitions/slips.hpp"
#include "pg/server/nodes.hpp"

namespace ulid {
namespace {

// Not in a transaction block, in a function, or in a block of PL/pgSQL that catches errors.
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
void prove_version_7(Yielder& yielder, const VersionCheck& check) {
    yielder.change([&] { yielder.need(check.table, AccessExclusiveLock); },
                   [&] { add_version_check(check); });
    commit();
    yielder.change([&] { yielder.need(check.table, ShareUpdateExclusiveLock); },
                   [&] { validate_version_check(check); });
    commit();
}

void drop_after_commit(Yielder& yielder, Expiry& expiry, Oid parent, Oid procedure) {
    // The look comes first: on a table that has another version, the constraint would make the
    // application's updates of that row fail.
    expiry.look(yielder);
    const List* unproven = expiry.tables_to_read_again();
    if (unproven != NIL) {
        expiry.end();
        PreventCommandIfReadOnly("ALTER TABLE");
        const char* column = nullptr;
        yielder.look([&] {
            yielder.lock_to_read(parent);
            column = with_open(parent, key_column_name);
        });
        const Oid time = find_entry_point(procedure, "uuidv7_time", {UUIDOID});
        for (const Oid table : each_oid(unproven)) prove_version_7(yielder, {table, column, time});
        expiry.look(yielder);
    }
    expiry.finish(yielder);
}

// Two changes in turn would not do: the second could not queue for the parent, on which the first
// has left a lock.
void run_in_one_try(Yielder& yielder, Creation& creation, Expiry& expiry) {
    const bool creates = creation.has_work(yielder);
    const bool drops = expiry.look(yielder) != NIL;
    const auto name_locks = [&] {
        if (creates) creation.name_locks(yielder);
        if (drops) expiry.name_locks(yielder);
    };
    if (drops) PreventCommandIfReadOnly("DROP TABLE");
    yielder.change(name_locks, [&] {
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
    Yielder yielder{call.parent};
    yielder.look([&] {
        yielder.lock_to_read(call.parent);
        with_open(call.parent, [&](Relation table) {
            check_against_table(call, table);
            return true;
        });
    });

    Creation creation{call.parent, call.key, call.wanted, Creation::IfOccupied::kWarnAndSkip};
    Expiry expiry{call.parent, call.key, call.older_than.value_or(DT_NOBEGIN), false};
    if (!call.older_than) {
        creation.run(yielder);
    } else if (may_commit(fcinfo)) {
        creation.run(yielder);
        commit();
        drop_after_commit(yielder, expiry, call.parent, fcinfo->flinfo->fn_oid);
    } else {
        run_in_one_try(yielder, creation, expiry);
    }
    SPI_finish();
    PG_RETURN_VOID();
}

}  // namespace ulid
