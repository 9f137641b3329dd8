// Identity columns. Each keeps its very sequence, as a serial column does.
#include "pg/live_tables/handover.hpp"

namespace ulid {
namespace {

Oid identity_of(Oid table, AttrNumber column) {
    for (const Oid sequence : each_oid(getOwnedSequences(table))) {
        Oid owner = InvalidOid;
        int32 number = 0;
        if (sequenceIsOwned(sequence, DEPENDENCY_INTERNAL, &owner, &number) && number == column)
            return sequence;
    }
    changed_meanwhile(table);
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

// The heir gets a new sequence, which changes places with the old one, and is then dropped.
void move_identities(Oid old, Oid heir) {
    for (AttrNumber column = 1; column <= class_of(old).relnatts; ++column) {
        const auto row = attribute_row(old, column);
        if (!row || row->attidentity == '\0') continue;
        const char* name = quote_identifier(NameStr(row->attname));
        const char* when = row->attidentity == ATTRIBUTE_IDENTITY_ALWAYS ? "ALWAYS" : "BY DEFAULT";
        alter_table(heir, psprintf("ALTER %s ADD GENERATED %s AS IDENTITY", name, when));
        const AttrNumber theirs = column_in(heir, old, column);
        const Oid sequence = identity_of(old, column);
        give_to(old, column, identity_of(heir, theirs));
        give_to(heir, theirs, sequence);
        alter_table(old, psprintf("ALTER %s DROP IDENTITY", name));
    }
}

}  // namespace ulid
