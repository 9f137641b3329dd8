// What the planner needs to know of one of our types. It is cached for the connection.
#pragma once

#include "pg/types/id_kind.hpp"

namespace ulid {

struct TypeFacts {
    Oid type;
    IdKind kind;
    Oid family;  // its btree family
    Oid to_time;

    // These came with 1.1. Without them, nothing is rewritten.
    std::array<Oid, BTMaxStrategyNumber + 1> bounds;  // by strategy; none for equality
    Oid from_date;
    Oid from_timestamp;
    Oid uuidv7_or_null;
    bool is_complete;
    bool is_public;  // anyone may call all that a rewrite puts into a query

    bool is_ours() const { return kind != IdKind::kNone; }
    bool meets_uuid() const {
        return is_ours() && with_type(kind, [](auto ours) { return ours.kCastsToUuid; });
    }

    // Whether conditions may be rewritten in this query.
    bool allows_rewrites(PlannerInfo* root) const;
};

// For a domain, the facts of the type under it.
TypeFacts facts_of_type(Oid type);

}  // namespace ulid
