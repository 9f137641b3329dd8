#include "pg/partitions/row_ages.hpp"

#include "pg/server/citus.hpp"
#include "pg/types/v7_last.hpp"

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

}  // namespace

RowAges::RowAges(Relation parent, KeyRequest key)
    : column_(key_column_name(parent)),
      is_uuid_(RelationGetPartitionKey(parent)->partopcintype[0] == UUIDOID),
      puts_v7_last_(is_v7_last(RelationGetPartitionKey(parent)->partopfamily[0])),
      is_snowflake_(scale_of_key(parent, key).kind == IdKind::kNone),
      probe_(parent, column_) {}

bool RowAges::is_known(Datum key) const {
    if (is_uuid_) return uuid_version(id_from<Ulid>(key)) == 7;
    return !is_snowflake_ || DatumGetInt64(key) >= snowflake::kLeastWithTime;
}

bool RowAges::has_version_7_alone(const ExistingPartition& partition) const {
    return puts_v7_last_ && partition.keys.from && is_known(*partition.keys.from);
}

bool RowAges::has_other_versions(Oid leaf, Snapshot snapshot, Pages pages) const {
    if (is_distributed(leaf)) {
        ereport(ERROR, errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
                errmsg("cannot check the UUID versions in distributed partition \"%s\"",
                       display_name(leaf)),
                errhint("Give the key the type uuidv7, or drop the partition yourself."));
    }
    const AttrNumber column = get_attnum(leaf, column_);
    const auto is_other = [&](TupleTableSlot* row) {
        bool null = false;
        const Datum key = slot_getattr(row, column, &null);
        return !null && !is_known(key);
    };
    return with_open(leaf, [&](Relation table) {
        return pages == Pages::kRecentlyChanged && table->rd_rel->relam == HEAP_TABLE_AM_OID
                   ? any_row_on_changed_pages(table, snapshot, is_other)
                   : any_row(leaf, snapshot, is_other);
    });
}

// Where the keys cannot be looked at, any row may have such a number.
bool RowAges::has_plain_numbers(Oid leaf, const ExistingPartition& partition) const {
    if (!is_snowflake_ || (partition.keys.from && is_known(*partition.keys.from))) return false;
    if (is_distributed(leaf)) return true;
    if (column_ == nullptr) return has_rows(leaf);
    const KeySpan plain{std::nullopt, Int64GetDatum(snowflake::kLeastWithTime)};
    return probe_.occupied(leaf, {&plain, 1}, [](int, TupleTableSlot*) { return true; }) != nullptr;
}

void RowAges::warn_that_it_stays(Oid partition) const {
    ereport(
        WARNING, errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
        errmsg("keeping partition \"%s\", whose rows may be of any age", display_name(partition)),
        is_uuid_ ? errdetail("It holds a UUID that is not version 7, and so has no time.")
                 : errdetail("It holds a number that is too small for a Snowflake id, as those "
                             "of a sequence are."),
        errhint("Delete those rows or give them new keys, or drop the partition yourself."));
}

}  // namespace ulid
