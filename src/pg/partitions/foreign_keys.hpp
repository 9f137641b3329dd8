#pragma once

#include "pg/server/catalogs.hpp"

namespace ulid {

// Calls visit() for each foreign key of the database: pg_constraint has no index on the referenced
// table. A partition's share of its parent's foreign key has a row of its own, at either end.
template <class Visit>
void for_each_foreign_key(Visit visit) {
    for_each_row(ConstraintRelationId, InvalidOid, {}, [&](HeapTuple row, TupleDesc /*columns*/) {
        const auto& constraint = fields_of<FormData_pg_constraint>(row);
        if (constraint.contype == CONSTRAINT_FOREIGN) visit(constraint);
    });
}

// The key as it was declared, and not a partition's share of it.
inline bool is_declared(const FormData_pg_constraint& key) { return !OidIsValid(key.conparentid); }

inline bool is_self_reference(const FormData_pg_constraint& key, Oid table) {
    return is_declared(key) && key.conrelid == table && key.confrelid == table;
}

inline bool refers_to_partitions(const FormData_pg_constraint& key) {
    return is_declared(key) && get_rel_relkind(key.confrelid) == RELKIND_PARTITIONED_TABLE;
}

}  // namespace ulid
