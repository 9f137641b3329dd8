// id_horizon(). An INSERT locks its table before it draws an id. So once the transactions that hold
// that lock now have ended, no row can still appear below an id that was drawn before now.
#include "pg/horizon/next_id.hpp"
#include "pg/horizon/target_relations.hpp"
#include "pg/server/locks.hpp"
#include "pg/server/sql_function.hpp"

namespace ulid {
namespace {

void check_transaction() {
    if (RecoveryInProgress()) {
        ereport(
            ERROR, errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
            errmsg("id_horizon cannot run on a standby"),
            errdetail("A standby does not see the primary's writers."),
            errhint("Call it on the primary, and store its result in a table for the standby."));
    }
    if (IsolationUsesXactSnapshot()) {
        ereport(ERROR, errcode(ERRCODE_INVALID_TRANSACTION_STATE),
                errmsg("id_horizon needs the isolation level READ COMMITTED"),
                errdetail("This transaction would not see the rows that it waits for."),
                errhint("Call it before the transaction begins, or use READ COMMITTED."));
    }
}

// The locks of those who are writing to one of the tables. WaitForLockers() would also wait for
// VACUUM and ANALYZE.
List* writers_of(const List* tables) {
    List* writers = NIL;
    for (LockInstanceData& lock : all_locks()) {
        if (holds(lock, RowExclusiveLock) && list_member_oid(tables, locked_table(lock))) {
            writers = lappend(writers, &lock);
        }
    }
    return writers;
}

// CommitTransaction() makes the rows visible and clears the virtual transaction id. Only then does
// it send its invalidations, and last of all it releases its locks. So a writer that has a lock but
// no id may have attached a partition of which our cached plans have not yet been told.
bool is_any_ending(const List* writers, const List* tables) {
    for (const LockInstanceData* lock : each<LockInstanceData>(writers_of(tables))) {
        if (VirtualTransactionIdIsValid(transaction_of(*lock))) continue;
        for (const LockInstanceData* writer : each<LockInstanceData>(writers)) {
            if (writer->pid == lock->pid) return true;
        }
    }
    return false;
}

void wait_for_writers(const List* tables) {
    const List* writers = writers_of(tables);
    for (const LockInstanceData* writer : each<LockInstanceData>(writers)) {
        if (writer->pid != MyProcPid) continue;
        ereport(ERROR, errcode(ERRCODE_INVALID_TRANSACTION_STATE),
                errmsg("id_horizon cannot run in a transaction that has written to \"%s\"",
                       display_name(locked_table(*writer))),
                errdetail("Two such transactions would wait for each other."),
                errhint("Call it before the transaction writes."));
    }
    // This is a real lock wait, so lock_timeout and the deadlock check apply. The server follows a
    // transaction that has been prepared meanwhile, in XactLockForVirtualXact().
    for (const LockInstanceData* writer : each<LockInstanceData>(writers)) {
        const VirtualTransactionId transaction = transaction_of(*writer);
        if (VirtualTransactionIdIsValid(transaction)) VirtualXactLock(transaction, true);
    }
    poll_until([&] {
        if (writers == NIL || !is_any_ending(writers, tables)) return true;
        sleep_on_latch(1);
        return false;
    });
    // The server does this when it takes a new lock. The caller may have its locks already.
    AcceptInvalidationMessages();
}

}  // namespace

SQL_FUNCTION(id_horizon) {
    if (PG_ARGISNULL(0) || PG_ARGISNULL(1)) {
        ereport(
            ERROR, errcode(ERRCODE_NULL_VALUE_NOT_ALLOWED),
            errmsg("the arguments of id_horizon must not be null"),
            errhint("Pass the table, and a new id from its key's generator, such as gen_ulid()."));
    }
    const Oid source = PG_GETARG_OID(0);
    require_privilege(source, ACL_SELECT);
    check_transaction();
    wait_past(PG_GETARG_DATUM(1), get_fn_expr_argtype(fcinfo->flinfo, 1), source);
    wait_for_writers(target_relations_of(source));

    // ExecuteCallStmt() expects the INOUT arguments as a record, even if there is only one.
    TupleDesc columns = nullptr;
    if (get_call_result_type(fcinfo, nullptr, &columns) != TYPEFUNC_COMPOSITE) {
        elog(ERROR, "the procedure's declaration does not match the ulid library");
    }
    Datum next_id = PG_GETARG_DATUM(1);
    bool null = false;
    return HeapTupleGetDatum(heap_form_tuple(BlessTupleDesc(columns), &next_id, &null));
}

}  // namespace ulid
