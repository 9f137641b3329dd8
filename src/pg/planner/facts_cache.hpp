// Keeps the facts of tables for the connection, until the server's relation cache forgets them.
#pragma once

#include "pg/planner/table_facts.hpp"

namespace ulid {

enum class IdTypes { kNone, kUuidOnly, kOurs };

// The caller has locked the table. This is all that a query on a table without ids pays for.
IdTypes id_types_in(Oid table);

TableFacts facts_of_table(Oid table);

struct TreeFacts {
    TableFacts facts;
    List* members;  // the OIDs of all tables in it, in the current memory context
};

// What holds for a parent and for all its partitions or children, at any depth.
TreeFacts facts_of_tree(Oid parent);

}  // namespace ulid
