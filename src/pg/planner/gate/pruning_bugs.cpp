#include "pg/planner/gate/pruning_bugs.hpp"

#include "pg/planner/derive/id_bounds.hpp"

namespace ulid {
namespace {

class SafeBounds {
  public:
    explicit SafeBounds(PlannedTable& table) : table_(table) {}

    List* among(const List* conditions) {
        const TableFacts& facts = table_.facts();
        if (facts.has_default_under_several_columns) return NIL;
        if (facts.has_default_partition) {
            // For an older snapshot, it still has the rows that were moved to a newer partition.
            if (table_.has_unseen_changes()) return NIL;
            conditions = covering_range(table_, conditions, Keys::kIdsAndTimes);
        }
        List* safe = NIL;
        for (Node* condition : each<Node>(conditions)) {
            if (is_orclause(condition) ? is_safe_or(condition) : is_safe_bound(condition))
                safe = lappend(safe, condition);
        }
        return safe;
    }

  private:
    // For an id, or a time that is tied to one. Else null.
    const KeyUse* key_in(Node* node) {
        const Var* column = table_.own_column(node);
        return column != nullptr ? table_.facts().key_use(column->varattno) : nullptr;
    }

    bool is_safe_bound(Node* condition) {
        const auto bound = as_bound(table_, condition, Keys::kIdsAndTimes);
        const KeyUse* key =
            key_in(bound ? bound->key : as_node(bounded_in_v7_last_order(table_, condition)));
        return key != nullptr && key->ends_range_key && !key->is_in_other_key &&
               !(table_.facts().has_default_partition && is_tested_for_null(key));
    }

    bool is_safe_or(Node* either) {
        return !any_node(either, [&](Node* node) {
            const KeyUse* key = key_in(node);
            return key != nullptr && key->is_in_other_key;
        });
    }

    // The server turns id = id into a test for null. Once it has handed the conditions out to the
    // tables, it may have added such a test of its own.
    bool is_tested_for_null(const KeyUse* key) {
        const auto is_test = [&](Node* node) {
            if (const NullTest* test = NODE_AS(NullTest, node))
                return key_in(as_node(test->arg)) == key;
            const OpExpr* op = as_comparison(node);
            return op != nullptr && key_in(argument(op->args, 0)) == key &&
                   key_in(argument(op->args, 1)) == key;
        };
        List* conditions =
            list_concat(clauses_of(table_.rel->baserestrictinfo), clauses_of(table_.rel->joininfo));
        conditions = lappend(list_concat(conditions, table_.entry->securityQuals),
                             table_.root->parse->jointree);
        return any_node(as_node(conditions), is_test);
    }

    PlannedTable& table_;
};

// Whether pruning this one level by its join clauses could lose a partition.
bool has_risky_joins(const RelOptInfo* rel) {
    if (rel->boundinfo->strategy != PARTITION_STRATEGY_RANGE) return false;
    const bool has_several_columns = rel->part_scheme->partnatts > 1;
    const bool is_local = rel->part_scheme->partopcintype[0] == TIMESTAMPOID;
    const bool has_default = partition_bound_has_default(rel->boundinfo);
    if (has_several_columns && has_default) return true;
    const auto is_first_key = [&](Node* node) { return list_member(rel->partexprs[0], node); };
    for (const RestrictInfo* join : each<RestrictInfo>(rel->joininfo)) {
        const bool is_risky = has_several_columns ? join->mergeopfamilies == NIL
                                                  : has_default && join->orclause != nullptr;
        // A comparison of a timestamp with a timestamptz is not immutable.
        const bool needs_zone = is_local && contain_mutable_functions(as_node(join->clause));
        if ((is_risky || needs_zone) && any_node(as_node(join->clause), is_first_key)) return true;
    }
    return false;
}

}  // namespace

List* safe_bounds(PlannedTable& table, const List* conditions) {
    return SafeBounds{table}.among(conditions);
}

// The server has expanded every tree, and has given each level its join clauses, before it makes
// the first path.
bool could_prune_wrongly_by_joins(const PlannerInfo* root, const RelOptInfo* table) {
    // Every leaf asks, so first look for what each rule of has_risky_joins() needs, which is cheap.
    bool may_be_risky = false;
    for (const RestrictInfo* join : each<RestrictInfo>(table->joininfo))
        may_be_risky |= join->orclause != nullptr;
    for (const PartitionSchemeData* key : each<PartitionSchemeData>(root->part_schemes))
        may_be_risky |= key->partnatts > 1 || key->partopcintype[0] == TIMESTAMPOID;
    if (!may_be_risky) return false;
    const auto top_of = [](const RelOptInfo* rel) {
        return rel->top_parent_relids != nullptr ? rel->top_parent_relids : rel->relids;
    };
    return std::any_of(root->simple_rel_array, root->simple_rel_array + root->simple_rel_array_size,
                       [&](const RelOptInfo* rel) {
                           return rel != nullptr && rel->boundinfo != nullptr &&
                                  bms_equal(top_of(rel), top_of(table)) && has_risky_joins(rel);
                       });
}

bool could_lose_default_partition(const PlannedTable& leaf, EquivalenceClass* order) {
    if (leaf.root->parent_root == nullptr || leaf.root->limit_tuples != 1) return false;
    for (const RelOptInfo* rel = leaf.rel; rel != nullptr; rel = parent_of(leaf.root, rel)) {
        if (rel->boundinfo == nullptr || !partition_bound_has_default(rel->boundinfo)) continue;
        Expr* key = as_expr(argument(rel->partexprs[0], 0));
        if (find_ec_member_matching_expr(order, key, rel->relids) != nullptr) return true;
    }
    return false;
}

}  // namespace ulid
