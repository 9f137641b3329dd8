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

// Whether test() holds for the expression or any part of it.
template <class Test>
bool any_node(Node* node, const Test& test) {
    return node != nullptr &&
           (test(node) || any_child(node, [&test](Node* part) { return any_node(part, test); }));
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

inline Node* call(Oid function, Oid result, std::initializer_list<Node*> operands) {
    List* arguments = NIL;
    for (Node* operand : operands) arguments = lappend(arguments, operand);
    return as_node(
        makeFuncExpr(function, result, arguments, InvalidOid, InvalidOid, COERCE_EXPLICIT_CALL));
}

inline Node* call(Oid function, Oid result, Node* operand) {
    return call(function, result, {operand});
}

// For a type that is passed by value.
inline Node* constant(Oid type, Datum value) {
    const int length = type == BOOLOID ? 1 : type == INT4OID || type == DATEOID ? 4 : 8;
    return as_node(makeConst(type, -1, InvalidOid, length, value, false, true));
}

inline Node* integer(int value) { return constant(INT4OID, Int32GetDatum(value)); }

// The constant, if the node is one and is not null.
inline const Const* known_value(Node* node) {
    const Const* value = NODE_AS(Const, node);
    return value != nullptr && !value->constisnull ? value : nullptr;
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

// The elements of an array that are not null.
inline Span<Datum> elements_of(Datum array) {
    ArrayType* whole = DatumGetArrayTypeP(array);
    int16 length = 0;
    bool is_by_value = false;
    char alignment = 0;
    get_typlenbyvalalign(ARR_ELEMTYPE(whole), &length, &is_by_value, &alignment);
    Datum* values = nullptr;
    bool* nulls = nullptr;
    int count = 0;
    deconstruct_array(whole, ARR_ELEMTYPE(whole), length, is_by_value, alignment, &values, &nulls,
                      &count);
    std::size_t kept = 0;
    for (int i = 0; i < count; ++i) {
        if (!nulls[i]) values[kept++] = values[i];
    }
    return {values, kept};
}

// Whether it names UTC, as the zone of AT TIME ZONE or of date_trunc().
inline bool is_utc(Node* zone) {
    const Const* name = known_value(zone);
    const char* spelled = name != nullptr ? TextDatumGetCString(name->constvalue) : "";
    return pg_strcasecmp(spelled, "UTC") == 0 || pg_strcasecmp(spelled, "Etc/UTC") == 0;
}

// A time without its casts to domains and to a precision, and the fewest digits among those.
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
        } else if (cast != nullptr &&
                   (cast->funcid == F_TIMESTAMPTZ_TIMESTAMPTZ_INT4 ||
                    cast->funcid == F_TIMESTAMP_TIMESTAMP_INT4) &&
                   exprIsLengthCoercion(found.value, &digits) && digits >= 0) {
            found = {argument(cast->args, 0), std::min(found.digits, digits),
                     found.casts + (digits < 3 ? 1 : 0)};
        } else {
            return found;
        }
    }
}

// The same, and through a conversion to a timestamp in UTC.
inline Unrounded without_utc(Node* node) {
    const Unrounded outer = without_rounding(node);
    const FuncExpr* local = NODE_AS(FuncExpr, outer.value);
    if (local == nullptr || local->funcid != F_TIMEZONE_TEXT_TIMESTAMPTZ ||
        !is_utc(argument(local->args, 0))) {
        return outer;
    }
    const Unrounded inner = without_rounding(argument(local->args, 1));
    return {inner.value, std::min(inner.digits, outer.digits), inner.casts + outer.casts};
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

// The `x` in `x IS NOT NULL`, or null.
inline Node* tested_for_not_null(Node* condition) {
    const NullTest* test = NODE_AS(NullTest, condition);
    return test != nullptr && test->nulltesttype == IS_NOT_NULL ? as_node(test->arg) : nullptr;
}

// The type of its first member. Those of the others are in the same operator family.
inline Oid type_of_class(const EquivalenceClass* set) {
    return set->ec_members != NIL ? item_at<EquivalenceMember>(set->ec_members, 0)->em_datatype
                                  : InvalidOid;
}

}  // namespace ulid
