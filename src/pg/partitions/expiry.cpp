#include "pg/partitions/expiry.hpp"

#include "pg/partitions/removal.hpp"
#include "pg/server/citus.hpp"
#include "pg/statements/foreign_keys.hpp"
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

UuidVersions versions_in(Oid leaf, const KeyColumn& key) {
    return proven_versions(leaf, get_attnum(leaf, key.name));
}

// With a slip of the sign, every partition would go. So this fails the whole call. The rows of a
// table that Citus manages cannot be seen from here.
void refuse_if_current(const ExistingPartition& partition, Oid leaf) {
    if (partition.until <= GetCurrentTransactionStartTimestamp()) return;
    if (!is_distributed(leaf) && !any_row(leaf)) return;
    BAD_ARGUMENT(errmsg("cannot remove partition \"%s\", which has current rows",
                        display_name(partition.table)),
                 errdetail("Its range lasts until %s.", timestamptz_to_str(partition.until)),
                 errhint("Check that \"older_than\" lies in the past. To remove current rows, "
                         "truncate the partition first."));
}

// Dropping a foreign table loses no rows, so only the others are looked at. A lower bound that has
// a time keeps plain numbers out, and under uuid_v7_last_ops also other versions.
bool may_go(const ExistingPartition& partition, const KeyColumn& key,
            Callback<bool(Oid)> has_others) {
    const bool starts_at_time = partition.keys.from && key.has_time(*partition.keys.from);
    const bool may_have_others = key.type == UUIDOID && !(key.puts_v7_last && starts_at_time);
    const bool may_have_numbers = key.type == INT8OID && !starts_at_time;
    for (const Oid leaf : each_oid(leaves_of(partition.table))) {
        refuse_if_current(partition, leaf);
        if ((may_have_others && has_others(leaf)) ||
            (may_have_numbers && has_plain_numbers(key, leaf))) {
            warn_that_it_stays(key, partition.table);
            return false;
        }
    }
    return true;
}

}  // namespace

// Rows that refer to each other must go together, so such a table has only one round.
//
// CHECK (uuid_extract_version(id) = 7) lets in Nil and the other variants. So such a table is read
// here, where it costs the traffic nothing, but not again.
const List* Expiry::find(LockRetrier& locks) {
    snapshot_ = RegisterSnapshot(GetLatestSnapshot());
    TimestampTz reached = done_until_;
    locks.read([&](LockTry& attempt) {
        attempt.lock_to_read(parent_.table);
        const KeyColumn key = key_of(parent_);
        const bool is_limited = pace_ == Pace::kFewAtATime && !refers_to_itself(parent_.table);
        round_ = {NIL, NIL, NIL, key.name};
        for (const ExistingPartition* partition :
             each<ExistingPartition>(existing_partitions(parent_, cutoff_))) {
            if (partition->until <= done_until_) continue;
            if (is_limited && list_length(round_.chosen) == kFewPartitions) break;
            reached = partition->until;
            for (const Oid leaf : each_oid(leaves_of(partition->table))) attempt.lock_to_read(leaf);
            List* large = NIL;
            const auto has_others = [&](Oid leaf) {
                const UuidVersions proven = versions_in(leaf, key);
                if (proven == UuidVersions::kSeven) return false;
                round_.read = lappend_oid(round_.read, leaf);
                if (proven == UuidVersions::kAny && pages_in(leaf) > kFewPages)
                    large = lappend_oid(large, leaf);
                return has_other_versions(key, leaf, snapshot_, Pages::kAll);
            };
            if (!may_go(*partition, key, has_others)) continue;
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
    for (ExistingPartition* partition :
         each<ExistingPartition>(existing_partitions(parent_, cutoff_))) {
        if (list_member_oid(round_.chosen, partition->table)) chosen = lappend(chosen, partition);
    }
    return chosen;
}

// heap_drop_with_catalog() locks the parent and the default partition as well as the table itself.
// Detaching locks the far end of every foreign key, and dropping a key locks all partitions there.
void Expiry::request_locks(LockTry& locks) const {
    const Oid parent = parent_.table;
    locks.request(parent, ShareUpdateExclusiveLock);
    List* tables = NIL;
    for (const ExistingPartition* partition : each<ExistingPartition>(read_chosen())) {
        tables = list_concat(tables, tree_of(partition->table));
    }
    if (tables == NIL) return;
    locks.request(parent, AccessExclusiveLock);
    const Oid default_partition = get_default_partition_oid(parent);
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
        if (key.conrelid == parent) referenced = lappend_oid(referenced, key.confrelid);
        if (key.confrelid == parent) {
            locks.request(key.conrelid, AccessExclusiveLock);
            detaches = true;
        }
        const bool is_of_removed = is_declared(key) && list_member_oid(tables, key.conrelid);
        const bool is_dropped =
            detach_only_ ? refers_to_partitions(key) && (is_of_removed || key.conrelid == parent)
                         : is_of_removed;
        if (is_dropped) locks.request_tree(key.confrelid, AccessExclusiveLock);
    });
    for (const Oid table : each_oid(detaches ? referenced : NIL)) {
        locks.request(table, detach_only_ ? ShareRowExclusiveLock : AccessExclusiveLock);
    }
}

// Writers are locked out now. Rows may have come since find(), and constraints may have gone.
List* Expiry::remove() const {
    const KeyColumn key = key_of(parent_);
    Snapshot latest = RegisterSnapshot(GetLatestSnapshot());
    const auto has_others = [&](Oid leaf) {
        const bool was_read = list_member_oid(round_.read, leaf);
        const auto enough = was_read ? UuidVersions::kSevenOrNone : UuidVersions::kSeven;
        const auto pages = was_read && snapshot_ != nullptr ? Pages::kRecentlyChanged : Pages::kAll;
        return versions_in(leaf, key) < enough && has_other_versions(key, leaf, latest, pages);
    };
    List* going = NIL;
    for (ExistingPartition* partition : each<ExistingPartition>(read_chosen())) {
        if (may_go(*partition, key, has_others)) going = lappend(going, partition);
    }
    UnregisterSnapshot(latest);
    return going != NIL ? remove_partitions(parent_, going, detach_only_) : NIL;
}

}  // namespace ulid
