// The kinds of thing that belong to a table, or depend on it. Each has a file, with queries for
// query_catalogs(). All of them run before anything changes.
#pragma once

#include "pg/statements/catalog_query.hpp"
#include "pg/statements/statements.hpp"

namespace ulid {

struct Carried {
    // Gives what stands in the way and its remedy, as whole sentences.
    const char* obstacles;

    // Gives the OIDs of other relations, which must be locked.
    const char* relations;

    // Gives a stage and a statement for it. In the stage 'release', the table's name still means
    // the old table. In 'prepare' it means the empty parent, and in 'finish' the parent with its
    // first partition and its indexes.
    const char* steps;

    // A WITH clause for all three.
    const char* with = "";
};

extern const Carried kTable;
extern const Carried kKey;
extern const Carried kIndexes;
extern const Carried kChecks;
extern const Carried kForeignKeys;
extern const Carried kSequences;
extern const Carried kTriggers;
extern const Carried kPolicies;
extern const Carried kStatistics;
extern const Carried kPublications;
extern const Carried kDependents;

// What no statement could carry exactly, from the first partition to the parent.
void share_indexes(Oid first, Oid parent);
void move_identities(Oid first, Oid parent);
void copy_column_statistics(Oid first, Oid parent);

// The first is called before anything changes. The second makes these foreign keys point at the
// parent, which must have no other partition yet.
List* foreign_keys_to(Oid table);
void repoint_foreign_keys(const List* keys, Oid first, Oid parent);

// A name that no constraint in the table's schema has.
inline const char* spare_name(Oid table) {
    return ChooseConstraintName("ulid", nullptr, "moving", class_of(table).relnamespace, NIL);
}

// Raises an error if anything would go on reading the first partition alone.
void check_nothing_is_left(Oid old);

}  // namespace ulid
