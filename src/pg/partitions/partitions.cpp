// The functions that make, remove and list expired partitions in one step each.
#include "pg/partitions/argument_checks.hpp"
#include "pg/partitions/creation.hpp"
#include "pg/partitions/expiry.hpp"
#include "pg/server/result_rows.hpp"
#include "pg/server/timestamps.hpp"

namespace ulid {
namespace {

constexpr KeyRequest kIdKey{KeyRequest::Kind::kId, std::nullopt};

KeyRequest snowflake_key_arg(FunctionCallInfo fcinfo) {
    return key_arg(KeyRequest::Kind::kSnowflake, fcinfo, PG_NARGS() - 1);
}

Datum return_names(FunctionCallInfo fcinfo, const List* names) {
    ResultRows rows{fcinfo};
    for (const char* name : each<char>(names)) rows.add(CStringGetTextDatum(name));
    PG_RETURN_VOID();
}

// Only epoch_ms, which is the last, may be null.
bool lacks_argument(FunctionCallInfo fcinfo) {
    return std::any_of(fcinfo->args, fcinfo->args + PG_NARGS() - 1,
                       [](const NullableDatum& given) { return given.isnull; });
}

Datum create(FunctionCallInfo fcinfo, KeyRequest key) {
    const Oid parent = PG_GETARG_OID(0);
    require_owner(parent);
    const WantedPartitions wanted{*PG_GETARG_INTERVAL_P(1), PG_GETARG_TIMESTAMPTZ(2),
                                  PG_GETARG_TIMESTAMPTZ(3)};
    LockRetrier locks{parent};
    Creation creation{{parent, key}, wanted, Creation::IfOccupied::kFail, Pace::kAllAtOnce};
    List* names = NIL;
    if (creation.find(locks)) {
        locks.change([&](LockTry& attempt) { creation.request_locks(attempt); },
                     [&] { names = creation.create(); });
    }
    return return_names(fcinfo, names);
}

Datum drop(FunctionCallInfo fcinfo, KeyRequest key) {
    if (lacks_argument(fcinfo)) return return_names(fcinfo, NIL);
    const Oid parent = PG_GETARG_OID(0);
    require_owner(parent);
    LockRetrier locks{parent};
    check_epoch(locks, {parent, key});
    Expiry expiry{
        {parent, key}, unix_millis(PG_GETARG_TIMESTAMPTZ(1)), PG_GETARG_BOOL(2), Pace::kAllAtOnce};
    List* names = NIL;
    if (expiry.find(locks) != NIL) {
        PreventCommandIfReadOnly("DROP TABLE");
        locks.change([&](LockTry& attempt) { expiry.request_locks(attempt); },
                     [&] { names = expiry.remove(); });
    }
    expiry.end();
    return return_names(fcinfo, names);
}

Datum list_expired(FunctionCallInfo fcinfo, KeyRequest key) {
    ResultRows rows{fcinfo};
    if (lacks_argument(fcinfo)) PG_RETURN_VOID();
    const Oid parent = PG_GETARG_OID(0);
    require_privilege(parent, ACL_SELECT);
    LockRetrier locks{parent};
    check_epoch(locks, {parent, key});
    Expiry expiry{{parent, key}, unix_millis(PG_GETARG_TIMESTAMPTZ(1)), false, Pace::kAllAtOnce};
    for (const Oid partition : each_oid(expiry.find(locks))) rows.add(ObjectIdGetDatum(partition));
    expiry.end();
    PG_RETURN_VOID();
}

}  // namespace

SQL_FUNCTION(id_create_partitions) { return create(fcinfo, kIdKey); }
SQL_FUNCTION(id_drop_partitions) { return drop(fcinfo, kIdKey); }
SQL_FUNCTION(id_expired_partitions) { return list_expired(fcinfo, kIdKey); }

SQL_FUNCTION(snowflake_create_partitions) { return create(fcinfo, snowflake_key_arg(fcinfo)); }
SQL_FUNCTION(snowflake_drop_partitions) { return drop(fcinfo, snowflake_key_arg(fcinfo)); }
SQL_FUNCTION(snowflake_expired_partitions) {
    return list_expired(fcinfo, snowflake_key_arg(fcinfo));
}

}  // namespace ulid
