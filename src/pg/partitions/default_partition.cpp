#include "pg/partitions/default_partition.hpp"

#include "pg/server/nodes.hpp"

namespace ulid {
namespace {

List* as_bound(const PartitionKeyData& key, std::optional<Datum> value) {
    auto* bound = makeNode(PartitionRangeDatum);
    bound->kind = value ? PARTITION_RANGE_DATUM_VALUE : PARTITION_RANGE_DATUM_MAXVALUE;
    bound->location = -1;
    if (value) {
        bound->value = as_node(makeConst(key.parttypid[0], key.parttypmod[0], InvalidOid,
                                         key.parttyplen[0], *value, false, key.parttypbyval[0]));
    }
    return list_of(bound);
}

// What ATExecAttachPartition() will want to be proven for each of the ranges.
List* conditions_for(Relation parent, const List* ranges) {
    List* conditions = NIL;
    for (const NewPartition* range : each<NewPartition>(ranges)) {
        auto* bounds = makeNode(PartitionBoundSpec);
        bounds->strategy = PARTITION_STRATEGY_RANGE;
        bounds->lowerdatums = as_bound(*RelationGetPartitionKey(parent), range->keys.from);
        bounds->upperdatums = as_bound(*RelationGetPartitionKey(parent), range->keys.to);
        conditions = list_concat(
            conditions, get_proposed_default_constraint(get_qual_from_partbound(parent, bounds)));
    }
    return conditions;
}

// AddRelationNewConstraints() only stores it. The validation is ALTER TABLE's part.
Oid add_unchecked(Relation parent, Oid leaf, List* conditions) {
    const Oid constraint = with_open(leaf, [&](Relation table) {
        Expr* all = make_ands_explicit(map_partition_varattnos(conditions, 1, table, parent));
        const List* added = AddRelationNewConstraints(table, NIL, list_of(make_check(as_node(all))),
                                                      false, true, true, nullptr);
        return item_at<CookedConstraint>(added, 0)->conoid;
    });
    CommandCounterIncrement();
    return constraint;
}

}  // namespace

DefaultPartition::DefaultPartition(Relation parent, KeyRequest key)
    : parent_(parent->rd_id),
      key_(key),
      leaves_(key_column_name(parent) != nullptr ? leaves_of(get_default_partition_oid(parent_))
                                                 : NIL),
      probe_(parent, key_column_name(parent)),
      ages_(parent, key) {}

bool DefaultPartition::must_read() const {
    for (const Oid leaf : each_oid(leaves_)) {
        if (probe_.must_read(leaf)) return true;
    }
    return false;
}

DefaultPartition::Rows DefaultPartition::look(const List* ranges,
                                              std::optional<UnixMillis> cutoff) const {
    if (cutoff && ranges != NIL) {
        cutoff->count = std::min(cutoff->count, item_at<NewPartition>(ranges, 0)->start.count);
    }
    const auto expired = with_open(parent_, [&](Relation parent) {
        return cutoff ? keys_before(parent, key_, *cutoff) : std::nullopt;
    });
    const int first_range = expired ? 1 : 0;
    auto* spans = allocate<KeySpan>(first_range + list_length(ranges));
    std::size_t count = 0;
    if (expired) spans[count++] = *expired;
    for (const NewPartition* range : each<NewPartition>(ranges)) spans[count++] = range->keys;

    const auto counts = [&](int span, TupleTableSlot* row) {
        return span >= first_range || ages_.is_known(probe_.key_of(row));
    };
    Rows rows{nullptr, false};
    for (const Oid leaf : each_oid(count > 0 ? leaves_ : NIL)) {
        const Bitmapset* found = probe_.occupied(leaf, {spans, count}, counts);
        for (int span = -1; (span = bms_next_member(found, span)) >= 0;) {
            if (span < first_range) {
                rows.are_any_expired = true;
            } else {
                rows.in_ranges = bms_add_member(rows.in_ranges, span - first_range);
            }
        }
    }
    return rows;
}

void DefaultPartition::while_proven_empty(const List* ranges, Callback<void()> attach) const {
    List* constraints = NIL;
    for (const Oid leaf : each_oid(ranges != NIL ? leaves_ : NIL)) {
        constraints =
            lappend_oid(constraints, with_open(parent_, [&](Relation parent) {
                            return add_unchecked(parent, leaf, conditions_for(parent, ranges));
                        }));
    }
    attach();
    for (const Oid constraint : each_oid(constraints)) {
        if (!SearchSysCacheExists1(CONSTROID, ObjectIdGetDatum(constraint))) continue;
        const ObjectAddress address{ConstraintRelationId, constraint, 0};
        performDeletion(&address, DROP_RESTRICT, PERFORM_DELETION_INTERNAL);
        CommandCounterIncrement();
    }
}

}  // namespace ulid
