// The estimator of <, <=, >= and >.
//
// The server cannot interpolate inside a histogram's bucket for a type that it does not know. And
// it pairs two bounds into a range only for its own estimators, so this one does that too.
#include "core/ids/selectivity.hpp"
#include "core/ids/ticks.hpp"
#include "pg/planner/type_facts.hpp"
#include "pg/server/nodes.hpp"

namespace ulid {
namespace {

// The conditions that stand before the one with these arguments, in the same AND.
std::optional<List*> conditions_before(const List* conditions, const List* arguments) {
    check_stack_depth();
    List* before = NIL;
    for (Node* condition : each<Node>(conditions)) {
        if (const RestrictInfo* info = NODE_AS(RestrictInfo, condition))
            condition = as_node(info->clause);
        if (const OpExpr* op = as_comparison(condition)) {
            if (op->args == arguments) return before;
            if (is_added_operator(condition)) before = lappend(before, condition);
        }
        for (Node* arm : each<Node>(is_orclause(condition) ? arms_of(condition) : NIL)) {
            if (const auto found = conditions_before(conjuncts_of(arm), arguments)) return found;
        }
    }
    return std::nullopt;
}

template <class Type>
class Estimator {
  public:
    Estimator(PlannerInfo* root, const TypeFacts& type, VariableStatData& column)
        : root_(root), type_(type), column_(column) {}

    // With the column on the left.
    void add_bound(int strategy, Node* operand) {
        Bounds& bounds = strategy > BTEqualStrategyNumber ? lower_ : upper_;
        const Const* value = NODE_AS(Const, operand);
        if (value == nullptr || value->constisnull || !HeapTupleIsValid(column_.statsTuple)) {
            bounds.side.has_unknown = true;
            return;
        }
        if (bounds.tightest != nullptr) {
            const int order = compare(id_from<Type>(value->constvalue),
                                      id_from<Type>(bounds.tightest->constvalue));
            if (&bounds == &lower_ ? order <= 0 : order >= 0) return;
        }
        bounds = {value, strategy, {std::nullopt, bounds.side.has_unknown}};
    }

    // Of the rows that pass all bounds so far.
    double share() {
        for (Bounds* bounds : {&lower_, &upper_}) {
            if (bounds->tightest != nullptr && !bounds->side.known) {
                bounds->side.known = share_passing(bounds->strategy, bounds->tightest->constvalue);
            }
        }
        return share_between(lower_.side, upper_.side, null_share());
    }

  private:
    using Value = typename Type::Value;

    struct Bounds {
        const Const* tightest = nullptr;
        int strategy = InvalidStrategy;
        Side side;
    };

    // The histogram's entries on either side of a value, as its binary search meets them. The
    // server replaces the outermost with the index's real ends, so rows since the last ANALYZE
    // count.
    struct Search {
        FmgrInfo comparison;
        bool is_greater;
        std::optional<Value> below;
        std::optional<Value> above;

        static Datum compare_and_note(PG_FUNCTION_ARGS) {
            auto& search = *static_cast<Search*>(fcinfo->flinfo->fn_extra);
            const Datum result =
                FunctionCall2(&search.comparison, PG_GETARG_DATUM(0), PG_GETARG_DATUM(1));
            (DatumGetBool(result) != search.is_greater ? search.below : search.above) =
                id_arg<Type>(fcinfo, 0);
            return result;
        }
    };

    double null_share() const {
        return HeapTupleIsValid(column_.statsTuple)
                   ? fields_of<FormData_pg_statistic>(column_.statsTuple).stanullfrac
                   : 0;
    }

    int bucket_count() const {
        AttStatsSlot histogram;
        if (!get_attstatsslot(&histogram, column_.statsTuple, STATISTIC_KIND_HISTOGRAM, InvalidOid,
                              ATTSTATSSLOT_VALUES))
            return 1;
        const int count = histogram.nvalues - 1;
        free_attstatsslot(&histogram);
        return std::max(count, 1);
    }

