// id_lock_briefly(): LOCK, through the lock retrier.
#include "pg/locks/lock_retrier.hpp"
#include "pg/server/nodes.hpp"
#include "pg/server/sql_function.hpp"
#include "pg/statements/statements.hpp"

namespace ulid {

// The rights are those of LockTableAclCheck(). LOCK itself then follows views to their tables.
SQL_FUNCTION(id_lock_briefly) {
    if (PG_ARGISNULL(0) || array_contains_nulls(PG_GETARG_ARRAYTYPE_P(0)))
        ereport(ERROR, errcode(ERRCODE_NULL_VALUE_NOT_ALLOWED), errmsg("a table must not be null"));
    const CallContext* call = NODE_AS(CallContext, fcinfo->context);
    RequireTransactionBlock(call != nullptr && !call->atomic && !SPI_inside_nonatomic_context(),
                            "id_lock_briefly");
    const Span<Datum> tables = elements_of(PG_GETARG_DATUM(0));
    if (tables.count == 0) PG_RETURN_VOID();
    for (const Datum table : tables)
        require_privilege(DatumGetObjectId(table),
                          ACL_UPDATE | ACL_DELETE | ACL_TRUNCATE | ACL_MAINTAIN);
    const auto request_locks = [&](LockTry& attempt) {
        for (const Datum table : tables)
            attempt.request_tree(DatumGetObjectId(table), AccessExclusiveLock);
    };
    LockRetrier{DatumGetObjectId(tables.items[0])}.change(request_locks, [&] {
        for (const Datum table : tables)
            run(psprintf("LOCK %s", qualified_name(DatumGetObjectId(table))));
    });
    PG_RETURN_VOID();
}

}  // namespace ulid
