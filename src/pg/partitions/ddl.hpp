// The statements that add and remove partitions. They run with the caller's rights.
//
// Each can fire an event trigger that renames, moves or drops anything. So tables are known by
// their OIDs, and looked up again before each statement.
#pragma once

#include "pg/partitions/ranges.hpp"

namespace ulid {

// The relation's name with the label after it, such that nothing else in its schema has that name.
const char* free_name(Oid relation, const char* label);

// The WITH clause that gives a new table this one's storage options, or an empty text.
const char* storage_options_of(Oid table);

// A partition is made with LIKE and then attached, which takes SHARE UPDATE EXCLUSIVE on the
// parent. But LIKE needs SELECT. Without that, PARTITION OF makes it, which takes ACCESS EXCLUSIVE.
bool may_copy_definition(Oid parent);
Oid create_partition(Oid parent, const NewPartition& range, const char* storage_options);

// These two return names, as C strings. A detached table that a trigger has dropped is left out.
List* remove_partitions(Oid parent, const List* partitions, bool detach_only);
List* names_of_remaining(const List* tables);

// CHECK (uuidv7_time(column) IS NOT NULL), for a partition that has expired.
struct VersionCheck {
    Oid table;
    const char* column;
    Oid time;  // the function
};

// The first adds it as NOT VALID, unless an earlier call has. Both pass over a dropped table.
void add_version_check(const VersionCheck& check);
void validate_version_check(const VersionCheck& check);

}  // namespace ulid
