#include "pg/server/postgres_api.hpp"

#include "core/generators/snowflake.hpp"
#include "pg/snowflake/lease.hpp"

namespace ulid {
namespace {

struct Sequences {
    Oid until;
    Oid holder;
};

Oid find_sequence(const char* name) {
    const Oid sequence = get_relname_relid(name, get_namespace_oid("ulid_private", false));
    if (!OidIsValid(sequence)) {
        ereport(ERROR, errcode(ERRCODE_UNDEFINED_TABLE),
                errmsg("sequence \"ulid_private.%s\" does not exist", name));
    }
    return sequence;
}

// A sequence that was never set gives null, which DirectFunctionCall1() would take for an error.
std::int64_t get(Oid sequence) {
    LOCAL_FCINFO(call, 1);
    InitFunctionCallInfoData(*call, nullptr, 1, InvalidOid, nullptr, nullptr);
    call->args[0] = {ObjectIdGetDatum(sequence), false};
    const Datum value = pg_sequence_last_value(call);
    return call->isnull ? 0 : DatumGetInt64(value);
}

// setval() writes WAL but leaves the flush to the commit, and this transaction may never commit.
void set_durably(Oid sequence, std::int64_t value) {
    DirectFunctionCall2(setval_oid, ObjectIdGetDatum(sequence), Int64GetDatum(value));
    XLogFlush(XactLastRecEnd);
}

// Runs the action with the right to use the sequences, which callers lack, and alone, so that it
// never sees a value that is not yet on disk. The lock is of a kind that SQL cannot take, and its
// wait can be cancelled. After an error, the abort restores the user and releases the lock.
template <class Action>
void with_sequences(Action action) {
    const Sequences sequences{find_sequence("snowflake_lease"), find_sequence("snowflake_holder")};
    Oid user = InvalidOid;
    int security = 0;
    LockDatabaseObject(RelationRelationId, sequences.until, 0, ExclusiveLock);
    GetUserIdAndSecContext(&user, &security);
    SetUserIdAndSecContext(BOOTSTRAP_SUPERUSERID, security | SECURITY_LOCAL_USERID_CHANGE);
    action(sequences);
    SetUserIdAndSecContext(user, security);
    UnlockDatabaseObject(RelationRelationId, sequences.until, 0, ExclusiveLock);
}

}  // namespace

Lease read_lease() {
    Lease lease{};
    with_sequences([&](Sequences sequences) {
        lease = {{get(sequences.until)}, get(sequences.holder)};
    });
    return lease;
}

UnixMillis extend_lease(std::int64_t run, UnixMillis time) {
    UnixMillis until{};
    with_sequences([&](Sequences sequences) {
        until = {get(sequences.until)};
        if (until.count < time.count) {
            until = {time.count + snowflake::kLeaseMillis};
            set_durably(sequences.until, until.count);
        }
        if (get(sequences.holder) != run) set_durably(sequences.holder, run);
    });
    return until;
}

void cut_lease(UnixMillis time) {
    with_sequences([&](Sequences sequences) {
        if (get(sequences.until) > time.count) set_durably(sequences.until, time.count);
    });
}

}  // namespace ulid
