#include "pg/partitions/default_partition.hpp"

#include "pg/server/nodes.hpp"

namespace ulid {
namespace {

List* leaves_of_default(Parent parent) {
    return key_of(parent).name != nullptr ? leaves_of(get_default_partition_oid(parent.table))
                                          : NIL;
}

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

bool must_read_default(Parent parent) {
    for (const Oid leaf : each_oid(leaves_of_default(parent))) {
        if (pages_in(leaf) > 0 && !OidIsValid(index_on(key_of(parent), leaf))) return true;
    }
    return false;
}

Bitmapset* ranges_in_default(Parent parent, const List* ranges) {
    auto* spans = allocate<KeySpan>(list_length(ranges));
    std::size_t count = 0;
    for (const NewPartition* range : each<NewPartition>(ranges)) spans[count++] = range->keys;
    Bitmapset* found = nullptr;
    for (const Oid leaf : each_oid(leaves_of_default(parent)))
        found = bms_join(found, occupied_spans(key_of(parent), leaf, {spans, count}));
    return found;
}

void while_proven_empty(Parent parent, const List* ranges, Callback<void()> attach) {
    List* constraints = NIL;
    for (const Oid leaf : each_oid(ranges != NIL ? leaves_of_default(parent) : NIL)) {
        const auto add = [&](Relation table) {
            return add_unchecked(table, leaf, conditions_for(table, ranges));
        };
        constraints = lappend_oid(constraints, with_open(parent.table, add));
    }
    attach();
    for (const Oid constraint : each_oid(constraints)) {
        if (!constraint_row(constraint)) continue;
        const ObjectAddress address{ConstraintRelationId, constraint, 0};
        performDeletion(&address, DROP_RESTRICT, PERFORM_DELETION_INTERNAL);
        CommandCounterIncrement();
    }
}

}  // namespace ulid
