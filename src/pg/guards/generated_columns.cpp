#include "pg/guards/guards.hpp"
#include "pg/planner/catalog/type_facts.hpp"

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
                   sql_name(table)),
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

}  // namespace

// The lookup checks the owner, and the locks are those that the statement is about to take.
void guard_type_change(AlterTableStmt* statement, const AlterTableCmd& command) {
    const Oid named = AlterTableLookupRelation(statement, AccessExclusiveLock);
    if (!OidIsValid(named)) return;
    const bool is_type = get_rel_relkind(named) == RELKIND_COMPOSITE_TYPE;
    for (const Oid top : each_oid(is_type ? tables_of_type(named) : lappend_oid(NIL, named))) {
        for (const Oid table : each_oid(find_all_inheritors(top, AccessExclusiveLock, nullptr)))
            guard_column(table, command);
    }
}

}  // namespace ulid
