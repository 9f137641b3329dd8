#include "pg/snowflake/column_default.hpp"

#include "pg/server/as_owner.hpp"
#include "pg/server/nodes.hpp"
#include "pg/snowflake/epoch.hpp"
#include "pg/types/id_kind.hpp"

namespace ulid {
namespace {

Node* without_casts(Node* node) {
    for (;;) {
        node = strip_implicit_coercions(without_relabeling(node));
        const FuncExpr* call = NODE_AS(FuncExpr, node);
        if (call != nullptr && call->funcformat == COERCE_EXPLICIT_CAST) {
            node = argument(call->args, 0);
        } else if (const CoerceToDomain* domain = NODE_AS(CoerceToDomain, node)) {
            node = as_node(domain->arg);
        } else if (const CoerceViaIO* through_text = NODE_AS(CoerceViaIO, node)) {
            node = as_node(through_text->arg);
        } else if (!IsA(node, RelabelType)) {
            return node;
        }
    }
}

}  // namespace

NumberSource source_of_numbers(Relation table, AttrNumber column) {
    if (TupleDescAttr(RelationGetDescr(table), column - 1)->attidentity != 0) {
        return {std::nullopt, true, InvalidOid};
    }
    // Simplifying fills in an argument that was left out, and inlines a function in SQL.
    Node* given = simplified(table->rd_id, build_column_default(table, column));
    const FuncExpr* call = given != nullptr ? as_call_of_one(without_casts(given)) : nullptr;
    if (call == nullptr) return {};
    const Const* named = NODE_AS(Const, argument(call->args, 0));
    const bool is_known = named != nullptr && !named->constisnull;
    if (call->funcid == F_NEXTVAL) {
        return {std::nullopt, true, is_known ? DatumGetObjectId(named->constvalue) : InvalidOid};
    }
    if (!is_known || entry_point_of(call->funcid) != "gen_snowflake") return {};
    return {checked_epoch(DatumGetInt64(named->constvalue)), false, InvalidOid};
}

}  // namespace ulid
