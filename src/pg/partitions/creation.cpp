#include "pg/partitions/creation.hpp"

#include "pg/partitions/ddl.hpp"
#include "pg/partitions/foreign_keys.hpp"
#include "pg/server/lists.hpp"
#include "pg/server/timestamps.hpp"

namespace ulid {
namespace {

// The ranges in which the default partition has rows. ATTACH would find that out too, but only by
// reading that partition while it holds up all traffic.
List* occupied_ranges(Oid parent, const List* missing) {
    const char* column = with_open(parent, key_column_name);
    List* occupied = NIL;
    if (column == nullptr || !OidIsValid(get_default_partition_oid(parent))) return NIL;
    for (NewPartition* range : each<NewPartition>(missing)) {
        if (has_rows_in(parent, column, *range)) occupied = lappend(occupied, range);
    }
    return occupied;
}

}  // namespace

void Creation::survey() {
    const List* all = with_open(
        parent_, [&](Relation table) { return missing_partitions(table, key_, wanted_); });
    missing_ = NIL;
    for (NewPartition* range : each<NewPartition>(all)) {
        bool is_skipped = false;
        for (const NewPartition* skipped : each<NewPartition>(skipped_)) {
            is_skipped = is_skipped || skipped->start.count == range->start.count;
        }
        if (!is_skipped) missing_ = lappend(missing_, range);
    }
}

bool Creation::has_work(Yielder& yielder) {
    yielder.look([&] {
        yielder.lock_to_read(parent_);
        skipped_ = NIL;
        survey();
        if (if_occupied_ == IfOccupied::kWarnAndSkip) skipped_ = occupied_ranges(parent_, missing_);
    });
    for (const NewPartition* range : each<NewPartition>(skipped_)) {
        ereport(WARNING, errcode(ERRCODE_CHECK_VIOLATION),
                errmsg("skipping the partition of \"%s\" that starts at %s", display_name(parent_),
                       to_cstring(range->start)),
                errdetail("The default partition has rows in its range."),
                errhint("Those rows do not expire until you move them out."));
    }
    if (list_length(missing_) == list_length(skipped_)) return false;
    PreventCommandIfReadOnly("CREATE TABLE");
    return true;
}

// These are the locks that ATExecAttachPartition() takes, and one more.
void Creation::name_locks(Yielder& yielder) {
    yielder.need(parent_, ShareUpdateExclusiveLock);
    survey();
    if (missing_ == NIL) return;

    // An insert that is under way would not see the new partition, and would fail.
    const Oid fallback = get_default_partition_oid(parent_);
    const UnixMillis start = static_cast<NewPartition*>(linitial(missing_))->start;
    if (OidIsValid(fallback) || start.count <= unix_millis(GetCurrentTimestamp()).count) {
        yielder.need(parent_, ShareRowExclusiveLock);
    }
    if (OidIsValid(fallback)) {
        for (const Oid table : each_oid(tree_of(fallback))) {
            yielder.need(table, AccessExclusiveLock);
        }
    }
    for_each_foreign_key([&](const FormData_pg_constraint& key) {
        if (key.conrelid == parent_) yielder.need(key.confrelid, ShareRowExclusiveLock);
        if (key.confrelid == parent_) yielder.need(key.conrelid, ShareRowExclusiveLock);
    });
}

List* Creation::create() const { return create_partitions(parent_, missing_); }

List* Creation::run(Yielder& yielder) {
    List* names = NIL;
    if (has_work(yielder)) yielder.change([&] { name_locks(yielder); }, [&] { names = create(); });
    return names;
}

}  // namespace ulid
