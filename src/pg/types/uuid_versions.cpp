#include "pg/types/uuid_versions.hpp"

#include "pg/server/nodes.hpp"
#include "pg/types/id_kind.hpp"
#include "pg/types/time_within.hpp"

namespace ulid {
namespace {

// Collects what one table's constraints say of one column.
class Proof {
  public:
    Proof(Oid table, AttrNumber column, UuidVersions by_type)
        : table_(table), column_(column), no_other_version_(by_type != UuidVersions::kAny) {}

    // A CHECK holds where its condition is true or null.
    void add_check(Node* condition, bool may_be_null = true) {
        check_stack_depth();
        const BooleanTest* truth = NODE_AS(BooleanTest, condition);
        if (is_andclause(condition)) {
            for (Node* part : each<Node>(conjuncts_of(condition))) add_check(part, may_be_null);
        } else if (truth != nullptr && truth->booltesttype == IS_TRUE) {
            add_check(as_node(truth->arg), false);
        } else if (Node* tested = tested_for_not_null(condition)) {
            add_not_null(tested);
        } else if (is_notclause(condition)) {
            const auto* distinct = NODE_AS(DistinctExpr, get_notclausearg(condition));
            if (compares_version_with_7(distinct)) no_other_version_ = has_version_ = true;
        } else if (compares_version_with_7(NODE_AS(OpExpr, condition))) {
            no_other_version_ = true;
            has_version_ = has_version_ || !may_be_null;
        } else if (is_uuidv7_is_valid(condition)) {
            no_other_version_ = true;
        } else if (const auto tie = as_tie(table_, condition);
                   tie && tie->id == column_ && !tie->has_others() &&
                   getBaseType(get_atttype(table_, column_)) == UUIDOID) {
            no_other_version_ = has_version_ = true;
        }
    }

    void add_not_null(Node* value) {
        value = without_utc(value).value;
        if (const Var* generated = NODE_AS(Var, value)) {
            for_each_generated_column(table_, [&](const auto& column, Node* expression) {
                if (column.attnum == generated->varattno) add_not_null(expression);
            });
        }
        const Oid function = function_of_column(value);
        const UuidTimeFunction time = uuid_time_function(function);
        if (time != UuidTimeFunction::kNone || is_uuid_extract_version(function)) {
            has_version_ = true;
        }
        if (time == UuidTimeFunction::kVersion7) no_other_version_ = true;
    }

    UuidVersions result() const {
        if (!no_other_version_) return UuidVersions::kAny;
        return has_version_ ? UuidVersions::kSeven : UuidVersions::kSevenOrNone;
    }

  private:
    bool is_column(Node* node) const {
        const Var* var = NODE_AS(Var, without_relabeling(node));
        return var != nullptr && var->varattno == column_;
    }

    Oid function_of_column(Node* node) const {
        const FuncExpr* call = as_call_of_one(node);
        return call != nullptr && is_column(argument(call->args, 0)) ? call->funcid : InvalidOid;
    }

    bool compares_version_with_7(const OpExpr* op) const {
        if (op == nullptr || list_length(op->args) != 2 ||
            get_op_opfamily_strategy(op->opno, btree_family(INT4OID)) != BTEqualStrategyNumber) {
            return false;
        }
        for (const int side : {0, 1}) {
            // A 7 has the same Datum in all three integer types.
            const Const* number = NODE_AS(Const, argument(op->args, 1 - side));
            if (is_uuid_extract_version(function_of_column(argument(op->args, side))) &&
                number != nullptr && !number->constisnull && number->constbyval &&
                number->constvalue == Int32GetDatum(7)) {
                return true;
            }
        }
        return false;
    }

    // uuidv7_is_valid(id::text)
    bool is_uuidv7_is_valid(Node* condition) const {
        const FuncExpr* call = as_call_of_one(condition);
        if (call == nullptr || entry_point_of(call->funcid) != "uuidv7_is_valid") return false;
        const CoerceViaIO* cast = NODE_AS(CoerceViaIO, argument(call->args, 0));
        return cast != nullptr && is_column(as_node(cast->arg));
    }

    Oid table_;
    AttrNumber column_;
    bool no_other_version_;
    bool has_version_ = false;
};

}  // namespace

UuidTimeFunction uuid_time_function(Oid function) {
    if (is_uuid_extract_timestamp(function)) return UuidTimeFunction::kOtherVersions;
    if (function < FirstNormalObjectId) return UuidTimeFunction::kNone;
    const std::string_view name = entry_point_of(function);
    if (name == "uuidv7_time") return UuidTimeFunction::kVersion7;
    return name == "uuid_to_timestamptz" ? UuidTimeFunction::kOtherVersions
                                         : UuidTimeFunction::kNone;
}

UuidVersions proven_versions(Oid table, AttrNumber column, UuidVersions by_type) {
    if (get_rel_relkind(table) == RELKIND_FOREIGN_TABLE) return by_type;
    Proof proof{table, column, by_type};
    Bitmapset* not_validated = nullptr;
    for_each_row(ConstraintRelationId, ConstraintRelidTypidNameIndexId,
                 {{Anum_pg_constraint_conrelid, table}}, [&](HeapTuple row, TupleDesc columns) {
                     // A constraint that is not enforced is never marked as validated.
                     const auto& constraint = fields_of<FormData_pg_constraint>(row);
                     if (constraint.contype == CONSTRAINT_CHECK && constraint.convalidated) {
                         proof.add_check(tree_in(row, Anum_pg_constraint_conbin, columns));
                     } else if (!constraint.convalidated) {
                         not_validated = bms_add_member(not_validated, column_of_not_null(row));
                     }
                 });
    // NOT NULL ... NOT VALID sets attnotnull too.
    for_each_generated_column(table, [&](const auto& generated, Node* expression) {
        if (generated.attnotnull && !bms_is_member(generated.attnum, not_validated)) {
            proof.add_not_null(expression);
        }
    });
    return proof.result();
}

}  // namespace ulid
