// Serial and identity columns. Each keeps its very sequence, and so its counter, its privileges and
// the values that other connections have drawn.
#include "pg/live_tables/carried.hpp"

namespace ulid {
namespace {

// InvalidOid, unless the column is an identity.
Oid identity_of(Oid table, AttrNumber column) {
    Oid sequence = InvalidOid;
    for_each_row(
        DependRelationId, DependReferenceIndexId,
        {{Anum_pg_depend_refclassid, RelationRelationId}, {Anum_pg_depend_refobjid, table}},
        [&](HeapTuple row, TupleDesc /*columns*/) {
            const auto& link = fields_of<FormData_pg_depend>(row);
            if (link.refobjsubid == column && link.deptype == DEPENDENCY_INTERNAL &&
                link.classid == RelationRelationId &&
                get_rel_relkind(link.objid) == RELKIND_SEQUENCE) {
                sequence = link.objid;
            }
        });
    return sequence;
}

// As process_owned_by() does, which refuses this for an identity.
void give_to(Oid table, AttrNumber column, Oid sequence) {
    deleteDependencyRecordsForClass(RelationRelationId, sequence, RelationRelationId,
                                    DEPENDENCY_INTERNAL);
    const ObjectAddress owned{RelationRelationId, sequence, 0};
    const ObjectAddress owner{RelationRelationId, table, column};
    recordDependencyOn(&owned, &owner, DEPENDENCY_INTERNAL);
    CommandCounterIncrement();
}

}  // namespace

const Carried kSequences{nullptr, nullptr, R"sql(
    SELECT 'prepare', format('ALTER SEQUENCE %s OWNED BY %s.%I', objid::regclass, $1, attname)
    FROM pg_depend JOIN pg_sequence ON seqrelid = objid JOIN pg_attribute ON (attrelid, attnum) = (refobjid, refobjsubid)
    WHERE (classid, refclassid, refobjid, deptype) = ('pg_class'::regclass, 'pg_class'::regclass, $1, 'a')
    )sql"};

// LIKE has given the parent new sequences. They change places with the old ones, and are dropped.
void move_identities(Oid first, Oid parent) {
    for (AttrNumber column = 1; column <= class_of(first).relnatts; ++column) {
        const Oid sequence = identity_of(first, column);
        if (!OidIsValid(sequence)) continue;
        const AttrNumber theirs = column_in(parent, first, column);
        give_to(first, column, identity_of(parent, theirs));
        give_to(parent, theirs, sequence);
        alter_table(first, psprintf("ALTER %s DROP IDENTITY",
                                    quote_identifier(get_attname(first, column, false))));
    }
}

}  // namespace ulid
