// The kinds of thing that belong to a table, or depend on it. Each has a file, with queries for
// query_catalogs(). All of them run before anything changes.
#pragma once

#include "pg/live_tables/catalog_query.hpp"

namespace ulid {

struct Kind {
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

extern const Kind kTable;
extern const Kind kKey;
extern const Kind kIndexes;
extern const Kind kChecks;
extern const Kind kForeignKeys;
extern const Kind kSequences;
extern const Kind kTriggers;
extern const Kind kPolicies;
extern const Kind kStatistics;
extern const Kind kPublications;
extern const Kind kDependents;

// What no statement could carry exactly, from the first partition to the parent.
void share_indexes(Oid first, Oid parent);
void move_identities(Oid first, Oid parent);
void move_privileges(Oid first, Oid parent);
void copy_column_statistics(Oid first, Oid parent);

// Raises an error if anything would go on reading the first partition alone.
void check_nothing_is_left(Source first);

}  // namespace ulid
