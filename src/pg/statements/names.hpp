// Names for statements. Any statement can fire an event trigger that renames, moves or drops
// anything. So tables are known by their OIDs, and their names are looked up again for each
// statement.
#pragma once

#include "pg/server/catalogs.hpp"
#include "pg/server/lists.hpp"

namespace ulid {

inline bool exists(Oid table) { return SearchSysCacheExists1(RELOID, ObjectIdGetDatum(table)); }

inline const char* qualified(Oid schema, const char* name) {
    return quote_qualified_identifier(get_namespace_name(schema), name);
}

// Raises an error if the table has been dropped.
inline const char* qualified_name(Oid table) {
    const FormData_pg_class row = class_of(table);
    return qualified(row.relnamespace, NameStr(row.relname));
}

// The relation's name with the label after it, such that no relation or type in the schema has that
// name. makeObjectName() shortens it, between characters, to make room for the label.
inline const char* free_name(Oid relation, const char* label, Oid schema) {
    const FormData_pg_class like = class_of(relation);
    for (int attempt = 1;; ++attempt) {
        CHECK_FOR_INTERRUPTS();
        const char* name = makeObjectName(NameStr(like.relname), nullptr,
                                          attempt == 1 ? label : psprintf("%s_%d", label, attempt));
        if (!OidIsValid(get_relname_relid(name, schema)) &&
            !SearchSysCacheExists2(TYPENAMENSP, CStringGetDatum(name), ObjectIdGetDatum(schema))) {
            return name;
        }
    }
}

// The clause that puts a new table where this one is. It starts with a space, or is empty.
inline const char* tablespace_clause(const FormData_pg_class& like) {
    if (!OidIsValid(like.reltablespace)) return "";
    return psprintf(" TABLESPACE %s", quote_identifier(get_tablespace_name(like.reltablespace)));
}

// The names of those tables that no trigger has dropped.
inline List* names_of_remaining(const List* tables) {
    List* names = NIL;
    for (const Oid table : each_oid(tables)) {
        if (exists(table)) names = lappend(names, pstrdup(sql_name(table)));
    }
    return names;
}

// For a list of C strings.
inline const char* joined(const List* words, const char* between = ", ") {
    StringInfoData text;
    initStringInfo(&text);
    for (const char* word : each<char>(words))
        appendStringInfo(&text, "%s%s", text.len > 0 ? between : "", word);
    return text.data;
}

}  // namespace ulid
