#include "pg/keys/row_search.hpp"

#include "pg/server/nodes.hpp"
#include "pg/types/uuid_versions.hpp"

namespace ulid {
namespace {

bool is_in_no_span(const KeyColumn& key, Datum value) {
    return key.puts_v7_last && !key.has_time(value);
}

bool is_test_for_version_7(Node* predicate, AttrNumber column) {
    const FuncExpr* time = as_call_of_one(tested_for_not_null(predicate));
    const Var* id =
        time != nullptr ? NODE_AS(Var, without_relabeling(argument(time->args, 0))) : nullptr;
    return id != nullptr && id->varattno == column &&
           uuid_time_function(time->funcid) == UuidTimeFunction::kVersion7;
}

// The number of the span that has the key, or -1.
int span_with(Datum key, Span<const KeySpan> spans, FmgrInfo* compare) {
    const auto is_below = [&](Datum bound) {
        return DatumGetInt32(FunctionCall2(compare, key, bound)) < 0;
    };
    const KeySpan* first =
        std::partition_point(spans.begin(), spans.end(),
                             [&](const KeySpan& span) { return span.to && !is_below(*span.to); });
    const bool is_inside = first != spans.end() && !(first->from && is_below(*first->from));
    return is_inside ? static_cast<int>(first - spans.begin()) : -1;
}

}  // namespace

bool any_row(Oid table, RowTest test, Snapshot snapshot) {
    return with_open(table, [&](Relation relation) {
        Snapshot held = RegisterSnapshot(snapshot != nullptr ? snapshot : GetLatestSnapshot());
        TupleTableSlot* row = table_slot_create(relation, nullptr);
        TableScanDesc scan = table_beginscan(relation, held, 0, nullptr, 0);
        bool found = false;
        while (!found && table_scan_getnextslot(scan, ForwardScanDirection, row)) {
            CHECK_FOR_INTERRUPTS();
            found = test(row);
        }
        table_endscan(scan);
        ExecDropSingleTupleTableSlot(row);
        UnregisterSnapshot(held);
        return found;
    });
}

List* leaves_of(Oid table) {
    List* leaves = NIL;
    for (const Oid member : each_oid(OidIsValid(table) ? tree_of(table) : NIL)) {
        if (get_rel_relkind(member) == RELKIND_RELATION) leaves = lappend_oid(leaves, member);
    }
    return leaves;
}

// One that has only version 7 is the best, where the others do not matter. The predicate is taken
// as it is stored, since RelationGetIndexPredicate() would run the functions in it.
Oid index_on(const KeyColumn& key, Oid leaf) {
    const AttrNumber column = get_attnum(leaf, key.name);
    Oid whole = InvalidOid;
    Oid partial = InvalidOid;
    const auto consider = [&](HeapTuple row, TupleDesc columns) {
        const auto& index = fields_of<FormData_pg_index>(row);
        if (!index.indisvalid || index.indkey.values[0] != column) return;
        const Oid type_class = get_index_column_opclass(index.indexrelid, 1);
        if (!OidIsValid(type_class) || get_opclass_input_type(type_class) != key.type ||
            get_opclass_family(type_class) != btree_family(key.type)) {
            return;
        }
        Node* predicate = tree_in(row, Anum_pg_index_indpred, columns);
        if (predicate == nullptr) whole = index.indexrelid;
        if (key.puts_v7_last && is_test_for_version_7(predicate, column))
            partial = index.indexrelid;
    };
    for_each_row(IndexRelationId, IndexIndrelidIndexId, {{Anum_pg_index_indrelid, leaf}}, consider);
    return OidIsValid(partial) ? partial : whole;
}

// The version is read from the index, so only a key that counts costs a visit to its row.
bool any_in_index(const KeyColumn& key, Oid index, KeySpan span,
                  Callback<bool(Datum, TupleTableSlot*)> visit) {
    std::array<ScanKeyData, 3> bounds{};
    int count = 0;
    ScanKeyEntryInitialize(&bounds[count++], SK_ISNULL | SK_SEARCHNOTNULL, 1, InvalidStrategy,
                           InvalidOid, InvalidOid, InvalidOid, 0);
    const auto add_bound = [&](std::optional<Datum> value, StrategyNumber strategy) {
        if (!value) return;
        ScanKeyInit(&bounds[count++], 1, strategy, get_opcode(btree_operator(key.type, strategy)),
                    *value);
    };
    add_bound(span.from, BTGreaterEqualStrategyNumber);
    add_bound(span.to, BTLessStrategyNumber);

    Relation opened = index_open(index, AccessShareLock);
    Relation table = table_open(opened->rd_index->indrelid, NoLock);
    Snapshot latest = RegisterSnapshot(GetLatestSnapshot());
    TupleTableSlot* row = table_slot_create(table, nullptr);
    IndexScanDesc scan = index_beginscan(table, opened, latest, nullptr, count, 0, 0);
    scan->xs_want_itup = true;
    index_rescan(scan, bounds.data(), count, nullptr, 0);
    const bool is_reversed = (opened->rd_indoption[0] & INDOPTION_DESC) != 0;
    const ScanDirection downwards = is_reversed ? ForwardScanDirection : BackwardScanDirection;
    bool found = false;
    while (!found && index_getnext_tid(scan, downwards) != nullptr) {
        CHECK_FOR_INTERRUPTS();
        bool null = false;
        const Datum value = index_getattr(scan->xs_itup, 1, scan->xs_itupdesc, &null);
        if (null) elog(ERROR, "the scan of a key's index returned a null");
        found = is_in_no_span(key, value) ? visit(value, nullptr)
                                          : index_fetch_heap(scan, row) && visit(value, row);
    }
    index_endscan(scan);
    ExecDropSingleTupleTableSlot(row);
    UnregisterSnapshot(latest);
    table_close(table, NoLock);
    index_close(opened, NoLock);
    return found;
}

Bitmapset* occupied_spans(const KeyColumn& key, Oid leaf, Span<const KeySpan> spans, RowTest test) {
    Bitmapset* found = nullptr;
    if (const Oid index = index_on(key, leaf); OidIsValid(index)) {
        const auto passes = [&](Datum, TupleTableSlot* row) { return row != nullptr && test(row); };
        for (int i = 0; i < static_cast<int>(spans.count); ++i) {
            if (any_in_index(key, index, spans.items[i], passes)) found = bms_add_member(found, i);
        }
        return found;
    }
    const AttrNumber column = get_attnum(leaf, key.name);
    FmgrInfo* compare = &lookup_type_cache(key.type, TYPECACHE_CMP_PROC_FINFO)->cmp_proc_finfo;
    any_row(leaf, [&](TupleTableSlot* row) {
        bool null = false;
        const Datum value = slot_getattr(row, column, &null);
        const int span = null || is_in_no_span(key, value) ? -1 : span_with(value, spans, compare);
        if (span >= 0 && !bms_is_member(span, found) && test(row))
            found = bms_add_member(found, span);
        return bms_num_members(found) == static_cast<int>(spans.count);
    });
    return found;
}

}  // namespace ulid
