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

void Creation::read_ranges() {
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

bool Creation::has_work(LockRetrier& locks) {
    locks.read([&] {
        locks.lock_to_read(parent_);
        skipped_ = NIL;
        read_ranges();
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
void Creation::request_locks(LockRetrier& locks) {
    locks.request(parent_, ShareUpdateExclusiveLock);
    read_ranges();
    if (missing_ == NIL) return;

    // A running insert keeps its list of partitions, from PartitionDirectoryLookup(). It would not
    // see the new one, and would fail. So writers are locked out if a row can be meant for it.
    const Oid default_partition = get_default_partition_oid(parent_);
    const UnixMillis start = static_cast<NewPartition*>(linitial(missing_))->start;
    if (OidIsValid(default_partition) || start.count <= unix_millis(GetCurrentTimestamp()).count) {
        locks.request(parent_, ShareRowExclusiveLock);
    }
    if (OidIsValid(default_partition)) {
        for (const Oid table : each_oid(tree_of(default_partition))) {
            locks.request(table, AccessExclusiveLock);
        }
    }
    for_each_foreign_key([&](const FormData_pg_constraint& key) {
        if (key.conrelid == parent_) locks.request(key.confrelid, ShareRowExclusiveLock);
        if (key.confrelid == parent_) locks.request(key.conrelid, ShareRowExclusiveLock);
    });
}

List* Creation::create() const { return create_partitions(parent_, missing_); }

List* Creation::run(LockRetrier& locks) {
    List* names = NIL;
    if (has_work(locks)) locks.change([&] { request_locks(locks); }, [&] { names = create(); });
    return names;
}

}  // namespace ulid
