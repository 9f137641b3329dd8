#include "pg/partitions/expiry.hpp"

#include "pg/partitions/ddl.hpp"
#include "pg/partitions/foreign_keys.hpp"
#include "pg/partitions/self_references.hpp"
#include "pg/server/citus.hpp"
#include "pg/server/timestamps.hpp"
#include "pg/types/uuid_versions.hpp"

namespace ulid {
namespace {

// Reading this many again holds up the traffic for less time than adding a constraint would.
constexpr BlockNumber kFewPages = 100;

bool refers_to_itself(Oid parent) {
    bool found = false;
    for_each_foreign_key([&](const auto& key) { found = found || is_self_reference(key, parent); });
    return found;
}

UuidVersions versions_in(Oid leaf, const RowAges& ages) {
    const char* column = ages.uuid_column();
    return column != nullptr ? proven_versions(leaf, get_attnum(leaf, column))
                             : UuidVersions::kSeven;
}

// With a slip of the sign, every partition would go. So this fails the whole call. The rows of a
// table that Citus manages cannot be seen from here.
void refuse_if_current(const ExistingPartition& partition, Oid leaf) {
    if (partition.until <= GetCurrentTransactionStartTimestamp()) return;
    if (!is_distributed(leaf) && !has_rows(leaf)) return;
    BAD_ARGUMENT(errmsg("cannot remove partition \"%s\", which has current rows",
                        display_name(partition.table)),
                 errdetail("Its range lasts until %s.", timestamptz_to_str(partition.until)),
                 errhint("Check that \"older_than\" lies in the past. To remove current rows, "
                         "truncate the partition first."));
}

}  // namespace

Expiry::Expiry(Oid parent, KeyRequest key, TimestampTz older_than, bool detach_only, Pace pace)
    : parent_(parent),
      key_(key),
      cutoff_(unix_millis(older_than)),
      detach_only_(detach_only),
      pace_(pace) {}

// Dropping a foreign table loses no rows, so only the others are looked at.
bool Expiry::may_go(const ExistingPartition& partition, const RowAges& ages,
                    Callback<bool(Oid)> has_other_versions) const {
    for (const Oid leaf : each_oid(leaves_of(partition.table))) {
        refuse_if_current(partition, leaf);
        if (ages.has_version_7_alone(partition)) continue;
        if (!ages.has_plain_numbers(leaf, partition) && !has_other_versions(leaf)) continue;
        ages.warn_that_it_stays(partition.table);
        return false;
    }
    return true;
}

// Rows that refer to each other must go together, so such a table has only one round.
//
// CHECK (uuid_extract_version(id) = 7) lets in Nil and the other variants. So such a table is read
// here, where it costs the traffic nothing, but not again.
const List* Expiry::find(LockRetrier& locks) {
    snapshot_ = RegisterSnapshot(GetLatestSnapshot());
    TimestampTz reached = done_until_;
    locks.read([&](LockTry& attempt) {
        attempt.lock_to_read(parent_);
        const RowAges ages = with_open(parent_, [&](Relation table) {
            return RowAges{table, key_};
        });
        const List* expired = with_open(
            parent_, [&](Relation table) { return expired_partitions(table, key_, cutoff_); });
        const bool is_limited = pace_ == Pace::kFewAtATime && !refers_to_itself(parent_);
        round_ = {NIL, NIL, NIL, ages.uuid_column()};
        for (const ExistingPartition* partition : each<ExistingPartition>(expired)) {
            if (partition->until <= done_until_) continue;
            if (is_limited && list_length(round_.chosen) == kFewPartitions) break;
            reached = partition->until;
            for (const Oid leaf : each_oid(leaves_of(partition->table))) attempt.lock_to_read(leaf);
            List* large = NIL;
            const auto has_other_versions = [&](Oid leaf) {
                const UuidVersions proven = versions_in(leaf, ages);
                if (proven == UuidVersions::kSeven) return false;
                round_.read = lappend_oid(round_.read, leaf);
                const auto pages = with_open(
                    leaf, [](Relation table) { return RelationGetNumberOfBlocks(table); });
                if (proven == UuidVersions::kAny && pages > kFewPages)
                    large = lappend_oid(large, leaf);
                return ages.has_other_versions(leaf, snapshot_, RowAges::Pages::kAll);
            };
            if (!may_go(*partition, ages, has_other_versions)) continue;
            round_.chosen = lappend_oid(round_.chosen, partition->table);
            round_.to_read_again = list_concat(round_.to_read_again, large);
        }
    });
    done_until_ = reached;
    return round_.chosen;
}

void Expiry::end() { UnregisterSnapshot(std::exchange(snapshot_, nullptr)); }

// Those of find()'s that are still expired partitions.
List* Expiry::read_chosen() const {
    List* chosen = NIL;
    const List* expired = with_open(
        parent_, [&](Relation table) { return expired_partitions(table, key_, cutoff_); });
    for (ExistingPartition* partition : each<ExistingPartition>(expired)) {
        if (list_member_oid(round_.chosen, partition->table)) chosen = lappend(chosen, partition);
    }
    return chosen;
}

// heap_drop_with_catalog() locks the parent and the default partition as well as the table itself.
// Detaching locks the far end of every foreign key, and dropping a key locks all partitions there.
void Expiry::request_locks(LockTry& locks) const {
    locks.request(parent_, ShareUpdateExclusiveLock);
    List* tables = NIL;
    for (const ExistingPartition* partition : each<ExistingPartition>(read_chosen())) {
        tables = list_concat(tables, tree_of(partition->table));
    }
    if (tables == NIL) return;
    locks.request(parent_, AccessExclusiveLock);
    const Oid default_partition = get_default_partition_oid(parent_);
    if (OidIsValid(default_partition)) locks.request(default_partition, AccessExclusiveLock);
    for (const Oid table : each_oid(tables)) {
        locks.request(table, AccessExclusiveLock);
        // Autovacuum works on a TOAST table by itself, with no lock on its owner.
        const auto row = class_row(table);
        if (!detach_only_ && row && OidIsValid(row->reltoastrelid)) {
            locks.request(row->reltoastrelid, AccessExclusiveLock);
        }
    }
    bool detaches = detach_only_;
    List* referenced = NIL;
    for_each_foreign_key([&](const FormData_pg_constraint& key) {
        if (key.conrelid == parent_) referenced = lappend_oid(referenced, key.confrelid);
        if (key.confrelid == parent_) {
            locks.request(key.conrelid, AccessExclusiveLock);
            detaches = true;
        }
        const bool is_of_removed = is_declared(key) && list_member_oid(tables, key.conrelid);
        const bool is_dropped =
            detach_only_ ? refers_to_partitions(key) && (is_of_removed || key.conrelid == parent_)
                         : is_of_removed;
        if (is_dropped) locks.request_tree(key.confrelid, AccessExclusiveLock);
    });
    for (const Oid table : each_oid(detaches ? referenced : NIL)) {
        locks.request(table, detach_only_ ? ShareRowExclusiveLock : AccessExclusiveLock);
    }
}

// Writers are locked out now. Rows may have come since find(), and constraints may have gone.
List* Expiry::remove() const {
    const RowAges ages = with_open(parent_, [&](Relation table) { return RowAges{table, key_}; });
    Snapshot latest = RegisterSnapshot(GetLatestSnapshot());
    const auto has_other_versions = [&](Oid leaf) {
        const bool was_read = list_member_oid(round_.read, leaf);
        const auto enough = was_read ? UuidVersions::kSevenOrNone : UuidVersions::kSeven;
        const auto pages = was_read && snapshot_ != nullptr ? RowAges::Pages::kRecentlyChanged
                                                            : RowAges::Pages::kAll;
        return versions_in(leaf, ages) < enough && ages.has_other_versions(leaf, latest, pages);
    };
    List* going = NIL;
    for (ExistingPartition* partition : each<ExistingPartition>(read_chosen())) {
        if (may_go(*partition, ages, has_other_versions)) going = lappend(going, partition);
    }
    UnregisterSnapshot(latest);
    List* names = NIL;
    if (going == NIL) return NIL;
    without_self_references(parent_, going,
                            [&] { names = remove_partitions(parent_, going, detach_only_); });
    return names;
}

}  // namespace ulid
