// The bounds come from the relation cache, which is current at any isolation level, where a query
// on the catalogs could miss a partition that another caller has just made.
#include "pg/partitions/ranges.hpp"

#include "pg/partitions/periods.hpp"
#include "pg/server/lists.hpp"
#include "pg/server/timestamps.hpp"

namespace ulid {
namespace {

constexpr int kMostNewPartitions = 10'000;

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
    if (bound.is_maxvalue) return nullptr;
    Oid output = InvalidOid;
    bool varies = false;
    getTypeOutputInfo(type, &output, &varies);
    return quote_literal_cstr(OidOutputFunctionCall(output, datum_of(bound.key)));
}

template <class Scale>
List* find_missing(Relation parent, const Scale& scale, const WantedPartitions& times) {
    using Range = KeyRange<typename Scale::Key>;
    const Periods periods{times.step, Scale::kTickMillis};
    const Range wanted{bound_at(scale, periods.start_of(checked_time(times.since, scale))),
                       bound_at(scale, periods.end_of(checked_time(times.through, scale)))};
    if (times.since > times.through) {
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

List* existing_partitions(Relation parent, KeyRequest key) {
    return with_scale(scale_of_key(parent, key), [&](auto scale) {
        const auto time_at = [&](const auto& bound) -> TimestampTz {
            if (bound.is_maxvalue) return DT_NOEND;
            if (!(scale.least() < bound.key)) return DT_NOBEGIN;
            return to_timestamptz(to_micros(scale.time(bound.key)));
        };
        const Partitions existing{parent, scale};
        List* found = NIL;
        for (std::size_t i = 0; i < existing.count; ++i) {
            found = lappend(
                found, boxed(ExistingPartition{existing.tables[i], time_at(existing.ranges[i].from),
                                               time_at(existing.ranges[i].to)}));
        }
        return found;
    });
}

List* missing_partitions(Relation parent, KeyRequest key, const WantedPartitions& wanted) {
    return with_scale(scale_of_key(parent, key),
                      [&](auto scale) { return find_missing(parent, scale, wanted); });
}

List* expired_partitions(Relation parent, KeyRequest key, UnixMillis cutoff) {
    return with_scale(scale_of_key(parent, key), [&](auto scale) {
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
