// Runs SQL with the caller's rights.
#pragma once

#include "pg/server/postgres_api.hpp"

namespace ulid {

bool exists(Oid table);

// These two raise an error if the table has been dropped. The name is quoted, and has its schema.
FormData_pg_class class_of(Oid table);
const char* qualified_name(Oid table);

// The clause that puts a new table where this one is. It starts with a space, or is empty.
const char* tablespace_clause(const FormData_pg_class& like);

// A list of C strings, with commas between them.
const char* joined(const List* words);

void run(const char* statement);

// The text is only shown, as to event triggers.
void run_parsed(Node* statement, const char* text);

void drop_constraint(Oid table, const char* name);

// Runs an ALTER TABLE that adds one constraint, which is marked as valid but is not validated. The
// caller must prove that it holds, under a lock that keeps writers out. It does so afterwards,
// since the statement can fire triggers.
void run_without_validation(const char* statement);

// Runs a CREATE TABLE for that name, and returns the new table's OID.
Oid run_creation(const char* statement, Oid schema, const char* name);

}  // namespace ulid
