// Keeps the facts of tables for the connection, until the server's relation cache forgets them.
#pragma once

#include "pg/planner/catalog/table_facts.hpp"

namespace ulid {

enum class IdTypes { kNone, kUuidOnly, kOurs };

// Both hooks ask about the same table, and so do most of a connection's queries in a row.
struct LatestTable {
    Oid table;
    IdTypes types;
};
inline LatestTable latest_table{};

IdTypes look_up_id_types(Oid table);

// The caller has locked the table. This is all that a query on a table without ids pays for.
inline IdTypes id_types_in(Oid table) {
    return table == latest_table.table ? latest_table.types : look_up_id_types(table);
}

TableFacts facts_of_table(Oid table);

// What holds for a parent and for all its partitions or children, at any depth.
TableFacts facts_of_tree(Oid parent);

}  // namespace ulid
