#include "pg/guards/guards.hpp"
#include "pg/types/time_within.hpp"

namespace ulid {
namespace {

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

}  // namespace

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

}  // namespace ulid
