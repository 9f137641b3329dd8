#include "pg/planner/derive/id_bounds.hpp"

#include "pg/planner/functions/bounds.hpp"

namespace ulid {
namespace {

bool is_timestamp(Oid type) { return type == TIMESTAMPTZOID || type == TIMESTAMPOID; }

// The type whose operators bound a column: an id's or a timestamp's, without a domain.
Oid key_type(const Var* key) {
    const TypeFacts id = facts_of_type(key->vartype);
    return id.is_id() ? id.type : getBaseType(key->vartype);
}

// Only an operator between two times of one type is taken.
int time_strategy_of(const OpExpr& op) {
    const Oid type = exprType(argument(op.args, 0));
    return is_timestamp(type) && type == exprType(argument(op.args, 1))
               ? get_op_opfamily_strategy(op.opno, btree_family(type))
               : InvalidStrategy;
}

// is_bound(key, value) says whether the operands are right.
template <class IsBound>
std::optional<IdBound> read_bound(Node* condition, Keys keys, IsBound is_bound) {
    const OpExpr* op = as_comparison(condition);
    if (op == nullptr) return std::nullopt;
    // An operand of our types can meet uuid's operator, and is then relabelled.
    const TypeFacts type = facts_of_type(exprType(argument(op->args, 0)));
    const int written = type.is_id()                 ? type.strategy_of(op->opno)
                        : keys == Keys::kIdsAndTimes ? time_strategy_of(*op)
                                                     : InvalidStrategy;
    if (written == InvalidStrategy || written == BTEqualStrategyNumber) return std::nullopt;
    for (const int side : {0, 1}) {
        Node* key = without_relabeling(argument(op->args, side));
        Node* value = argument(op->args, 1 - side);
        if (!is_bound(key, value)) continue;
        return IdBound{key, side == 0 ? written : commuted(written), value, type.is_uuid()};
    }
    return std::nullopt;
}

class Cover {
  public:
    // Each arm is a list from covering_range().
    Cover(const PlannedTable& table, const List* arms, Keys keys)
        : table_(table), arms_(arms), keys_(keys) {}

    // Only what the first arm has can be in all of them.
    List* conditions() const {
        List* found = NIL;
        List* done = NIL;
        for (Node* condition : each<Node>(item_at<List>(arms_, 0))) {
            const auto bound = as_bound(table_, condition, keys_);
            if (!bound) {
                if (is_in_all_arms(condition)) found = list_append_unique(found, condition);
                continue;
            }
            const int side = table_.own_column(bound->key)->varattno * (bound->is_lower() ? -1 : 1);
            if (list_member_int(done, side)) continue;
            done = lappend_int(done, side);
            if (Node* widest = widest_like(*bound)) found = lappend(found, widest);
        }
        return found;
    }

  private:
    bool is_in_all_arms(Node* condition) const {
        for (const List* arm : each<List>(arms_)) {
            if (!list_member(arm, condition)) return false;
        }
        return true;
    }

    // Null, if an arm is open on that side. A strict bound counts as an inclusive one.
    Node* widest_like(const IdBound& like) const {
        Var* id = table_.own_column(like.key);
        const Oid type = key_type(id);
        List* of_arms = NIL;
        for (const List* arm : each<List>(arms_)) {
            List* values = NIL;
            for (Node* condition : each<Node>(arm)) {
                const auto bound = as_bound(table_, condition, keys_);
                if (bound && bound->is_lower() == like.is_lower() && equal(bound->key, id)) {
                    values = lappend(values, bound->value);
                }
            }
            if (values == NIL) return nullptr;
            of_arms = lappend(of_arms,
                              extreme_of(like.is_lower() ? IS_GREATEST : IS_LEAST, values, type));
        }
        return make_bound(id, inclusive(like.strategy),
                          extreme_of(like.is_lower() ? IS_LEAST : IS_GREATEST, of_arms, type));
    }

