// Queries on the catalogs.
#pragma once

#include "pg/server/lists.hpp"

namespace ulid {

// These are $1, $2 and $3. The tables are given as regclass, and the second may be null.
struct QueryArguments {
    Oid table;
    AttrNumber key = InvalidAttrNumber;
    Oid other = InvalidOid;
};

// The values as text. Null is a null pointer.
using Row = std::array<const char*, 2>;

// A list of Row. The query sees what is committed now at any isolation level. Only pg_catalog is
// on its search path, so the names that it prints have their schemas.
List* query_catalogs(const char* query, QueryArguments arguments);

}  // namespace ulid
