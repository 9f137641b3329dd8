// What the planner needs to know of a table, or of a parent with all its partitions or children.
#pragma once

#include "pg/server/postgres_api.hpp"

#include "core/ids/short_list.hpp"
#include "pg/types/time_within.hpp"
#include "pg/types/uuid_versions.hpp"

namespace ulid {

// Where a column stands in the partition keys of a tree.
struct KeyUse {
    bool ends_range_key;   // bounds on it can prune
    bool is_in_other_key;  // it is in a list key, or in a range key but not last
    bool is_v7_last;       // one of these keys has uuid_v7_last_ops
};

// A column of one of our types or of uuid, or of a domain over one.
struct IdColumn {
    AttrNumber number;
    bool is_ours;
    UuidVersions by_type;
    UuidVersions versions;  // with what the constraints prove
    bool is_checked;        // a CHECK compares it with something
    KeyUse key;
    // The transaction that has made it NOT NULL, if one has. This is not kept for a tree.
    std::optional<TransactionId> not_null_since;
};

// A stored generated column that holds an id's time. If it is a timestamp, that is in UTC.
struct TimeColumn {
    AttrNumber number;
    AttrNumber id;
    Oid function;  // what gives the time
    int digits;    // to which it is rounded
    bool is_not_null;
};

// An ordinary column that a validated CHECK ties to an id.
struct TiedColumn {
    AttrNumber number;
    Tie tie;
    KeyUse key;
};

struct TableFacts {
    ShortList<IdColumn, 32> ids;
    ShortList<TimeColumn, 8> times;
    ShortList<TiedColumn, 4> tied;
    bool has_foreign_table;
    bool has_default_partition;
    bool has_default_under_several_columns;
    // The columns whose comparisons with a uuid an index or a partition key needs as they are.
    std::bitset<MaxHeapAttributeNumber + 1> kept_as_uuid;

    // These two lists are in the current memory context.
    List* members;  // the OIDs of the partitions or children, at any depth
    // The transactions that made the constraints on the ids and their times, and the partitions
    // beside a default one. Those that every snapshot sees are left out.
    List* recent_changes;

    // Null for another column, and for one beyond the room of the list.
    const IdColumn* id(AttrNumber number) const;
    const TimeColumn* time(AttrNumber number) const;
    const TiedColumn* tie(AttrNumber number) const;
    const KeyUse* key_use(AttrNumber number) const;

    // Leaves what holds for a row that was deleted before the constraints were added.
    void forget_constraints();
};

// This reads the catalogs alone. So partitions that get pruned are never locked, and a table that
// is dropped meanwhile just seems to have no columns.
TableFacts read_facts(Oid table);

// Makes the parent's facts those that hold for the child too. A partition or a child can have its
// own column numbers, its own generation expressions and its own constraints.
void add_child(TableFacts& facts, Oid parent, const TableFacts& of_child, Oid child);

}  // namespace ulid
