// Small helpers for the planner's expression trees.
#pragma once

#include "pg/server/lists.hpp"

namespace ulid {

// The node as that kind, or null.
#define NODE_AS(Kind, node) node_if<Kind>(node, T_##Kind)

template <class Kind>
Kind* node_if(void* node, NodeTag tag) {
    return node != nullptr && nodeTag(node) == tag ? static_cast<Kind*>(node) : nullptr;
}

template <class Kind>
Node* as_node(Kind* node) {
    return reinterpret_cast<Node*>(node);
}

template <class Kind>
Expr* as_expr(Kind* node) {
    return reinterpret_cast<Expr*>(node);
}

// What a support function returns for a request that it leaves alone.
inline Datum no_answer() { return PointerGetDatum(static_cast<Node*>(nullptr)); }

inline Node* argument(const List* arguments, int index) {
    return static_cast<Node*>(list_nth(arguments, index));
}

inline List* list_of(void* item) { return lappend(NIL, item); }

inline Node* without_relabeling(Node* node) {
    while (const RelabelType* label = NODE_AS(RelabelType, node)) node = as_node(label->arg);
    return node;
}

inline Node* relabeled(Node* node, Oid type, CoercionForm form = COERCE_IMPLICIT_CAST) {
    if (exprType(node) == type) return node;
    return applyRelabelType(node, type, -1, InvalidOid, form, -1, false);
}

inline Node* call(Oid function, Oid result, Node* operand) {
    return as_node(makeFuncExpr(function, result, list_of(operand), InvalidOid, InvalidOid,
                                COERCE_EXPLICIT_CALL));
}

inline Node* comparison(Node* left, Oid op, Node* right) {
    Expr* made =
        make_opclause(op, BOOLOID, false, as_expr(left), as_expr(right), InvalidOid, InvalidOid);
    set_opfuncid(reinterpret_cast<OpExpr*>(made));
    return as_node(made);
}

inline FuncExpr* as_call_of_one(Node* node) {
    FuncExpr* call = NODE_AS(FuncExpr, node);
    return call != nullptr && list_length(call->args) == 1 ? call : nullptr;
}

// A time without its casts to domains and to timestamptz(n), and the fewest digits among those.
struct Unrounded {
    Node* value;
    int digits;
    int casts;  // how many of them round to under three digits
};

inline Unrounded without_rounding(Node* node) {
    Unrounded found{node, MAX_TIMESTAMP_PRECISION, 0};
    for (;;) {
        found.value = without_relabeling(found.value);
        const FuncExpr* cast = NODE_AS(FuncExpr, found.value);
        int32 digits = -1;
        if (const CoerceToDomain* domain = NODE_AS(CoerceToDomain, found.value)) {
            found.value = as_node(domain->arg);
        } else if (cast != nullptr && cast->funcid == F_TIMESTAMPTZ_TIMESTAMPTZ_INT4 &&
                   exprIsLengthCoercion(found.value, &digits) && digits >= 0) {
            found = {argument(cast->args, 0), std::min(found.digits, digits),
                     found.casts + (digits < 3 ? 1 : 0)};
        } else {
            return found;
        }
    }
}

inline OpExpr* as_comparison(Node* node) {
    OpExpr* op = NODE_AS(OpExpr, node);
    return op != nullptr && list_length(op->args) == 2 ? op : nullptr;
}

// The strategy of `b op a`, given that of `a op b`.
constexpr int commuted(int strategy) { return BTMaxStrategyNumber + 1 - strategy; }

// These two are for all strategies but equality.
constexpr int inclusive(int strategy) {
    return strategy < BTEqualStrategyNumber ? BTLessEqualStrategyNumber
                                            : BTGreaterEqualStrategyNumber;
}

constexpr int strict(int strategy) {
    return strategy < BTEqualStrategyNumber ? BTLessStrategyNumber : BTGreaterStrategyNumber;
}

inline Oid btree_family(Oid type) {
    return lookup_type_cache(type, TYPECACHE_BTREE_OPFAMILY)->btree_opf;
}

inline Oid btree_operator(Oid type, int strategy) {
    return get_opfamily_member(btree_family(type), type, type, static_cast<int16>(strategy));
}

inline List* conjuncts_of(Node* condition) {
    return is_andclause(condition) ? reinterpret_cast<BoolExpr*>(condition)->args
                                   : list_of(condition);
}

inline List* arms_of(Node* either) {
    Assert(is_orclause(either));
    return reinterpret_cast<BoolExpr*>(either)->args;
}

// Each arm is a list of conditions that are joined by AND. The planner asserts that no OR stands
// directly in another.
inline Node* either_of(const List* arms) {
    List* flat = NIL;
    for (List* parts : each<List>(arms)) {
        Node* arm = as_node(make_ands_explicit(parts));
        flat = list_concat(flat, is_orclause(arm) ? arms_of(arm) : list_of(arm));
    }
    return as_node(make_orclause(flat));
}

inline List* clauses_of(const List* restrict_infos) {
    List* clauses = NIL;
    for (RestrictInfo* info : each<RestrictInfo>(restrict_infos)) {
        clauses = lappend(clauses, info->clause);
    }
    return clauses;
}

inline bool is_time_type(Oid type) {
    return type == TIMESTAMPTZOID || type == TIMESTAMPOID || type == DATEOID;
}

inline Node* null_test(Node* tested, NullTestType kind) {
    auto* test = makeNode(NullTest);
    test->arg = as_expr(tested);
    test->nulltesttype = kind;
    test->location = -1;
    return as_node(test);
}

// The type of its first member. Those of the others are in the same operator family.
inline Oid type_of_class(const EquivalenceClass* set) {
    return set->ec_members != NIL ? item_at<EquivalenceMember>(set->ec_members, 0)->em_datatype
                                  : InvalidOid;
}

}  // namespace ulid
