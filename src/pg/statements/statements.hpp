// Runs SQL with the caller's rights, unless it could call the functions of a table's owner.
#pragma once

#include "pg/server/as_owner.hpp"
#include "pg/statements/names.hpp"

namespace ulid {

void run(const char* statement);

// The text is only shown, as to event triggers.
void run_parsed(Node* statement, const char* text);

inline void alter_table(Oid table, const char* action) {
    run(psprintf("ALTER TABLE %s %s", qualified_name(table), action));
}

inline void drop_constraint(Oid table, const char* name) {
    alter_table(table, psprintf("DROP CONSTRAINT %s", quote_identifier(name)));
}

// These two simplify the tables' expressions, and check foreign keys by queries. A caller who could
// not hand a new partition over still owns it, and has the rights of the parent's owner too.
inline void attach_partition(Oid parent, Oid partition, const char* bounds) {
    const char* action = psprintf("ATTACH PARTITION %s %s", qualified_name(partition), bounds);
    as_owner(partition, [&] { alter_table(parent, action); });
}

inline void detach_partition(Oid parent, Oid partition) {
    const char* action = psprintf("DETACH PARTITION %s", qualified_name(partition));
    as_owner(parent, [&] { alter_table(parent, action); });
}

inline void rename_table(Oid table, const char* name) {
    alter_table(table, psprintf("RENAME TO %s", quote_identifier(name)));
}

// Adds a constraint that is marked as valid, but is not validated. The caller must prove that it
// holds, under a lock that keeps writers out. It does so afterwards, since the statement can fire
// triggers.
void add_unvalidated(Oid table, const char* name, const char* definition);

// Returns the new table's OID.
Oid create_table(Oid schema, const char* name, const char* definition);

[[noreturn]] inline void changed_meanwhile(Oid table) {
    ereport(ERROR, errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
            errmsg("a trigger changed \"%s\" in the middle of the call", display_name(table)));
}

}  // namespace ulid
