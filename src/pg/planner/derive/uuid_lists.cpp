#include "pg/planner/derive/uuid_lists.hpp"

namespace ulid {

Node* list_condition_as_uuid(const PlannedTable& table, Node* condition) {
    const ScalarArrayOpExpr* list = NODE_AS(ScalarArrayOpExpr, condition);
    Var* column =
        list != nullptr && list->useOr ? table.own_column(argument(list->args, 0)) : nullptr;
    if (column == nullptr) return nullptr;
    const auto has_uuid_class = [column](IndexOptInfo* index) {
        for (int i = 0; i < index->nkeycolumns; ++i) {
            if (index->opcintype[i] == UUIDOID && match_index_to_operand(as_node(column), i, index))
                return true;
        }
        return false;
    };
    bool wanted = false;
    for (IndexOptInfo* index : each<IndexOptInfo>(table.rel->indexlist))
        wanted = wanted || has_uuid_class(index);
    if (!wanted) return nullptr;
    const TypeFacts type = facts_of_type(column->vartype);
    if (!type.is_ours() || !type.has_uuid_bytes() ||
        list->opno != type.operators[BTEqualStrategyNumber])
        return nullptr;

    Node* values = argument(list->args, 1);
    values = coerce_to_target_type(nullptr, values, exprType(values), UUIDARRAYOID, -1,
                                   COERCION_IMPLICIT, COERCE_IMPLICIT_CAST, -1);
    if (values == nullptr) return nullptr;
    auto* other = makeNode(ScalarArrayOpExpr);
    other->opno = btree_operator(UUIDOID, BTEqualStrategyNumber);
    other->opfuncid = get_opcode(other->opno);
    other->useOr = true;
    other->args = lappend(list_of(relabeled(as_node(column), UUIDOID)),
                          eval_const_expressions(table.root, values));
    other->location = -1;
    return as_node(other);
}

}  // namespace ulid
