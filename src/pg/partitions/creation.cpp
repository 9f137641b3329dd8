#include "pg/partitions/creation.hpp"

#include "pg/partitions/default_partition.hpp"
#include "pg/server/timestamps.hpp"
#include "pg/statements/foreign_keys.hpp"

namespace ulid {
namespace {

// Each attaching takes longer as the table gains partitions, so a round also ends after this time.
constexpr std::int64_t kRoundMillis = 50;

// A default partition that has to be read is read only once, so there is only one round.
constexpr int kMostAfterRead = 100;

}  // namespace

List* Creation::read_missing() const {
    List* missing = NIL;
    for (NewPartition* range : each<NewPartition>(missing_partitions(parent_, wanted_))) {
        if (range->start.count > done_millis_) missing = lappend(missing, range);
    }
    return missing;
}

bool Creation::find(LockRetrier& locks) {
    done_millis_ = reached_millis_;
    const List* missing = locks.look([&] { return read_missing(); });
    if (missing == NIL) return false;
    PreventCommandIfReadOnly("CREATE TABLE");
    is_urgent_ = item_at<NewPartition>(missing, 0)->start.count <=
                 unix_millis(wanted_.since / 2 + wanted_.through / 2).count;
    return true;
}

// These are the locks that ATExecAttachPartition() takes, and one more.
void Creation::request_locks(LockTry& locks) {
    const Oid parent = parent_.table;
    locks.request(parent, ShareUpdateExclusiveLock);
    const List* missing = read_missing();
    model_.reset();
    if (missing == NIL) return;
    model_ = model_for(parent_);  // the same change may remove every partition first

    // A running insert keeps its list of partitions, from PartitionDirectoryLookup(). It would not
    // see the new one, and would fail. So writers are locked out if a row can be meant for it.
    const Oid default_partition = get_default_partition_oid(parent);
    const UnixMillis start = item_at<NewPartition>(missing, 0)->start;
    if (OidIsValid(default_partition) || start.count <= unix_millis(GetCurrentTimestamp()).count) {
        locks.request(parent, ShareRowExclusiveLock);
    }
    if (!may_copy_definition(parent)) locks.request(parent, AccessExclusiveLock);
    locks.request_tree(default_partition, AccessExclusiveLock);
    for_each_foreign_key([&](const FormData_pg_constraint& key) {
        if (key.conrelid == parent) locks.request(key.confrelid, ShareRowExclusiveLock);
        if (key.confrelid == parent) locks.request(key.conrelid, ShareRowExclusiveLock);
    });
}

// The rows are not moved for the caller: deleting them would fire triggers and cascade.
void Creation::report_occupied(const NewPartition& range) const {
    const bool fails = if_occupied_ == IfOccupied::kFail;
    ereport(fails ? ERROR : WARNING, errcode(ERRCODE_CHECK_VIOLATION),
            fails ? errmsg("cannot create the partition of \"%s\" that starts at %s",
                           display_name(parent_.table), to_cstring(range.start))
                  : errmsg("skipping the partition of \"%s\" that starts at %s",
                           display_name(parent_.table), to_cstring(range.start)),
            errdetail("The default partition has rows in its range."),
            errhint("Move those rows out of the default partition."));
}

List* Creation::create() {
    reached_millis_ = INT64_MAX;
    List* ranges = read_missing();
    if (!model_ || ranges == NIL) return NIL;
    const PartitionModel model = *model_;
    const bool is_last = pace_ == Pace::kAllAtOnce || must_read_default(parent_);
    const int most = pace_ == Pace::kAllAtOnce ? INT_MAX
                     : is_last                 ? kMostAfterRead
                                               : kFewPartitions;
    if (is_last && list_length(ranges) > most) {
        ereport(WARNING,
                errmsg("making only the next %d partitions of \"%s\"", most,
                       display_name(parent_.table)),
                errdetail("Its default partition has rows but no index on the key, so writers must "
                          "wait while it is read."),
                errhint("Call again for more, or index the key."));
    }
    ranges = list_truncate(ranges, most);
    const Bitmapset* occupied = ranges_in_default(parent_, ranges);
    List* free = NIL;
    List* skipped = NIL;
    for (int i = 0; i < list_length(ranges); ++i) {
        auto* range = item_at<NewPartition>(ranges, i);
        const bool is_occupied = bms_is_member(i, occupied);
        if (is_occupied && if_occupied_ == IfOccupied::kFail) report_occupied(*range);
        List*& group = is_occupied ? skipped : free;
        group = lappend(group, range);
    }
    if (!is_last) reached_millis_ = item_as<NewPartition>(llast(ranges))->start.count;

    List* made = NIL;
    while_proven_empty(parent_, free, [&] {
        const Stopwatch spent;
        for (const NewPartition* range : each<NewPartition>(free)) {
            made = lappend_oid(made, create_partition(parent_, *range, model));
            if (is_last || spent.millis() < kRoundMillis) continue;
            reached_millis_ = range->start.count;
            break;
        }
    });
    // The next round meets the later ones again.
    for (const NewPartition* range : each<NewPartition>(skipped)) {
        if (range->start.count <= reached_millis_) report_occupied(*range);
    }
    return names_of_remaining(made);
}

}  // namespace ulid
