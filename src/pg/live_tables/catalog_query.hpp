// Queries on the catalogs about the table that is to be partitioned.
#pragma once

#include "pg/server/lists.hpp"

namespace ulid {

struct Source {
    Oid table;
    AttrNumber key;
};

// The values as text. Null is a null pointer.
using Row = std::array<const char*, 5>;

// A list of Row. $1 is the table as a regclass, and $2 the key's number. The query sees what is
// committed now at any isolation level. Only pg_catalog is on its search path, so the names that it
// prints have their schemas.
List* query_catalogs(const char* query, Source source);

inline Oid oid_in(const char* text) { return atooid(text); }

// Until the end of the subtransaction, these settings make printed definitions read back as they
// were. Users' event triggers keep their schemas on the search path.
void set_up_for_definitions();

}  // namespace ulid
