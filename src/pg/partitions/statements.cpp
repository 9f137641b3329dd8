#include "pg/partitions/statements.hpp"

#include "pg/server/catalogs.hpp"
#include "pg/server/lists.hpp"

namespace ulid {

bool exists(Oid table) { return SearchSysCacheExists1(RELOID, ObjectIdGetDatum(table)); }

const char* qualified_name(Oid table) {
    if (!exists(table)) no_such_table(table);
    return quote_qualified_identifier(get_namespace_name(get_rel_namespace(table)),
                                      get_rel_name(table));
}

std::uint64_t run(const char* statement) {
    CHECK_FOR_INTERRUPTS();
    if (SPI_connect() != SPI_OK_CONNECT || SPI_execute(statement, false, 0) < 0) {
        elog(ERROR, "could not run \"%s\"", statement);
    }
    const std::uint64_t rows = SPI_processed;
    SPI_finish();
    return rows;
}

// SPI does not report the OID, and looking the name up afterwards is not enough. By then
// ddl_command_end has fired, and its trigger may have moved the table, or given its name to another
// table, which we would then attach. DefineRelation() returns the OID, but would hide the statement
// from event triggers and from extensions such as Citus. The server calls object_access_hook before
// that trigger.
Oid run_creation(const char* statement, Oid schema, const char* name) {
    struct Watch {
        Oid schema;
        const char* name;
        Oid found;
    };
    static Watch* watch = nullptr;
    static object_access_hook_type next_hook = nullptr;
    const object_access_hook_type hook = [](ObjectAccessType access, Oid catalog, Oid object,
                                            int part, void* argument) {
        if (next_hook != nullptr) next_hook(access, catalog, object, part, argument);
        if (watch == nullptr || OidIsValid(watch->found) || access != OAT_POST_CREATE ||
            catalog != RelationRelationId || part != 0) {
            return;
        }
        Relation made = RelationIdGetRelation(object);
        if (made == nullptr) return;
        if (RelationGetNamespace(made) == watch->schema &&
            std::strcmp(RelationGetRelationName(made), watch->name) == 0) {
            watch->found = object;
        }
        RelationClose(made);
    };
    static bool installed = false;
    if (!std::exchange(installed, true)) next_hook = std::exchange(object_access_hook, hook);

    Watch* const mine = boxed(Watch{schema, name, InvalidOid});
    Watch* const outer = std::exchange(watch, mine);
    PG_TRY();
    { run(statement); }
    PG_FINALLY();
    {
        watch = outer;
        // The hook stays if a library that was loaded meanwhile has chained to it.
        if (outer == nullptr && object_access_hook == hook) {
            object_access_hook = next_hook;
            installed = false;
        }
    }
    PG_END_TRY();
    return OidIsValid(mine->found) ? mine->found : get_relname_relid(name, schema);
}

}  // namespace ulid
