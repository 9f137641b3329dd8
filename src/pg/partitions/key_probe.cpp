#include "pg/partitions/key_probe.hpp"

#include "pg/server/catalogs.hpp"
#include "pg/server/nodes.hpp"

namespace ulid {

bool any_row(Oid table, Snapshot snapshot, RowTest test) {
    return with_open(table, [&](Relation relation) {
        TupleTableSlot* row = table_slot_create(relation, nullptr);
        TableScanDesc scan = table_beginscan(relation, snapshot, 0, nullptr, 0);
        bool found = false;
        while (!found && table_scan_getnextslot(scan, ForwardScanDirection, row)) {
            CHECK_FOR_INTERRUPTS();
            found = test(row);
        }
        table_endscan(scan);
        ExecDropSingleTupleTableSlot(row);
        return found;
    });
}

bool has_rows(Oid table) {
    Snapshot latest = RegisterSnapshot(GetLatestSnapshot());
    const bool found = any_row(table, latest, [](TupleTableSlot*) { return true; });
    UnregisterSnapshot(latest);
    return found;
}

List* leaves_of(Oid table) {
    List* leaves = NIL;
    for (const Oid member : each_oid(OidIsValid(table) ? tree_of(table) : NIL)) {
        if (get_rel_relkind(member) == RELKIND_RELATION) leaves = lappend_oid(leaves, member);
    }
    return leaves;
}

KeyProbe::KeyProbe(Relation parent, const char* column)
    : column_(column),
      type_(RelationGetPartitionKey(parent)->partopcintype[0]),
      family_(btree_family(type_)),
      compare_(boxed(FmgrInfo{})) {
    fmgr_info(RelationGetPartitionKey(parent)->partsupfunc[0].fn_oid, compare_);
}

// systable_beginscan_ordered() needs a heap. Unlike index_beginscan(), it is the same in every
// version.
Oid KeyProbe::index_of(Relation leaf) const {
    if (leaf->rd_rel->relam != HEAP_TABLE_AM_OID) return InvalidOid;
    const AttrNumber column = get_attnum(leaf->rd_id, column_);
    for (const Oid candidate : each_oid(RelationGetIndexList(leaf))) {
        Relation index = index_open(candidate, AccessShareLock);
        const bool fits = index->rd_index->indisvalid && index->rd_opfamily[0] == family_ &&
                          index->rd_opcintype[0] == type_ &&
                          index->rd_index->indkey.values[0] == column &&
                          RelationGetIndexPredicate(index) == NIL;
        index_close(index, fits ? NoLock : AccessShareLock);
        if (fits) return candidate;
    }
    return InvalidOid;
}

bool KeyProbe::must_read(Oid leaf) const {
    return with_open(leaf, [&](Relation table) {
        return RelationGetNumberOfBlocks(table) > 0 && !OidIsValid(index_of(table));
    });
}

Datum KeyProbe::key_of(TupleTableSlot* row) const {
    bool null = false;
    const Datum key = slot_getattr(row, get_attnum(row->tts_tableOid, column_), &null);
    Assert(!null);
    return key;
}

bool KeyProbe::any_by_index(Relation leaf, Oid index, KeySpan span, Snapshot snapshot,
                            RowTest test) const {
    const AttrNumber column = get_attnum(leaf->rd_id, column_);
    std::array<ScanKeyData, 3> keys{};
    int count = 0;
    ScanKeyEntryInitialize(&keys[count++], SK_ISNULL | SK_SEARCHNOTNULL, column, InvalidStrategy,
                           InvalidOid, InvalidOid, InvalidOid, 0);
    const auto add_key = [&](std::optional<Datum> value, StrategyNumber strategy) {
        if (!value) return;
        const Oid op = get_opfamily_member(family_, type_, type_, static_cast<int16>(strategy));
        ScanKeyInit(&keys[count++], column, strategy, get_opcode(op), *value);
    };
    add_key(span.from, BTGreaterEqualStrategyNumber);
    add_key(span.to, BTLessStrategyNumber);

    Relation opened = index_open(index, NoLock);
    SysScanDesc scan = systable_beginscan_ordered(leaf, opened, snapshot, count, keys.data());
    bool found = false;
    while (!found && systable_getnext_ordered(scan, ForwardScanDirection) != nullptr) {
        CHECK_FOR_INTERRUPTS();
        found = test(scan->slot);
    }
    systable_endscan_ordered(scan);
    index_close(opened, NoLock);
    return found;
}

// The number of the span that has the key, or -1.
int KeyProbe::span_of(Datum key, Span<const KeySpan> spans) const {
    const auto is_below = [&](Datum bound) {
        return DatumGetInt32(FunctionCall2(compare_, key, bound)) < 0;
    };
    const KeySpan* first =
        std::partition_point(spans.begin(), spans.end(),
                             [&](const KeySpan& span) { return span.to && !is_below(*span.to); });
    const bool is_inside = first != spans.end() && !(first->from && is_below(*first->from));
    return is_inside ? static_cast<int>(first - spans.begin()) : -1;
}

Bitmapset* KeyProbe::occupied(Oid leaf, Span<const KeySpan> spans,
                              Callback<bool(int, TupleTableSlot*)> test) const {
    Snapshot latest = RegisterSnapshot(GetLatestSnapshot());
    Bitmapset* found = nullptr;
    const bool is_done = with_open(leaf, [&](Relation table) {
        if (RelationGetNumberOfBlocks(table) == 0) return true;
        const Oid index = index_of(table);
        for (int i = 0; OidIsValid(index) && i < static_cast<int>(spans.count); ++i) {
            const auto passes = [&](TupleTableSlot* row) {
                return span_of(key_of(row), spans) == i && test(i, row);
            };
            if (any_by_index(table, index, spans.items[i], latest, passes)) {
                found = bms_add_member(found, i);
            }
        }
        return OidIsValid(index);
    });
    const AttrNumber column = get_attnum(leaf, column_);
    const auto note_span = [&](TupleTableSlot* row) {
        bool null = false;
        const Datum key = slot_getattr(row, column, &null);
        const int span = null ? -1 : span_of(key, spans);
        if (span < 0 || bms_is_member(span, found) || !test(span, row)) return false;
        found = bms_add_member(found, span);
        return bms_num_members(found) == static_cast<int>(spans.count);
    };
    if (!is_done) any_row(leaf, latest, note_span);
    UnregisterSnapshot(latest);
    return found;
}

}  // namespace ulid
