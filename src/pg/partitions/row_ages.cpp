#include "pg/partitions/row_ages.hpp"

#include "pg/server/citus.hpp"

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

bool has_keys_before(LockTry& attempt, const KeyColumn& key, Oid partition, UnixMillis time) {
    const KeySpan earlier{std::nullopt, key_at(key, time)};
    const auto has_time = [&](TupleTableSlot* row) {
        return key.has_time(value_in(row, key.name).value_or(0));
    };
    for (const Oid leaf : each_oid(key.name != nullptr ? leaves_of(partition) : NIL)) {
        attempt.lock_to_read(leaf);
        if (occupied_spans(key, leaf, {&earlier, 1}, has_time) != nullptr) return true;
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
        errhint("Delete those rows or give them new keys, or drop the partition yourself."));
}

void warn_of_overdue_rows(LockRetrier& locks, Parent parent, UnixMillis cutoff) {
    bool found = false;
    locks.read([&](LockTry& attempt) {
        attempt.lock_to_read(parent.table);
        found = has_keys_before(attempt, key_of(parent), get_default_partition_oid(parent.table),
                                cutoff);
    });
    if (!found) return;
    ereport(WARNING,
            errmsg("the default partition of \"%s\" has rows that are older than \"keep\"",
                   display_name(parent.table)),
            errdetail("A default partition never expires."),
            errhint("Delete those rows, or move them out of it."));
}

}  // namespace ulid
