// The bounds come from the relation cache, which is current at any isolation level, where a query
// on the catalogs could miss a partition that another caller has just made.
#include "pg/partitions/survey.hpp"

#include "pg/partitions/periods.hpp"
#include "pg/server/lists.hpp"
#include "pg/server/timestamps.hpp"
#include "pg/types/id_kind.hpp"

namespace ulid {
namespace {

constexpr int kMostNewPartitions = 10'000;

#define NAME_AND_COMMA(type, Type, unused) #type ", "
constexpr const char* kKeyTypes = ID_TYPES(NAME_AND_COMMA, ) "or uuid";

template <class Type>
typename Type::Value key_in(IdScale<Type> /*scale*/, Datum datum) {
    return id_from<Type>(datum);
}

std::int64_t key_in(SnowflakeScale /*scale*/, Datum datum) { return DatumGetInt64(datum); }

template <class Key>
Datum datum_of(const Key& key) {
    return to_datum(key);
}

Datum datum_of(std::int64_t key) { return Int64GetDatum(key); }

// The key's type, if the table is partitioned by range on one key, in that type's usual order.
Oid range_key_type(Relation table) {
    const PartitionKeyData* key = RelationGetPartitionKey(table);
    if (key == nullptr || key->strategy != PARTITION_STRATEGY_RANGE || key->partnatts != 1) {
        return InvalidOid;
    }
    const Oid type = getBaseType(key->parttypid[0]);
    const Oid usual = GetDefaultOpClass(type, BTREE_AM_OID);
    return OidIsValid(usual) && key->partopfamily[0] == get_opclass_family(usual) ? type
                                                                                  : InvalidOid;
}

// Calls use() with the scale of the table's key.
template <class Use>
List* with_scale(Relation table, SnowflakeEpoch epoch, Use use) {
    const Oid type = range_key_type(table);
    const AttrNumber column = OidIsValid(type) ? RelationGetPartitionKey(table)->partattrs[0] : 0;
    if (epoch) {
        const bool is_identity =
            column > 0 && TupleDescAttr(RelationGetDescr(table), column - 1)->attidentity != '\0';
        if (type == INT8OID && !is_identity) return use(SnowflakeScale{*epoch});
    } else if (type == UUIDOID && column > 0) {
        return use(IdScale<Uuidv7>{});
    } else if (const IdKind kind = kind_of(type); kind != IdKind::kNone) {
        return with_type(kind, [&](auto ours) { return use(IdScale<decltype(ours)>{}); });
    }
    BAD_ARGUMENT(errmsg("\"%s\" is not partitioned by range on an id", display_name(table->rd_id)),
                 errdetail("The partition key must be one column of type %s.",
                           epoch ? "bigint that is no identity" : kKeyTypes),
                 !epoch && type == INT8OID
                     ? errhint("For Snowflake ids, use the functions that start with snowflake_.")
                     : 0);
}

// A table's partitions other than the default one, in key order.
template <class Scale>
struct Partitions {
    using Key = typename Scale::Key;

    KeyRange<Key>* ranges;
    Oid* tables;
    std::size_t count = 0;
    bool any_detaching;

    Partitions(Relation parent, const Scale& scale) {
        const PartitionDescData* description = RelationGetPartitionDesc(parent, false);
        ranges = allocate<KeyRange<Key>>(description->nparts);
        tables = allocate<Oid>(description->nparts);
        any_detaching = description->detached_exist;
        if (description->nparts == 0) return;
        const PartitionBoundInfoData& bounds = *description->boundinfo;
        const auto bound = [&](int i) -> Bound<Key> {
            const PartitionRangeDatumKind kind = bounds.kind[i][0];
            if (kind != PARTITION_RANGE_DATUM_VALUE) {
                return {Scale::least(), kind == PARTITION_RANGE_DATUM_MAXVALUE};
            }
            return {key_in(scale, bounds.datums[i][0]), false};
        };
        // indexes[i] is the partition between bounds i - 1 and i, or -1 for a gap.
        for (int i = 1; i < bounds.ndatums; ++i) {
            if (bounds.indexes[i] < 0) continue;
            ranges[count] = {bound(i - 1), bound(i)};
            tables[count++] = description->oids[bounds.indexes[i]];
        }
    }

