#include "pg/partitions/expiry.hpp"

#include "pg/partitions/foreign_keys.hpp"
#include "pg/partitions/version_scan.hpp"
#include "pg/server/lists.hpp"
#include "pg/server/timestamps.hpp"
#include "pg/types/uuid_versions.hpp"

namespace ulid {
namespace {

// The partitions, and their own partitions at any depth.
List* trees_of(const List* partitions) {
    List* tables = NIL;
    for (const Oid partition : each_oid(partitions)) {
        tables = list_concat(tables, tree_of(partition));
    }
    return tables;
}

// Calls visit(table, column) for each table with rows of its own, if the key is a plain uuid.
// Dropping a foreign table loses no rows.
template <class Visit>
void for_each_uuid_table(Oid parent, const List* partitions, Visit visit) {
    const char* column = with_open(parent, [](Relation table) {
        const bool is_uuid = RelationGetPartitionKey(table)->partopcintype[0] == UUIDOID;
        return is_uuid ? key_column_name(table) : nullptr;
    });
    for (const Oid table : each_oid(column != nullptr ? trees_of(partitions) : NIL)) {
        if (get_rel_relkind(table) == RELKIND_RELATION) visit(table, get_attnum(table, column));
    }
}

}  // namespace

Expiry::Expiry(Oid parent, KeyRequest key, TimestampTz older_than, bool detach_only)
    : parent_(parent), key_(key), cutoff_(unix_millis(older_than)), detach_only_(detach_only) {}

void Expiry::read_ranges() {
    expired_ = with_open(parent_,
                         [&](Relation table) { return expired_partitions(table, key_, cutoff_); });
}

// CHECK (uuid_extract_version(id) = 7) lets in Nil and the other variants. So such a table is read
// here, where it costs the traffic nothing, but not again.
List* Expiry::find(LockRetrier& locks) {
    snapshot_ = RegisterSnapshot(GetLatestSnapshot());
    locks.read([&] {
        locks.lock_to_read(parent_);
        read_ranges();
        read_ = to_read_again_ = NIL;
        for_each_uuid_table(parent_, expired_, [&](Oid table, AttrNumber column) {
            locks.lock_to_read(table);
            const UuidVersions proven = proven_versions(table, column);
            if (proven == UuidVersions::kSeven) return;
            refuse_other_versions(table, column, snapshot_, Pages::kAll);
            read_ = lappend_oid(read_, table);
            if (proven == UuidVersions::kAny) to_read_again_ = lappend_oid(to_read_again_, table);
        });
    });
    return expired_;
}

void Expiry::end() { UnregisterSnapshot(std::exchange(snapshot_, nullptr)); }

// heap_drop_with_catalog() locks the parent and the default partition as well as the table itself.
// Detaching also locks the far end of every foreign key. So it is left out unless one points at the
// parent, for which the server must check that no row points into the partition.
void Expiry::request_locks(LockRetrier& locks) {
    locks.request(parent_, ShareUpdateExclusiveLock);
    read_ranges();
    if (expired_ == NIL) return;
    locks.request(parent_, AccessExclusiveLock);
    const Oid default_partition = get_default_partition_oid(parent_);
    if (OidIsValid(default_partition)) locks.request(default_partition, AccessExclusiveLock);
    const List* tables = trees_of(expired_);
    for (const Oid table : each_oid(tables)) {
        locks.request(table, AccessExclusiveLock);
        // Autovacuum works on a TOAST table by itself, with no lock on its owner.
        const auto row = class_row(table);
        if (!detach_only_ && row && OidIsValid(row->reltoastrelid)) {
            locks.request(row->reltoastrelid, AccessExclusiveLock);
        }
    }
    removal_ = detach_only_ ? Removal::kDetach : Removal::kDrop;
    List* referenced = NIL;
    for_each_foreign_key([&](const FormData_pg_constraint& key) {
        if (key.conrelid == parent_) referenced = lappend_oid(referenced, key.confrelid);
        if (key.confrelid == parent_) {
            locks.request(key.conrelid, AccessExclusiveLock);
            if (!detach_only_) removal_ = Removal::kDetachAndDrop;
        }
        if (!detach_only_ && !OidIsValid(key.conparentid) &&
            list_member_oid(tables, key.conrelid)) {
            locks.request(key.confrelid, AccessExclusiveLock);
        }
    });
    for (const Oid table : each_oid(removal_ == Removal::kDrop ? NIL : referenced)) {
        locks.request(table, detach_only_ ? ShareRowExclusiveLock : AccessExclusiveLock);
    }
}

// Writers are locked out now. Rows may have come since find(), and constraints may have gone.
List* Expiry::remove() const {
    Snapshot latest = RegisterSnapshot(GetLatestSnapshot());
    for_each_uuid_table(parent_, expired_, [&](Oid table, AttrNumber column) {
        const bool was_read = list_member_oid(read_, table);
        const auto enough = was_read ? UuidVersions::kSevenOrNone : UuidVersions::kSeven;
        if (proven_versions(table, column) >= enough) return;
        refuse_other_versions(table, column, latest,
                              was_read ? Pages::kRecentlyChanged : Pages::kAll);
    });
    UnregisterSnapshot(latest);
    return remove_partitions(parent_, expired_, removal_);
}

List* Expiry::finish(LockRetrier& locks) {
    List* names = NIL;
    if (expired_ != NIL) {
        PreventCommandIfReadOnly("DROP TABLE");
        locks.change([&] { request_locks(locks); }, [&] { names = remove(); });
    }
    end();
    return names;
}

}  // namespace ulid
