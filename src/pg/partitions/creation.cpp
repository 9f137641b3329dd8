#include "pg/partitions/creation.hpp"

#include "pg/partitions/ddl.hpp"
#include "pg/partitions/default_partition.hpp"
#include "pg/partitions/foreign_keys.hpp"
#include "pg/server/timestamps.hpp"

namespace ulid {
namespace {

// Each attaching takes longer as the table gains partitions, so a round also ends after this time.
constexpr std::int64_t kRoundMillis = 50;

// A default partition that has to be read is read only once, so there is only one round.
constexpr int kMostAfterRead = 100;

// A parent cannot have any, so they come from the newest partition that can.
const char* storage_options_for(Relation parent, KeyRequest key) {
    const List* partitions = existing_partitions(parent, key);
    for (int i = list_length(partitions) - 1; i >= 0; --i) {
        const Oid table = item_at<ExistingPartition>(partitions, i)->table;
        if (get_rel_relkind(table) == RELKIND_RELATION) return storage_options_of(table);
    }
    return "";
}

}  // namespace

List* Creation::read_missing(int most) const {
    return with_open(parent_, [&](Relation table) {
        return missing_partitions(table, key_, wanted_, {done_millis_, most});
    });
}

bool Creation::find(LockRetrier& locks) {
    done_millis_ = reached_millis_;
    bool has_work = false;
    locks.read([&](LockTry& attempt) {
        attempt.lock_to_read(parent_);
        has_work = read_missing(1) != NIL;
    });
    if (has_work) PreventCommandIfReadOnly("CREATE TABLE");
    return has_work;
}

// These are the locks that ATExecAttachPartition() takes, and one more.
void Creation::request_locks(LockTry& locks) {
    locks.request(parent_, ShareUpdateExclusiveLock);
    const List* first = read_missing(1);
    storage_options_ = nullptr;
    if (first == NIL) return;
    // The same change may remove every partition first.
    storage_options_ =
        with_open(parent_, [&](Relation table) { return storage_options_for(table, key_); });

    // A running insert keeps its list of partitions, from PartitionDirectoryLookup(). It would not
    // see the new one, and would fail. So writers are locked out if a row can be meant for it.
    const Oid default_partition = get_default_partition_oid(parent_);
    const UnixMillis start = item_at<NewPartition>(first, 0)->start;
    if (OidIsValid(default_partition) || start.count <= unix_millis(GetCurrentTimestamp()).count) {
        locks.request(parent_, ShareRowExclusiveLock);
    }
    if (!may_copy_definition(parent_)) locks.request(parent_, AccessExclusiveLock);
    locks.request_tree(default_partition, AccessExclusiveLock);
    for_each_foreign_key([&](const FormData_pg_constraint& key) {
        if (key.conrelid == parent_) locks.request(key.confrelid, ShareRowExclusiveLock);
        if (key.confrelid == parent_) locks.request(key.conrelid, ShareRowExclusiveLock);
    });
}

// The rows are not moved for the caller: deleting them would fire triggers and cascade.
void Creation::report_occupied(const NewPartition& range) const {
    const bool fails = if_occupied_ == IfOccupied::kFail;
    ereport(fails ? ERROR : WARNING, errcode(ERRCODE_CHECK_VIOLATION),
            fails ? errmsg("cannot create the partition of \"%s\" that starts at %s",
                           display_name(parent_), to_cstring(range.start))
                  : errmsg("skipping the partition of \"%s\" that starts at %s",
                           display_name(parent_), to_cstring(range.start)),
            errdetail("The default partition has rows in its range."),
            errhint("Move those rows out of the default partition."));
}

List* Creation::create() {
    reached_millis_ = INT64_MAX;
    if (storage_options_ == nullptr || read_missing(1) == NIL) return NIL;
    const DefaultPartition strays = with_open(parent_, [&](Relation table) {
        return DefaultPartition{table, key_};
    });
    const bool is_last = pace_ == Pace::kAllAtOnce || strays.must_read();
    const int most = pace_ == Pace::kAllAtOnce ? INT_MAX - 1
                     : is_last                 ? kMostAfterRead
                                               : kFewPartitions;
    List* ranges = read_missing(most + 1);
    if (is_last && list_length(ranges) > most) {
        ereport(WARNING,
                errmsg("making only the next %d partitions of \"%s\"", most, display_name(parent_)),
                errdetail("Its default partition has rows but no index on the key, so writers must "
                          "wait while it is read."),
                errhint("Call again for more, or index the key."));
    }
    ranges = list_truncate(ranges, most);
    const auto rows = strays.look(ranges, has_expired_strays_ ? std::nullopt : cutoff_);
    if (!has_expired_strays_) has_expired_strays_ = rows.are_any_expired;
    List* free = NIL;
    List* skipped = NIL;
    for (int i = 0; i < list_length(ranges); ++i) {
        auto* range = item_at<NewPartition>(ranges, i);
        const bool is_occupied = bms_is_member(i, rows.in_ranges);
        if (is_occupied && if_occupied_ == IfOccupied::kFail) report_occupied(*range);
        List*& group = is_occupied ? skipped : free;
        group = lappend(group, range);
    }
    if (!is_last) reached_millis_ = item_as<NewPartition>(llast(ranges))->start.count;

    List* made = NIL;
    strays.while_proven_empty(free, [&] {
        const Stopwatch spent;
        for (const NewPartition* range : each<NewPartition>(free)) {
            made = lappend_oid(made, create_partition(parent_, *range, storage_options_));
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

void Creation::warn_of_expired_strays(LockRetrier& locks) {
    if (!cutoff_) return;
    const auto look = [&](LockTry& attempt) {
        attempt.lock_to_read(parent_);
        for (const Oid leaf : each_oid(leaves_of(get_default_partition_oid(parent_)))) {
            attempt.lock_to_read(leaf);
        }
        has_expired_strays_ = with_open(parent_, [&](Relation table) {
            return DefaultPartition{table, key_}.look(NIL, cutoff_).are_any_expired;
        });
    };
    if (!has_expired_strays_) locks.read(look);
    if (!has_expired_strays_.value_or(false)) return;
    ereport(WARNING,
            errmsg("the default partition of \"%s\" has rows that are older than \"keep\"",
                   display_name(parent_)),
            errdetail("A default partition never expires."),
            errhint("Delete those rows, or move them out of it."));
}

}  // namespace ulid
