#include "pg/live_tables/probe.hpp"

#include "pg/partitions/statements.hpp"
#include "pg/server/nodes.hpp"
#include "pg/types/uuid_versions.hpp"

namespace ulid {
namespace {

// They fill about 400 pages of the index, and are passed while writers wait.
constexpr int kMostOtherVersions = 100'000;

bool is_for_version_7(const List* predicate, const Key& key) {
    if (list_length(predicate) != 1) return false;
    const FuncExpr* time = as_call_of_one(tested_for_not_null(argument(predicate, 0)));
    const Var* id =
        time != nullptr ? NODE_AS(Var, without_relabeling(argument(time->args, 0))) : nullptr;
    return id != nullptr && id->varattno == key.source.key &&
           uuid_time_function(time->funcid) == UuidTimeFunction::kVersion7;
}

// One that has only version 7 is the best, where the others do not matter.
Oid index_of(Relation table, const Key& key) {
    Oid found = InvalidOid;
    for (const Oid candidate : each_oid(RelationGetIndexList(table))) {
        Relation index = index_open(candidate, AccessShareLock);
        const bool fits = index->rd_index->indisvalid && index->rd_opcintype[0] == key.type &&
                          index->rd_opfamily[0] == btree_family(key.type) &&
                          index->rd_index->indkey.values[0] == key.source.key;
        const List* predicate = RelationGetIndexPredicate(index);
        index_close(index, NoLock);
        if (fits && key.puts_v7_last && is_for_version_7(predicate, key)) return candidate;
        if (fits && predicate == NIL) found = candidate;
    }
    return found;
}

UnixMillis time_in(const Key& key, Datum value) {
    return with_scale(key.scale, [&](auto scale) { return scale.time(key_in(scale, value)); });
}

// The version is read from the index, so only a key that counts costs a visit to its row.
Probed scan_from_end(Relation table, Relation index, const Key& key, Datum least) {
    Snapshot latest = RegisterSnapshot(GetLatestSnapshot());
    TupleTableSlot* row = table_slot_create(table, nullptr);
    ScanKeyData bound;
    ScanKeyInit(&bound, 1, BTGreaterEqualStrategyNumber,
                get_opcode(btree_operator(key.type, BTGreaterEqualStrategyNumber)), least);
    IndexScanDesc scan = index_beginscan(table, index, latest, nullptr, 1, 0, 0);
    scan->xs_want_itup = true;
    index_rescan(scan, &bound, 1, nullptr, 0);
    const bool is_reversed = (index->rd_indoption[0] & INDOPTION_DESC) != 0;
    Probed found{};
    for (int others = 0; !found.latest && found.obstacle == nullptr;) {
        CHECK_FOR_INTERRUPTS();
        if (index_getnext_tid(scan, is_reversed ? ForwardScanDirection : BackwardScanDirection) ==
            nullptr)
            break;
        bool null = false;
        const Datum value = index_getattr(scan->xs_itup, 1, scan->xs_itupdesc, &null);
        if (null) elog(ERROR, "the scan of a key's index returned a null");
        if (!key.puts_v7_last || uuid_version(id_from<Ulid>(value)) == 7) {
            if (index_fetch_heap(scan, row)) found.latest = time_in(key, value);
        } else if (++others > kMostOtherVersions) {
            const char* column = quote_identifier(key.name);
            found.obstacle = psprintf(
                "The key has too many UUIDs of other versions to pass over. Run CREATE INDEX "
                "CONCURRENTLY ON %s (%s) WHERE uuidv7_time(%s) IS NOT NULL.",
                display_name(key.source.table), column, column);
        }
    }
    index_endscan(scan);
    ExecDropSingleTupleTableSlot(row);
    UnregisterSnapshot(latest);
    return found;
}

}  // namespace

Datum key_at(const Key& key, UnixMillis time) {
    return with_scale(key.scale, [&](auto scale) { return datum_of(scale.floor(time)); });
}

Probed probe(const Key& key, UnixMillis since) {
    return with_open(key.source.table, [&](Relation table) {
        const Oid chosen = index_of(table, key);
        if (!OidIsValid(chosen)) {
            return Probed{psprintf("No btree index starts with the key. Run CREATE INDEX "
                                   "CONCURRENTLY ON %s (%s).",
                                   display_name(table->rd_id), quote_identifier(key.name)),
                          std::nullopt};
        }
        return with_open(chosen, [&](Relation index) {
            return scan_from_end(table, index, key, key_at(key, since));
        });
    });
}

}  // namespace ulid
