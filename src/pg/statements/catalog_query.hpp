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

// Whether the names that a query prints have their schemas, or only where the search path needs it.
enum class Names { kQualified, kByPath };

// A list of Row. The query sees what is committed now at any isolation level, and calls only
// pg_catalog's functions and operators.
List* query_catalogs(const char* query, QueryArguments arguments, Names names = Names::kQualified);

}  // namespace ulid
