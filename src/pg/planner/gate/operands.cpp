#include "pg/planner/gate/operands.hpp"

#include "pg/planner/catalog/function_facts.hpp"

namespace ulid {
namespace {

template <class Item>
bool is_among(Item item, std::initializer_list<Item> items) {
    return std::find(items.begin(), items.end(), item) != items.end();
}

// These have no state, and give the same value twice. A subplan is not among them.
bool is_known_kind(const Node* node) {
    return is_among(nodeTag(node), {T_Var,
                                    T_Const,
                                    T_Param,
                                    T_OpExpr,
                                    T_FuncExpr,
                                    T_RelabelType,
                                    T_NullTest,
                                    T_List,
                                    T_BoolExpr,
                                    T_BooleanTest,
                                    T_DistinctExpr,
                                    T_ScalarArrayOpExpr,
                                    T_ArrayExpr,
                                    T_ArrayCoerceExpr,
                                    T_CoerceViaIO,
                                    T_CoerceToDomain,
                                    T_CoalesceExpr,
                                    T_MinMaxExpr,
                                    T_NullIfExpr,
                                    T_RowCompareExpr,
                                    T_CaseExpr,
                                    T_CaseTestExpr,
                                    T_FieldSelect,
                                    T_SubscriptingRef,
                                    T_PlaceHolderVar,
                                    T_SQLValueFunction});
}

// What the planner cannot foresee.
bool is_input(const Node* node) {
    return is_among(nodeTag(node), {T_Param, T_Var, T_PlaceHolderVar});
}

bool has_input(Node* value) { return any_node(value, is_input); }

bool is_number_or_time(Node* value) {
    return is_among(TypeCategory(exprType(value)),
                    {TYPCATEGORY_NUMERIC, TYPCATEGORY_DATETIME, TYPCATEGORY_TIMESPAN});
}

// Empty, unless it is the server's own.
std::string_view built_in_name(Oid object, char* (*name_of)(Oid)) {
    return object < FirstNormalObjectId ? name_of(object) : "";
}

// For numbers and times, these fail only if the result is out of range.
bool is_arithmetic_call(std::string_view name, const List* arguments) {
    for (Node* given : each<Node>(arguments)) {
        if (has_input(given) && !is_number_or_time(given)) return false;
    }
    if (name == "/") return !has_input(argument(arguments, 1));
    return is_among<std::string_view>(
        name,
        {"+", "-", "*", "date", "timestamp", "timestamptz", "interval", "int4", "int8", "float8",
         "numeric", "date_trunc", "date_smaller", "timezone", "to_timestamp", "make_interval"});
}

// A leakproof function raises no error that depends on its arguments, and nor do those of ours that
// take a unit or a zone.
bool is_arithmetic_step(Node* step) {
    if (const OpExpr* op = NODE_AS(OpExpr, step)) {
        return is_arithmetic_call(built_in_name(op->opno, get_opname), op->args);
    }
    if (const FuncExpr* call = NODE_AS(FuncExpr, step)) {
        return get_func_leakproof(call->funcid) ||
               is_among<std::string_view>(
                   entry_point_of(call->funcid),
                   {"id_trunc_bound", "id_zone_bound", "id_zone_is_steady"}) ||
               is_arithmetic_call(built_in_name(call->funcid, get_func_name), call->args);
    }
    if (const auto* cast = NODE_AS(ArrayCoerceExpr, step)) {
        return IsA(without_relabeling(as_node(cast->elemexpr)), CaseTestExpr);
    }
    return is_among(nodeTag(step), {T_RelabelType, T_FieldSelect, T_CoalesceExpr, T_MinMaxExpr,
                                    T_ArrayExpr, T_List});
}

// In `$1 = '' OR at > $1::timestamptz`, the cast is right only behind its guard. So a parameter or
// a column may go into a bound through arithmetic alone. A value that has neither is safe, since
// the server has worked it out already, for its estimate.
bool could_need_guard(Node* value) {
    if (is_input(value) || !has_input(value)) return false;
    return !is_arithmetic_step(value) || any_child(value, could_need_guard);
}

// The values in a condition are its largest parts that have none of the table's columns.
bool has_unfit_value(const PlannedTable& table, Node* node, bool is_from_join) {
    if (table.is_value(node)) {
        return (!is_from_join && contain_var_clause(node)) || could_need_guard(node);
    }
    return any_child(node, [&](Node* part) { return has_unfit_value(table, part, is_from_join); });
}

// What we add must not make a query fail for want of a privilege that it did not need.
bool is_unfit_function(Oid function, void* planner) {
    const FunctionFacts facts = facts_of_function(function);
    if (facts.is_volatile) return true;
    if (facts.is_public) return false;
    static_cast<PlannerInfo*>(planner)->glob->dependsOnRole = true;
    return object_aclcheck(ProcedureRelationId, function, GetUserId(), ACL_EXECUTE) != ACLCHECK_OK;
}

}  // namespace

bool may_be_copied(const PlannedTable& table, Node* condition, bool is_from_join) {
    const auto is_unfit = [&](Node* node) {
        return !is_known_kind(node) || check_functions_in_node(node, is_unfit_function, table.root);
    };
    return !any_node(condition, is_unfit) && !has_unfit_value(table, condition, is_from_join);
}

}  // namespace ulid
