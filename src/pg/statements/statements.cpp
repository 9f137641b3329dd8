#include "pg/statements/statements.hpp"

#include "pg/server/nodes.hpp"

namespace ulid {

void run(const char* statement) {
    CHECK_FOR_INTERRUPTS();
    if (SPI_connect() != SPI_OK_CONNECT || SPI_execute(statement, false, 0) < 0) {
        elog(ERROR, "could not run \"%s\"", statement);
    }
    SPI_finish();
}

void run_parsed(Node* statement, const char* text) {
    auto* plan = makeNode(PlannedStmt);
    plan->commandType = CMD_UTILITY;
    plan->utilityStmt = statement;
    ProcessUtility(plan, text, false, PROCESS_UTILITY_QUERY, nullptr, nullptr, None_Receiver,
                   nullptr);
    CommandCounterIncrement();
}

// No SQL spells this. NOT VALID sets skip_validation too, but it also clears initially_valid.
void add_unvalidated(Oid table, const char* name, const char* definition) {
    const char* statement = psprintf("ALTER TABLE %s ADD CONSTRAINT %s %s", qualified_name(table),
                                     quote_identifier(name), definition);
    const auto* parsed = item_at<RawStmt>(raw_parser(statement, RAW_PARSE_DEFAULT), 0);
    const List* commands = castNode(AlterTableStmt, parsed->stmt)->cmds;
    castNode(Constraint, item_at<AlterTableCmd>(commands, 0)->def)->skip_validation = true;
    run_parsed(parsed->stmt, statement);
}

// SPI does not report the OID, and looking the name up afterwards is not enough. By then
// ddl_command_end has fired, and its trigger may have moved the table, or given its name to another
// table, which we would then attach. DefineRelation() returns the OID, but would hide the statement
// from event triggers and from extensions such as Citus. The server calls object_access_hook before
// that trigger.
Oid create_table(Oid schema, const char* name, const char* definition) {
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
    { run(psprintf("CREATE TABLE %s %s", qualified(schema, name), definition)); }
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
