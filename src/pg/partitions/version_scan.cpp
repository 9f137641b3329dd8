#include "pg/partitions/version_scan.hpp"

#include "pg/server/citus.hpp"
#include "pg/server/sql_function.hpp"

namespace ulid {
namespace {

void check_version(TupleTableSlot* row, AttrNumber column) {
    CHECK_FOR_INTERRUPTS();
    bool null = false;
    const Datum key = slot_getattr(row, column, &null);
    if (null || uuid_version(id_from<Ulid>(key)) == 7) return;
    ereport(ERROR, errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
            errmsg("partition \"%s\" holds a UUID that is not version 7",
                   display_name(row->tts_tableOid)),
            errdetail("Such a key has no time, so its row may be of any age."),
            errhint("Give those rows new keys or delete them, or drop the partition yourself."));
}

void check_all_pages(Relation table, Snapshot snapshot, TupleTableSlot* row, AttrNumber column) {
    TableScanDesc scan = table_beginscan(table, snapshot, 0, nullptr, 0);
    while (table_scan_getnextslot(scan, ForwardScanDirection, row)) check_version(row, column);
    table_endscan(scan);
}

void check_changed_pages(Relation table, Snapshot snapshot, TupleTableSlot* row,
                         AttrNumber column) {
    Buffer map = InvalidBuffer;
    const BlockNumber count = RelationGetNumberOfBlocks(table);
    for (BlockNumber block = 0; block < count; ++block) {
        CHECK_FOR_INTERRUPTS();
        const BlockNumber start = block;
        while (block < count && !VM_ALL_VISIBLE(table, block, &map)) ++block;
        if (block == start) continue;
        ItemPointerData first;
        ItemPointerData last;
        ItemPointerSet(&first, start, FirstOffsetNumber);
        ItemPointerSet(&last, block - 1, MaxOffsetNumber);
        TableScanDesc scan = table_beginscan_tidrange(table, snapshot, &first, &last, 0);
        while (table_scan_getnextslot_tidrange(scan, ForwardScanDirection, row)) {
            check_version(row, column);
        }
        table_endscan(scan);
    }
    if (BufferIsValid(map)) ReleaseBuffer(map);
}

}  // namespace

void refuse_other_versions(Oid table, AttrNumber column, Snapshot snapshot, Pages pages) {
    if (is_distributed(table)) {
        ereport(ERROR, errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
                errmsg("cannot check the UUID versions in distributed partition \"%s\"",
                       display_name(table)),
                errhint("Give the key the type uuidv7, or drop the partition yourself."));
    }
    Relation relation = table_open(table, NoLock);
    TupleTableSlot* row = table_slot_create(relation, nullptr);
    if (pages == Pages::kRecentlyChanged && relation->rd_rel->relam == HEAP_TABLE_AM_OID) {
        check_changed_pages(relation, snapshot, row, column);
    } else {
        check_all_pages(relation, snapshot, row, column);
    }
    ExecDropSingleTupleTableSlot(row);
    table_close(relation, NoLock);
}

}  // namespace ulid
