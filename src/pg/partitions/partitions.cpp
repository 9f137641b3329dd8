// The functions that make, remove and list expired partitions in one step each.
#include "pg/partitions/creation.hpp"
#include "pg/partitions/expiry.hpp"
#include "pg/server/lists.hpp"
#include "pg/server/result_rows.hpp"
#include "pg/snowflake/epoch.hpp"

namespace ulid {
namespace {

constexpr KeyRequest kIdKey{KeyRequest::Kind::kId, std::nullopt};

KeyRequest snowflake_key_arg(FunctionCallInfo fcinfo, int index) {
    return {KeyRequest::Kind::kSnowflake, epoch_arg(fcinfo, index)};
}

Datum return_names(FunctionCallInfo fcinfo, const List* names) {
    ResultRows rows{fcinfo};
    for (const char* name : each<char>(names)) rows.add(CStringGetTextDatum(name));
    PG_RETURN_VOID();
}

Datum create(FunctionCallInfo fcinfo, KeyRequest key) {
    const Oid parent = PG_GETARG_OID(0);
    require_owner(parent);
    const WantedPartitions wanted{*PG_GETARG_INTERVAL_P(1), PG_GETARG_TIMESTAMPTZ(2),
                                  PG_GETARG_TIMESTAMPTZ(3)};
    LockRetrier locks{parent};
    Creation creation{parent, key, wanted, Creation::IfOccupied::kFail};
    return return_names(fcinfo, creation.run(locks));
}

Datum drop(FunctionCallInfo fcinfo, KeyRequest key) {
    const Oid parent = PG_GETARG_OID(0);
    require_owner(parent);
    LockRetrier locks{parent};
    Expiry expiry{parent, key, PG_GETARG_TIMESTAMPTZ(1), PG_GETARG_BOOL(2)};
    expiry.find(locks);
    return return_names(fcinfo, expiry.finish(locks));
}

Datum list_expired(FunctionCallInfo fcinfo, KeyRequest key) {
    const Oid parent = PG_GETARG_OID(0);
    require_select(parent);
    LockRetrier locks{parent};
    Expiry expiry{parent, key, PG_GETARG_TIMESTAMPTZ(1), false};
    const List* expired = expiry.find(locks);
    expiry.end();
    ResultRows rows{fcinfo};
    for (const Oid partition : each_oid(expired)) rows.add(ObjectIdGetDatum(partition));
    PG_RETURN_VOID();
}

}  // namespace

SQL_FUNCTION(id_create_partitions) { return create(fcinfo, kIdKey); }
SQL_FUNCTION(id_drop_partitions) { return drop(fcinfo, kIdKey); }
SQL_FUNCTION(id_expired_partitions) { return list_expired(fcinfo, kIdKey); }

SQL_FUNCTION(snowflake_create_partitions) { return create(fcinfo, snowflake_key_arg(fcinfo, 4)); }
SQL_FUNCTION(snowflake_drop_partitions) { return drop(fcinfo, snowflake_key_arg(fcinfo, 3)); }
SQL_FUNCTION(snowflake_expired_partitions) {
    return list_expired(fcinfo, snowflake_key_arg(fcinfo, 2));
}

}  // namespace ulid