    // Such a partition takes no rows, but its range cannot be made again either.
    void refuse_if_detaching(Relation parent, std::size_t index) const {
        if (!any_detaching || !PartitionHasPendingDetach(tables[index])) return;
        const char* name = display_name(tables[index]);
        ereport(ERROR, errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
                errmsg("partition \"%s\" is partly detached", name),
                errhint("If DETACH ... CONCURRENTLY was interrupted, complete it with ALTER TABLE "
                        "%s DETACH PARTITION %s FINALIZE.",
                        display_name(parent->rd_id), name));
    }
};

template <class Key>
const char* to_sql(const Bound<Key>& bound, Oid type) {
    if (bound.is_maxvalue) return "MAXVALUE";
    Oid output = InvalidOid;
    bool varies = false;
    getTypeOutputInfo(type, &output, &varies);
    return quote_literal_cstr(OidOutputFunctionCall(output, datum_of(bound.key)));
}

template <class Scale>
List* find_missing(Relation parent, const Scale& scale, FunctionCallInfo fcinfo) {
    using Range = KeyRange<typename Scale::Key>;
    const Periods periods{*PG_GETARG_INTERVAL_P(1), Scale::kTickMillis};
    const Range wanted{bound_at(scale, periods.start_of(time_arg(fcinfo, 2, scale))),
                       bound_at(scale, periods.end_of(time_arg(fcinfo, 3, scale)))};
    if (PG_GETARG_TIMESTAMPTZ(2) > PG_GETARG_TIMESTAMPTZ(3)) {
        BAD_ARGUMENT(errmsg("\"since\" must not be later than \"through\""));
    }
    const Partitions existing{parent, scale};
    for (std::size_t i = 0; i < existing.count; ++i) {
        const Range& range = existing.ranges[i];
        if (range.from < wanted.to && wanted.from < range.to)
            existing.refuse_if_detaching(parent, i);
    }

    List* missing = NIL;
    const Oid type = RelationGetPartitionKey(parent)->parttypid[0];
    const auto next_boundary = [&](UnixMillis time) { return periods.end_of(time); };
    const auto add = [&](const Range& range) {
        if (list_length(missing) == kMostNewPartitions) {
            BAD_ARGUMENT(
                errmsg("cannot create more than %d partitions in one call", kMostNewPartitions),
                errhint("Use a longer step or a shorter span of time."));
        }
        const UnixMillis start = scale.time(range.from.key);
        missing =
            lappend(missing, boxed(NewPartition{periods.label(start), to_sql(range.from, type),
                                                to_sql(range.to, type), start}));
    };
    for_each_missing(scale, wanted, existing.ranges, existing.count, next_boundary, add);
    return missing;
}

}  // namespace

List* missing_partitions(Relation parent, SnowflakeEpoch epoch, FunctionCallInfo fcinfo) {
    return with_scale(parent, epoch,
                      [&](auto scale) { return find_missing(parent, scale, fcinfo); });
}

List* expired_partitions(Relation parent, SnowflakeEpoch epoch, UnixMillis cutoff) {
    return with_scale(parent, epoch, [&](auto scale) {
        const Partitions existing{parent, scale};
        List* expired = NIL;
        for (std::size_t i = 0; i < existing.count; ++i) {
            if (!has_expired(scale, existing.ranges[i], cutoff)) break;
            existing.refuse_if_detaching(parent, i);
            expired = lappend_oid(expired, existing.tables[i]);
        }
        return expired;
    });
}

}  // namespace ulid
