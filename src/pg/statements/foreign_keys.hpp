#pragma once

#include "pg/statements/statements.hpp"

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

// A foreign key as it was declared, to be added again. The definition names the referenced table.
struct SavedForeignKey {
    FormData_pg_constraint row;
    const char* definition;
    const char* comment;
};

inline SavedForeignKey* save(const FormData_pg_constraint& key) {
    const Datum definition = DirectFunctionCall1(pg_get_constraintdef, ObjectIdGetDatum(key.oid));
    return boxed(SavedForeignKey{key, TextDatumGetCString(definition),
                                 GetComment(key.oid, ConstraintRelationId, 0)});
}

// It is not validated: see add_unvalidated(). A trigger may have given the name to another table.
inline void add_again(const SavedForeignKey& key, Oid referring, Oid referenced) {
    const char* name = NameStr(key.row.conname);
    // The server may have given the name to what it derived from another key for a partition.
    const auto rival = constraint_row(get_relation_constraint_oid(referring, name, true));
    if (rival && !is_declared(*rival)) {
        RenameConstraintById(rival->oid,
                             ChooseConstraintName(name, nullptr, "part", rival->connamespace, NIL));
        CommandCounterIncrement();
    }
    add_unvalidated(referring, name, key.definition);
    const auto added = constraint_row(get_relation_constraint_oid(referring, name, true));
    if (!added || added->confrelid != referenced) changed_meanwhile(referenced);
    // pg_get_constraintdef() reads the catalog as the transaction's snapshot sees it.
    if (added->condeferrable != key.row.condeferrable ||
        added->condeferred != key.row.condeferred || added->convalidated != key.row.convalidated) {
        ereport(ERROR, errcode(ERRCODE_T_R_SERIALIZATION_FAILURE),
                errmsg("foreign key \"%s\" was changed after this transaction's snapshot", name));
    }
    CreateComments(added->oid, ConstraintRelationId, 0, key.comment);
}

}  // namespace ulid
