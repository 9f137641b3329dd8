#include "pg/planner/planned_table.hpp"

#include "pg/planner/facts_cache.hpp"

namespace ulid {

const TableFacts& PlannedTable::facts() {
    if (facts_ != nullptr) return *facts_;
    const TreeFacts tree =
        entry->inh ? facts_of_tree(entry->relid) : TreeFacts{facts_of_table(entry->relid), NIL};
    members_ = tree.members;
    facts_ = boxed(tree.facts);
    return *facts_;
}

void PlannedTable::depend_on_definitions() {
    root->glob->relationOids = list_concat(root->glob->relationOids, std::exchange(members_, NIL));
}

Var* PlannedTable::own_column(Node* node) const {
    Var* var = NODE_AS(Var, without_relabeling(node));
    const bool is_own = var != nullptr && static_cast<Index>(var->varno) == rel->relid &&
                        var->varlevelsup == 0 && var->varattno > 0;
    return is_own ? var : nullptr;
}

Var* PlannedTable::id_column(AttrNumber number, const Var* like) const {
    Var* var = boxed(*like);
    var->varnosyn = rel->relid;
    var->varattno = var->varattnosyn = number;
    get_atttypetypmodcoll(entry->relid, number, &var->vartype, &var->vartypmod, &var->varcollid);
    return var;
}

RelOptInfo* parent_of(const PlannerInfo* root, const RelOptInfo* rel) {
    if (rel->reloptkind != RELOPT_OTHER_MEMBER_REL) return nullptr;
    return root->simple_rel_array[root->append_rel_array[rel->relid]->parent_relid];
}

bool is_fixed_operand(const PlannedTable& table, Node* operand, Operands operands) {
    if (IsA(operand, Const) || IsA(operand, Param)) return true;
    const bool varies = operands == Operands::kValues
                            ? contain_var_clause(operand)
                            : bms_overlap(pull_varnos(table.root, operand), table.rel->relids);
    return !varies && !contain_volatile_functions(operand) && !contain_subplans(operand);
}

}  // namespace ulid
