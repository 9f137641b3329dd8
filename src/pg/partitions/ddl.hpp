// The statements that add and remove partitions. They run with the caller's rights.
//
// Each can fire an event trigger that renames, moves or drops anything. So tables are known by
// their OIDs, and looked up again before each statement.
#pragma once

#include "pg/partitions/ranges.hpp"

namespace ulid {

enum class Removal { kDrop, kDetach, kDetachAndDrop };

// Each returns a list of the partitions' names, as C strings.
List* create_partitions(Oid parent, const List* missing);
List* remove_partitions(Oid parent, const List* partitions, Removal removal);

// Whether a query finds a row in the range.
bool has_rows_in(Oid parent, const char* column, const NewPartition& range);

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
