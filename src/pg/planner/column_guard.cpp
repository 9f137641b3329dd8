// The event trigger. It refuses two statements that the server would get wrong for a column that is
// generated from an id, and a CHECK of id_time_within() that no row could pass. It does nothing
// else.
#include "pg/planner/catalog/type_facts.hpp"
#include "pg/server/nodes.hpp"
#include "pg/types/time_within.hpp"

namespace ulid {
namespace {

bool is_time_of_id(Node* node) {
    const FuncExpr* call = as_call_of_one(node);
    return call != nullptr && call->funcresulttype == TIMESTAMPTZOID &&
           facts_of_type(exprType(argument(call->args, 0))).is_id();
}

// ATExecAlterColumnType() casts the stored values. From the expression it takes the cast to the old
// type, and adds one to the new. If the first cast lost anything, the catalogs then claim values
// that the column does not have, and the planner believes them. Older minor releases also allow
// USING.
bool would_be_falsified(const FormData_pg_attribute& column, Node* expression, ColumnDef* change) {
    if (column.attgenerated != ATTRIBUTE_GENERATED_STORED || !any_node(expression, is_time_of_id)) {
        return false;
    }
    if (change->raw_default != nullptr) return true;
    Oid type = InvalidOid;
    int32 modifier = -1;
    typenameTypeIdAndMod(nullptr, change->typeName, &type, &modifier);
    if (type == column.atttypid && modifier == column.atttypmod) return false;
    const Unrounded stored = without_rounding(expression);
    const Unrounded kept = without_rounding(strip_implicit_coercions(expression));
    return stored.value != kept.value || stored.casts != kept.casts;
}

void guard_column(Oid table, const AlterTableCmd& command) {
    for_each_generated_column(table, [&](const FormData_pg_attribute& column, Node* expression) {
        if (std::strcmp(NameStr(column.attname), command.name) != 0 ||
            !would_be_falsified(column, expression, castNode(ColumnDef, command.def))) {
            return;
        }
        ereport(
            ERROR, errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
            errmsg("cannot change the type of generated column \"%s\" of %s", command.name,
                   display_name(table)),
            errdetail("Its values would not be computed again, and so would not be the id's time."),
            errhint("Drop the column, and add it again with the new type."));
    });
}

// The tables that ALTER TYPE ... CASCADE reaches.
List* tables_of_type(Oid composite) {
    List* tables = NIL;
    for_each_row(RelationRelationId, InvalidOid,
                 {{Anum_pg_class_reloftype, get_rel_type_id(composite)}},
                 [&](HeapTuple row, TupleDesc /*columns*/) {
                     tables = lappend_oid(tables, fields_of<FormData_pg_class>(row).oid);
                 });
    return tables;
}

// The value of a literal, with or without a cast. Null for anything else.
const Const* literal_as(Oid type, Node* written) {
    const TypeCast* cast = NODE_AS(TypeCast, written);
    if (NODE_AS(A_Const, cast != nullptr ? cast->arg : written) == nullptr) return nullptr;
    ParseState* parser = make_parsestate(nullptr);
    Node* value = transformExpr(parser, static_cast<Node*>(copyObjectImpl(written)),
                                EXPR_KIND_CHECK_CONSTRAINT);
    value = coerce_to_target_type(parser, value, exprType(value), type, -1, COERCION_IMPLICIT,
                                  COERCE_IMPLICIT_CAST, -1);
    return NODE_AS(Const, eval_const_expressions(nullptr, value));
}

Node* written_argument(const FuncCall& call, int position, std::string_view name) {
    for (Node* given : each<Node>(call.args)) {
        const auto* named = NODE_AS(NamedArgExpr, given);
        if (named != nullptr && named->name == name) return as_node(named->arg);
    }
    return position < list_length(call.args) ? argument(call.args, position) : nullptr;
}

// The server does not run a CHECK that is added as NOT VALID, so a bad argument would first show
// when every write fails. This looks at the literals in the statement as it was written.
void guard_tie(Node* definition) {
    const Constraint* check = NODE_AS(Constraint, definition);
    const FuncCall* call = check != nullptr ? NODE_AS(FuncCall, check->raw_expr) : nullptr;
    if (call == nullptr || std::strcmp(strVal(llast(call->funcname)), "id_time_within") != 0) {
        return;
    }
    const Const* distance = literal_as(INTERVALOID, written_argument(*call, 2, "distance"));
    const Const* others = literal_as(TIMESTAMPTZOID, written_argument(*call, 3, "others_before"));
    for (const Const* given : {distance, others}) {
        if (given == nullptr || !given->constisnull) continue;
        ereport(
            ERROR, errcode(ERRCODE_NULL_VALUE_NOT_ALLOWED),
            errmsg("\"%s\" must not be null", given == distance ? "distance" : "others_before"));
    }
    if (distance != nullptr) checked_distance(*DatumGetIntervalP(distance->constvalue));
}

// The lookup checks the owner, and the locks are those that the statement is about to take.
void guard_commands(AlterTableStmt* statement) {
    for (const AlterTableCmd* command : each<AlterTableCmd>(statement->cmds)) {
        if (command->subtype == AT_AddConstraint) guard_tie(command->def);
        if (command->subtype != AT_AlterColumnType) continue;
        const Oid named = AlterTableLookupRelation(statement, AccessExclusiveLock);
        if (!OidIsValid(named)) return;
        const bool is_type = get_rel_relkind(named) == RELKIND_COMPOSITE_TYPE;
        for (const Oid top : each_oid(is_type ? tables_of_type(named) : lappend_oid(NIL, named))) {
            for (const Oid table :
                 each_oid(find_all_inheritors(top, AccessExclusiveLock, nullptr))) {
                guard_column(table, *command);
            }
        }
    }
}

// Calls visit() for what depends on the object in that way.
template <class Visit>
void for_each_dependent(Oid catalog, Oid object, DependencyType kind, Visit visit) {
    for_each_row(DependRelationId, DependReferenceIndexId,
                 {{Anum_pg_depend_refclassid, catalog}, {Anum_pg_depend_refobjid, object}},
                 [&](HeapTuple row, TupleDesc /*columns*/) {
                     const auto& link = fields_of<FormData_pg_depend>(row);
                     if (link.deptype == kind)
                         visit(ObjectAddress{link.classid, link.objid, link.objsubid});
                 });
}

// PostgreSQL 14 lets a generated column go with the functions in its expression, without a word,
// and even after DROP EXPRESSION. Later versions have no such dependencies.
void guard_extension(const char* name) {
    StringInfoData columns;
    initStringInfo(&columns);
    const auto note_column = [&](const ObjectAddress& object) {
        if (object.classId != RelationRelationId || object.objectSubId == 0) return;
        appendStringInfo(&columns, "%s%s", columns.len > 0 ? ", " : "",
                         getObjectDescription(&object, false));
    };
    for_each_dependent(ExtensionRelationId, get_extension_oid(name, true), DEPENDENCY_EXTENSION,
                       [&](const ObjectAddress& member) {
                           for_each_dependent(member.classId, member.objectId, DEPENDENCY_AUTO,
                                              note_column);
                       });
    if (columns.len == 0) return;
    ereport(ERROR, errcode(ERRCODE_DEPENDENT_OBJECTS_STILL_EXIST),
            errmsg("cannot drop extension %s because columns depend on it", name),
            errdetail("These are or once were generated by its functions: %s.", columns.data),
            errhint("Copy each to an ordinary column and drop it, or use DROP ... CASCADE to drop "
                    "them too."));
}

void guard_extensions(const DropStmt* statement) {
    if (statement->removeType != OBJECT_EXTENSION || statement->behavior == DROP_CASCADE) return;
    for (Node* object : each<Node>(statement->objects)) {
        const std::string_view name = strVal(object);
        if (name == "ulid" || name == "ulid_typeid") guard_extension(name.data());
    }
}

}  // namespace

SQL_FUNCTION(id_guard_columns) {
    if (!CALLED_AS_EVENT_TRIGGER(fcinfo)) {
        ereport(ERROR, errcode(ERRCODE_E_R_I_E_EVENT_TRIGGER_PROTOCOL_VIOLATED),
                errmsg("id_guard_columns() was not called as an event trigger"));
    }
    Node* statement = reinterpret_cast<EventTriggerData*>(fcinfo->context)->parsetree;
    if (auto* alter = NODE_AS(AlterTableStmt, statement)) guard_commands(alter);
    if (const auto* drop = NODE_AS(DropStmt, statement)) guard_extensions(drop);
    PG_RETURN_VOID();
}

}  // namespace ulid
