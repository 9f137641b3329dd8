// What the planner needs to know of an id's type: one of ours, or uuid. It is cached for the
// connection.
#pragma once

#include "pg/types/id_kind.hpp"

namespace ulid {

// The functions that the planner may put into a plan.
struct PlanFunctions {
    std::array<Oid, BTMaxStrategyNumber + 1> bounds;  // by strategy; none for equality
    Oid clamped_date;
    Oid clamped_timestamp;
    Oid uuidv7_or_null;
    Oid uuidv7_time;
    Oid round_bound;
    Oid trunc_bound;
    Oid zone_bound;
    Oid zone_is_steady;
    Oid widen_bound;
    Oid tied_bound;
    Oid list_bound;
};

struct TypeFacts {
    Oid type;
    IdKind kind;  // for uuid, that of uuidv7, whose bounds it borrows
    int16 length;
    Oid family;                                          // its btree operator family
    std::array<Oid, BTMaxStrategyNumber + 1> operators;  // by strategy
    Oid to_time;                                         // the cast, which uuid lacks
    PlanFunctions functions;
    Oid v7_last;     // for uuid, the family of uuid_v7_last_ops
    Oid bound_type;  // what functions.bounds return

    // The database has the extension at this library's version. Otherwise the planner adds nothing.
    bool is_current;

    bool is_id() const { return kind != IdKind::kNone; }
    bool is_uuid() const { return type == UUIDOID; }
    bool is_ours() const { return is_id() && !is_uuid(); }
    bool has_uuid_bytes() const;

    // The strategy of one of the type's own operators, or InvalidStrategy.
    int strategy_of(Oid op) const;
};

// For a domain, the facts of the type under it.
TypeFacts facts_of_type(Oid type);

}  // namespace ulid
