#include "pg/keys/key_column.hpp"

#include "pg/server/as_owner.hpp"
#include "pg/server/timestamps.hpp"
#include "pg/snowflake/column_default.hpp"
#include "pg/snowflake/epoch.hpp"
#include "pg/types/v7_last.hpp"

namespace ulid {
namespace {

#define NAME_AND_COMMA(type, Type, unused) #type ", "
constexpr const char* kIdTypes = ID_TYPES(NAME_AND_COMMA, ) "or uuid";

// The key's type, if the table is partitioned by range on one key, in that type's usual order or by
// uuid_v7_last_ops.
Oid range_key_type(const PartitionKeyData* key) {
    if (key == nullptr || key->strategy != PARTITION_STRATEGY_RANGE || key->partnatts != 1) {
        return InvalidOid;
    }
    const Oid type = getBaseType(key->parttypid[0]);
    if (is_v7_last(key->partopfamily[0])) return type;
    const Oid usual = GetDefaultOpClass(type, BTREE_AM_OID);
    return OidIsValid(usual) && key->partopfamily[0] == get_opclass_family(usual) ? type
                                                                                  : InvalidOid;
}

// The epoch is the one that the key's default names, or else its domain's. A sequence is refused:
// all of its numbers would be taken for the first moments of the epoch, and so for expired.
KeyColumn snowflake_key(Relation parent, const char* name, std::optional<UnixMillis> given) {
    const AttrNumber column = RelationGetPartitionKey(parent)->partattrs[0];
    const NumberSource source = column > 0 ? source_of_numbers(parent, column) : NumberSource{};
    if (source.is_sequence) {
        BAD_ARGUMENT(
            errmsg("the key of \"%s\" is not a Snowflake id", display_name(parent->rd_id)),
            errdetail("Column \"%s\" takes its values from a sequence, and they hold no time.",
                      name),
            errhint("Check the table's name."));
    }
    const auto named = source.epoch;
    if (named && given && named->count != given->count) {
        BAD_ARGUMENT(errmsg("epoch_ms is %lld, but the key of \"%s\" has the epoch %lld",
                            static_cast<long long>(given->count), display_name(parent->rd_id),
                            static_cast<long long>(named->count)),
                     errdetail("With another epoch, new rows could be taken for old ones."),
                     errhint("Pass epoch_ms => %lld.", static_cast<long long>(named->count)));
    }
    if (named) return {name, INT8OID, false, IdKind::kNone, *named, false};
    // No epoch lies in the early 1970s, but every recent one does if it is given in seconds.
    constexpr std::int64_t kLeastEpoch = 100'000'000'000;
    if (given && given->count > 0 && given->count < kLeastEpoch) {
        BAD_ARGUMENT(errmsg("epoch_ms must be in milliseconds"),
                     errdetail("With an epoch of %s, new rows would be taken for old ones.",
                               to_cstring(*given)),
                     errhint("If it is in seconds, pass epoch_ms => %lld000.",
                             static_cast<long long>(given->count)));
    }
    if (given) return {name, INT8OID, false, IdKind::kNone, *given, true};
    BAD_ARGUMENT(
        errmsg("the epoch of the key of \"%s\" is not known", display_name(parent->rd_id)),
        errdetail("The key is a bigint whose default is not gen_snowflake() with a constant."),
        errhint("If it holds Snowflake ids, pass their epoch as epoch_ms."));
}

KeyColumn read_key(Relation parent, KeyRequest request) {
    using Kind = KeyRequest::Kind;
    // The first look at a key that is an expression simplifies it.
    const PartitionKeyData* key = nullptr;
    as_owner(parent->rd_id, [&] { key = RelationGetPartitionKey(parent); });
    const Oid type = range_key_type(key);
    const char* name =
        OidIsValid(type) ? get_attname(parent->rd_id, key->partattrs[0], true) : nullptr;
    if (type == INT8OID && request.kind != Kind::kId)
        return snowflake_key(parent, name, request.epoch);
    // A uuid's versions are checked in the column, so an expression will not do.
    const IdKind kind = type == UUIDOID && name != nullptr ? IdKind::kUuidv7 : kind_of(type);
    if (kind != IdKind::kNone && request.kind != Kind::kSnowflake && !request.epoch)
        return {name, type, is_v7_last(key->partopfamily[0]), kind, {}, false};
    if (kind != IdKind::kNone && request.kind == Kind::kAny) {
        BAD_ARGUMENT(errmsg("the key of \"%s\" has no epoch", display_name(parent->rd_id)),
                     errdetail("Only a Snowflake id, of type bigint, has one."),
                     errhint("Check the table's name, or leave out epoch_ms."));
    }
    BAD_ARGUMENT(errmsg("\"%s\" is not partitioned by range on an id", display_name(parent->rd_id)),
                 errdetail("The partition key must be one column of type %s%s.",
                           request.kind == Kind::kAny ? "bigint, " : "",
                           request.kind == Kind::kSnowflake ? "bigint" : kIdTypes),
                 type == INT8OID ? errhint("For Snowflake ids, use id_maintain_partitions, or the "
                                           "functions that start with snowflake_.")
                 : parent->rd_rel->relispartition
                     ? errhint("It is a partition. Name its parent, \"%s\".",
                               display_name(get_partition_parent(parent->rd_id, true)))
                     : 0);
}

}  // namespace

KeyRequest key_arg(KeyRequest::Kind kind, FunctionCallInfo fcinfo, int index) {
    if (PG_ARGISNULL(index)) return {kind, std::nullopt};
    return {kind, epoch_arg(fcinfo, index)};
}

bool KeyColumn::has_time(Datum key) const {
    if (type == UUIDOID) return uuid_version(id_from<Ulid>(key)) == 7;
    return type != INT8OID || DatumGetInt64(key) >= snowflake::kLeastWithTime;
}

KeyColumn key_of(Parent parent) {
    return with_open(parent.table, [&](Relation table) { return read_key(table, parent.request); });
}

}  // namespace ulid
