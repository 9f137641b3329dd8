// The bounds come from the relation cache, which is current at any isolation level, where a query
// on the catalogs could miss a partition that another caller has just made.
#include "pg/keys/ranges.hpp"

#include "pg/keys/periods.hpp"
#include "pg/server/timestamps.hpp"

namespace ulid {
namespace {

constexpr int kMostNewPartitions = 10'000;

template <class Key>
KeySpan span_of(const KeyRange<Key>& range) {
    if (range.to.is_maxvalue) return {datum_of(range.from.key), std::nullopt};
    return {datum_of(range.from.key), datum_of(range.to.key)};
}

// A table's partitions other than the default one, in key order.
template <class Scale>
struct Partitions {
    using Key = typename Scale::Key;

    KeyRange<Key>* ranges;
    Oid* tables;
    std::size_t count = 0;
    bool any_detaching;

    Partitions(Relation parent, const KeyColumn& column, const Scale& scale) {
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
            const Datum key = bounds.datums[i][0];
            const bool is_before_all_times = column.puts_v7_last && !column.has_time(key);
            return {is_before_all_times ? Scale::least() : key_in(scale, key), false};
        };
        // indexes[i] is the partition between bounds i - 1 and i, or -1 for a gap.
        for (int i = 1; i < bounds.ndatums; ++i) {
            if (bounds.indexes[i] < 0) continue;
            ranges[count] = {bound(i - 1), bound(i)};
            tables[count++] = description->oids[bounds.indexes[i]];
        }
    }

    ExistingPartition* describe(const Scale& scale, std::size_t index) const {
        const auto time_at = [&](const Bound<Key>& bound) -> TimestampTz {
            if (bound.is_maxvalue) return DT_NOEND;
            if (!(scale.least() < bound.key)) return DT_NOBEGIN;
            return to_timestamptz(to_micros(scale.time(bound.key)));
        };
        const KeyRange<Key>& range = ranges[index];
        return boxed(ExistingPartition{tables[index], time_at(range.from), time_at(range.to),
                                       span_of(range)});
    }

    // Such a partition takes no rows, but its range cannot be made again either.
    void refuse_if_detaching(Oid parent, std::size_t index) const {
        if (!any_detaching || !PartitionHasPendingDetach(tables[index])) return;
        ereport(ERROR, errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
                errmsg("partition \"%s\" is partly detached", display_name(tables[index])),
                errhint("If DETACH ... CONCURRENTLY was interrupted, complete it with ALTER TABLE "
                        "%s DETACH PARTITION %s FINALIZE.",
                        sql_name(parent), sql_name(tables[index])));
    }
};

// Calls use(scale, partitions).
template <class Use>
List* with_partitions(Parent parent, Use use) {
    const KeyColumn key = key_of(parent);
    return with_open(parent.table, [&](Relation table) {
        return with_scale(key, [&](auto scale) {
            return use(scale, Partitions{table, key, scale});
        });
    });
}

template <class Scale>
List* find_missing(Oid parent, const Scale& scale, const Partitions<Scale>& existing,
                   const WantedPartitions& times) {
    using Range = KeyRange<typename Scale::Key>;
    const Periods periods{times.step, Scale::kTickMillis};
    const Range wanted{bound_at(scale, periods.start_of(checked_time(times.since, scale))),
                       bound_at(scale, periods.end_of(checked_time(times.through, scale)))};
    if (times.since > times.through) {
        BAD_ARGUMENT(errmsg("\"since\" must not be later than \"through\""));
    }
    for (std::size_t i = 0; i < existing.count; ++i) {
        const Range& range = existing.ranges[i];
        if (range.from < wanted.to && wanted.from < range.to)
            existing.refuse_if_detaching(parent, i);
    }

    List* missing = NIL;
    const auto next_boundary = [&](UnixMillis time) { return periods.end_of(time); };
    const auto add = [&](const Range& range) {
        if (list_length(missing) == kMostNewPartitions) {
            BAD_ARGUMENT(
                errmsg("cannot create more than %d partitions in one call", kMostNewPartitions),
                errhint("Use a longer step or a shorter span of time."));
        }
        const UnixMillis start = scale.time(range.from.key);
        missing =
            lappend(missing, boxed(NewPartition{periods.label(start), span_of(range), start}));
    };
    for_each_missing(scale, wanted, existing.ranges, existing.count, next_boundary, add);
    return missing;
}

}  // namespace

List* existing_partitions(Parent parent, std::optional<UnixMillis> cutoff) {
    return with_partitions(parent, [&](auto scale, const auto& existing) {
        List* found = NIL;
        for (std::size_t i = 0; i < existing.count; ++i) {
            if (cutoff && !has_expired(scale, existing.ranges[i], *cutoff)) break;
            if (cutoff) existing.refuse_if_detaching(parent.table, i);
            found = lappend(found, existing.describe(scale, i));
        }
        return found;
    });
}

List* missing_partitions(Parent parent, const WantedPartitions& wanted) {
    return with_partitions(parent, [&](auto scale, const auto& existing) {
        return find_missing(parent.table, scale, existing, wanted);
    });
}

}  // namespace ulid