    double share_passing(int strategy, Datum bound) {
        const Oid op = btree_operator(type_.type, strategy);
        Search search{{}, strategy > BTEqualStrategyNumber, {}, {}};
        fmgr_info(get_opcode(op), &search.comparison);
        double common = 0;
        const double common_passing =
            mcv_selectivity(&column_, &search.comparison, InvalidOid, bound, true, &common);

        FmgrInfo noting = search.comparison;
        noting.fn_addr = Search::compare_and_note;
        noting.fn_extra = &search;
        // The server adds a value's own rows for <=. No row has the last id of a tick.
        const Value value = id_from<Type>(bound);
        const bool is_inclusive = strategy == BTGreaterEqualStrategyNumber ||
                                  (strategy == BTLessEqualStrategyNumber &&
                                   value < upper_bound<Type>(time_of<Type>(value)));
        double others_passing =
            ineq_histogram_selectivity(root_, &column_, op, &noting, search.is_greater,
                                       is_inclusive, InvalidOid, bound, type_.type);
        if (others_passing < 0) {
            others_passing = 0.5;
        } else if (search.below && search.above) {
            // The server has taken the middle of the bucket.
            if (buckets_ == 0) buckets_ = bucket_count();
            const double shift =
                (place_in_bucket(*search.below, value, *search.above) - 0.5) / buckets_;
            others_passing += search.is_greater ? -shift : shift;
        }
        return std::clamp((1 - null_share() - common) * others_passing + common_passing, 0.0, 1.0);
    }

    PlannerInfo* root_;
    const TypeFacts& type_;
    VariableStatData& column_;
    Bounds lower_;
    Bounds upper_;
    int buckets_ = 0;
};

template <class Type>
double estimate(PlannerInfo* root, const TypeFacts& type, VariableStatData& column,
                const List* before, int strategy, Node* operand) {
    Estimator<Type> estimator{root, type, column};
    for (const OpExpr* op : each<OpExpr>(before)) {
        CHECK_FOR_INTERRUPTS();
        const int written = get_op_opfamily_strategy(op->opno, type.family);
        if (written == InvalidStrategy || op->opno != btree_operator(type.type, written) ||
            written == BTEqualStrategyNumber)
            continue;
        for (const int side : {0, 1}) {
            Node* other = argument(op->args, 1 - side);
            if (equal(without_relabeling(argument(op->args, side)),
                      without_relabeling(column.var)) &&
                is_pseudo_constant_clause(other)) {
                estimator.add_bound(side == 0 ? written : commuted(written),
                                    estimate_expression_value(root, other));
            }
        }
    }
    const double share_before = estimator.share();
    estimator.add_bound(strategy, operand);
    return conditional_share(share_before, estimator.share());
}

}  // namespace

SQL_FUNCTION(id_range_selectivity) {
    auto* root = pointer_arg<PlannerInfo>(fcinfo, 0);
    const Oid op = PG_GETARG_OID(1);
    auto* arguments = pointer_arg<List>(fcinfo, 2);
    Oid left = InvalidOid;
    Oid right = InvalidOid;
    op_input_types(op, &left, &right);
    const TypeFacts type = facts_of_type(left);
    // Anyone can name this function in an operator of their own.
    const int written = type.is_ours() && left == right ? get_op_opfamily_strategy(op, type.family)
                                                        : InvalidStrategy;

    VariableStatData column;
    Node* operand = nullptr;
    bool is_on_left = false;
    if (written == InvalidStrategy || written == BTEqualStrategyNumber ||
        !get_restriction_variable(root, arguments, PG_GETARG_INT32(3), &column, &operand,
                                  &is_on_left)) {
        PG_RETURN_FLOAT8(Side::kGuess);
    }
    double share = Side::kGuess;
    if (const Const* value = NODE_AS(Const, operand); value != nullptr && value->constisnull) {
        share = 0;
    } else if (is_pseudo_constant_clause(operand)) {
        std::optional<List*> before;
        for (const List* conditions : {column.rel->baserestrictinfo, column.rel->joininfo}) {
            if (!before) before = conditions_before(conditions, arguments);
        }
        share = with_type(type.kind, [&](auto ours) {
            return estimate<decltype(ours)>(root, type, column, before.value_or(NIL),
                                            is_on_left ? written : commuted(written), operand);
        });
    }
    ReleaseVariableStats(column);
    PG_RETURN_FLOAT8(share);
}

}  // namespace ulid