    const PlannedTable& table_;
    const List* arms_;
    Keys keys_;
};

}  // namespace

// LEAST and GREATEST pass over nulls. A null bound is one that no id meets. So an arm with such a
// bound drops out of the covering range, and in an AND, the result is only looser.
Node* extreme_of(MinMaxOp which, List* values, Oid type) {
    if (list_length(values) == 1) return argument(values, 0);
    auto* extreme = makeNode(MinMaxExpr);
    extreme->minmaxtype = type;
    extreme->op = which;
    extreme->location = -1;
    bool is_constant = true;
    for (Node* value : each<Node>(values)) {
        extreme->args = lappend(extreme->args, relabeled(value, type));
        is_constant = is_constant && IsA(value, Const);
    }
    return is_constant ? eval_const_expressions(nullptr, as_node(extreme)) : as_node(extreme);
}

std::optional<IdBound> as_bound(Node* condition) {
    return read_bound(condition, Keys::kIds, [](Node* key, Node* value) {
        return is_pseudo_constant_clause(value) && contain_var_clause(key) &&
               facts_of_type(exprType(key)).is_id();
    });
}

std::optional<IdBound> as_bound(const PlannedTable& table, Node* condition, Keys keys) {
    return read_bound(condition, keys, [&](Node* key, Node* value) {
        return table.own_column(key) != nullptr &&
               (keys == Keys::kIdsAndTimes || facts_of_type(exprType(key)).is_id()) &&
               table.is_value(value);
    });
}

Node* make_bound(Var* key, int strategy, Node* value) {
    const TypeFacts id = facts_of_type(key->vartype);
    const Oid type = key_type(key);
    return comparison(relabeled(as_node(boxed(*key)), type),
                      id.is_id() ? id.operators[strategy] : btree_operator(type, strategy),
                      relabeled(value, type));
}

Node* bound_at_time(Var* id, const TypeFacts& type, int strategy, Node* time) {
    Node* value = nullptr;
    if (const Const* known = NODE_AS(Const, time)) {
        // As eval_const_expressions() would, without starting an executor for it.
        const auto bound = known->constisnull ? std::nullopt
                                              : id_bound_at(type.kind, strategy,
                                                            DatumGetTimestampTz(known->constvalue));
        value = as_node(
            makeConst(type.type, -1, InvalidOid, type.length, bound.value_or(0), !bound, false));
    } else {
        value = call(type.functions.bounds[strategy], type.bound_type,
                     static_cast<Node*>(copyObjectImpl(time)));
    }
    return make_bound(id, inclusive(strategy), value);
}

// An upper bound can be Max, which that class puts before every id of version 7.
Node* in_v7_last_order(const IdBound& bound, const TypeFacts& type) {
    Node* value = bound.value;
    if (!bound.is_lower()) {
        Const* greatest = makeConst(UUIDOID, -1, InvalidOid, sizeof(Id128),
                                    to_datum(Uuidv7::mark(Id128::max())), false, false);
        value = extreme_of(IS_LEAST, lappend(list_of(value), greatest), UUIDOID);
    }
    const auto strategy = static_cast<int16>(bound.strategy);
    return comparison(relabeled(bound.key, UUIDOID),
                      get_opfamily_member(type.v7_last, UUIDOID, UUIDOID, strategy), value);
}

Var* bounded_in_v7_last_order(const PlannedTable& table, Node* condition) {
    const OpExpr* op = as_comparison(condition);
    if (op == nullptr || op->opno < FirstNormalObjectId) return nullptr;
    const bool is_bound = op_in_opfamily(op->opno, facts_of_type(UUIDOID).v7_last) &&
                          table.is_value(argument(op->args, 1));
    return is_bound ? table.own_column(argument(op->args, 0)) : nullptr;
}

Node* is_version_7(Var* id, const TypeFacts& type) {
    return null_test(
        call(type.functions.uuidv7_time, TIMESTAMPTZOID, relabeled(as_node(boxed(*id)), UUIDOID)),
        IS_NOT_NULL);
}

Var* tested_for_version_7(const PlannedTable& table, Node* condition) {
    const FuncExpr* time = as_call_of_one(tested_for_not_null(condition));
    Var* id = time != nullptr ? table.own_column(argument(time->args, 0)) : nullptr;
    return id != nullptr && time->funcid == facts_of_type(id->vartype).functions.uuidv7_time
               ? id
               : nullptr;
}

List* covering_range(const PlannedTable& table, const List* conditions, Keys keys) {
    check_stack_depth();
    List* found = NIL;
    for (Node* condition : each<Node>(conditions)) {
        if (is_orclause(condition)) {
            List* arms = NIL;
            for (Node* arm : each<Node>(arms_of(condition))) {
                arms = lappend(arms, covering_range(table, conjuncts_of(arm), keys));
            }
            found = list_concat(found, Cover{table, arms, keys}.conditions());
        } else if (as_bound(table, condition, keys) ||
                   tested_for_version_7(table, condition) != nullptr ||
                   (keys == Keys::kIdsAndTimes &&
                    bounded_in_v7_last_order(table, condition) != nullptr)) {
            found = lappend(found, condition);
        }
    }
    return found;
}

}  // namespace ulid
