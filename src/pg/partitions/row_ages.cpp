#include "pg/partitions/row_ages.hpp"

#include "pg/server/citus.hpp"
#include "pg/server/timestamps.hpp"
#include "pg/types/time_within.hpp"

namespace ulid {
namespace {

bool any_row_on_changed_pages(Relation table, Snapshot snapshot, RowTest test) {
    TupleTableSlot* row = table_slot_create(table, nullptr);
    Buffer map = InvalidBuffer;
    const BlockNumber count = RelationGetNumberOfBlocks(table);
    bool found = false;
    for (BlockNumber block = 0; !found && block < count; ++block) {
        CHECK_FOR_INTERRUPTS();
        const BlockNumber start = block;
        while (block < count && !VM_ALL_VISIBLE(table, block, &map)) ++block;
        if (block == start) continue;
        ItemPointerData first;
        ItemPointerData last;
        ItemPointerSet(&first, start, FirstOffsetNumber);
        ItemPointerSet(&last, block - 1, MaxOffsetNumber);
        TableScanDesc scan = table_beginscan_tidrange(table, snapshot, &first, &last, 0);
        while (!found && table_scan_getnextslot_tidrange(scan, ForwardScanDirection, row)) {
            CHECK_FOR_INTERRUPTS();
            found = test(row);
        }
        table_endscan(scan);
    }
    if (BufferIsValid(map)) ReleaseBuffer(map);
    ExecDropSingleTupleTableSlot(row);
    return found;
}

// Keys of other versions have no time, but a column that is tied to them has. It may have no index,
// so only the table's first rows are looked at, which are usually its oldest.
bool starts_with_tied_time_before(Oid leaf, UnixMillis time) {
    std::optional<Tie> tie;
    for_each_row(ConstraintRelationId, ConstraintRelidTypidNameIndexId,
                 {{Anum_pg_constraint_conrelid, leaf}}, [&](HeapTuple row, TupleDesc columns) {
                     if (!tie) tie = as_tie(leaf, tree_in(row, Anum_pg_constraint_conbin, columns));
                 });
    if (!tie || !tie->has_others()) return false;
    const char* column = get_attname(leaf, tie->time, false);
    int left = 10'000;
    return any_row(leaf,
                   [&](TupleTableSlot* row) {
                       const auto written = value_in(row, column);
                       return (written &&
                               unix_millis(DatumGetTimestampTz(*written)).count < time.count) ||
                              --left == 0;
                   }) &&
           left > 0;
}

bool has_rows_before(LockTry& attempt, const KeyColumn& key, Oid partition, UnixMillis time) {
    const KeySpan earlier{std::nullopt, key_at(key, time)};
    const auto has_time = [&](TupleTableSlot* row) {
        return key.has_time(value_in(row, key.name).value_or(0));
    };
    for (const Oid leaf : each_oid(key.name != nullptr ? leaves_of(partition) : NIL)) {
        attempt.lock_to_read(leaf);
        if (occupied_spans(key, leaf, {&earlier, 1}, has_time) != nullptr ||
            starts_with_tied_time_before(leaf, time))
            return true;
    }
    return false;
}

}  // namespace

bool has_other_versions(const KeyColumn& key, Oid leaf, Snapshot snapshot, Pages pages) {
    if (is_distributed(leaf)) {
        ereport(ERROR, errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
                errmsg("cannot check the UUID versions in distributed partition \"%s\"",
                       display_name(leaf)),
                errhint("Give the key the type uuidv7, or drop the partition yourself."));
    }
    const AttrNumber column = get_attnum(leaf, key.name);
    const auto is_other = [&](TupleTableSlot* row) {
        bool null = false;
        const Datum value = slot_getattr(row, column, &null);
        return !null && !key.has_time(value);
    };
    return with_open(leaf, [&](Relation table) {
        return pages == Pages::kRecentlyChanged && table->rd_rel->relam == HEAP_TABLE_AM_OID
                   ? any_row_on_changed_pages(table, snapshot, is_other)
                   : any_row(leaf, is_other, snapshot);
    });
}

// Where the keys cannot be looked at, any row may have such a number.
bool has_plain_numbers(const KeyColumn& key, Oid leaf) {
    if (is_distributed(leaf)) return true;
    if (key.name == nullptr) return any_row(leaf);
    const KeySpan plain{std::nullopt, Int64GetDatum(snowflake::kLeastWithTime)};
    return occupied_spans(key, leaf, {&plain, 1}) != nullptr;
}

void warn_that_it_stays(const KeyColumn& key, Oid partition) {
    ereport(
        WARNING, errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
        errmsg("keeping partition \"%s\", whose rows may be of any age", display_name(partition)),
        key.type == UUIDOID
            ? errdetail("It holds a UUID that is not version 7, and so has no time.")
            : errdetail("It holds a number that is too small for a Snowflake id, as those "
                        "of a sequence are."),
        errhint("Expire those rows with id_expire and its time_column, or drop the partition "
                "yourself."));
}

// A nightly id_expire whose "keep" is a step longer leaves rows of up to a day more.
void warn_of_overdue_rows(LockRetrier& locks, Parent parent, TimestampTz cutoff,
                          const Interval& step) {
    if (TIMESTAMP_NOT_FINITE(cutoff)) return;
    const std::int64_t days = std::int64_t{31} * step.month + step.day + 2;
    const UnixMillis overdue{unix_millis(cutoff).count - days * SECS_PER_DAY * 1000 -
                             step.time / 1000};
    bool in_default = false;
    bool in_first = false;
    locks.read([&](LockTry& attempt) {
        attempt.lock_to_read(parent.table);
        const KeyColumn key = key_of(parent);
        in_default = has_rows_before(attempt, key, get_default_partition_oid(parent.table),
                                     unix_millis(cutoff));
        const List* partitions = existing_partitions(parent);
        const auto* first = partitions != NIL ? item_at<ExistingPartition>(partitions, 0) : nullptr;
        in_first = first != nullptr && first->until > cutoff &&
                   unix_millis(first->since).count < overdue.count &&
                   has_rows_before(attempt, key, first->table, overdue);
    });
    const auto warn = [&](const char* which, const char* reason) {
        ereport(WARNING,
                errmsg("the %s partition of \"%s\" has rows that are older than \"keep\"", which,
                       display_name(parent.table)),
                errdetail_internal("%s", reason), errhint("Delete those rows with id_expire."));
    };
    if (in_default) warn("default", "A default partition never expires.");
    if (in_first) warn("first", "It expires only as a whole, with its newest rows.");
}

}  // namespace ulid
