#include "pg/guards/guards.hpp"

#include "pg/server/sql_function.hpp"

namespace ulid {

SQL_FUNCTION(id_guard_columns) {
    if (!CALLED_AS_EVENT_TRIGGER(fcinfo)) {
        ereport(ERROR, errcode(ERRCODE_E_R_I_E_EVENT_TRIGGER_PROTOCOL_VIOLATED),
                errmsg("id_guard_columns() was not called as an event trigger"));
    }
    Node* statement = reinterpret_cast<EventTriggerData*>(fcinfo->context)->parsetree;
    auto* alter = NODE_AS(AlterTableStmt, statement);
    for (const AlterTableCmd* command : each<AlterTableCmd>(alter != nullptr ? alter->cmds : NIL)) {
        if (command->subtype == AT_AddConstraint) guard_tie(command->def);
        if (command->subtype == AT_AlterColumnType) guard_type_change(alter, *command);
    }
    if (const auto* drop = NODE_AS(DropStmt, statement)) guard_extensions(drop);
    PG_RETURN_VOID();
}

}  // namespace ulid
