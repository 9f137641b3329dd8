#include "pg/planner/paths/partition_order.hpp"

#include "pg/planner/edits/appends.hpp"
#include "pg/planner/paths/time_order.hpp"

namespace ulid {
namespace {

// The id on which alone the table is partitioned by range, in its type's usual order. Else null.
// uuid_v7_last_ops has that order too, for the rows that have a time.
Var* range_key_of(const PlannedTable& table) {
    const PartitionSchemeData* scheme = table.rel->part_scheme;
    if (scheme == nullptr || scheme->strategy != PARTITION_STRATEGY_RANGE ||
        scheme->partnatts != 1) {
        return nullptr;
    }
    Var* id = table.own_column(argument(table.rel->partexprs[0], 0));
    if (id == nullptr) return nullptr;
    const TypeFacts type = facts_of_type(id->vartype);
    const Oid family = scheme->partopfamily[0];
    return family == type.family || family == type.v7_last ? id : nullptr;
}

// Rows of one time can lie in two partitions. So the only key that may follow it is the id.
bool is_order_of_partitions(PlannedTable& table, Var* id, const List* pathkeys) {
    const auto* first = item_at<PathKey>(pathkeys, 0);
    if (first->pk_opfamily != btree_family(TIMESTAMPTZOID)) return false;
    if (list_length(pathkeys) > 1) {
        const auto* second = item_at<PathKey>(pathkeys, 1);
        if (is_descending(second) != is_descending(first) ||
            second->pk_opfamily != facts_of_type(id->vartype).family ||
            find_ec_member_matching_expr(second->pk_eclass, as_expr(id), table.rel->relids) ==
                nullptr) {
            return false;
        }
    }
    for (const AdmittedOrder* admitted : each<AdmittedOrder>(times_to_sort_by(table))) {
        const AdmittedOrder& time = *admitted;
        if (time->set == first->pk_eclass && time->id->varattno == id->varattno) return true;
    }
    return false;
}

// The server lists the partitions' paths in the order of their bounds. That is of no use if the
// default partition is among them, or the partitions of a partition.
bool are_in_order_of_bounds(const RelOptInfo* parent, const List* paths) {
    Assert(parent->boundinfo != nullptr && parent->part_rels != nullptr);
    int next = 0;
    for (const Path* path : each<Path>(paths)) {
        while (next < parent->nparts && parent->part_rels[next] != path->parent) ++next;
        if (next == parent->nparts || next == parent->boundinfo->default_index) return false;
        ++next;
    }
    return true;
}

}  // namespace

void add_appends_in_order(PlannerInfo* root, RelOptInfo* partitioned, RelOptInfo* rel) {
    PlannedTable table{root, partitioned};
    List* merges = NIL;
    for (Path* path : each<Path>(rel->pathlist)) {
        const MergeAppendPath* merge = NODE_AS(MergeAppendPath, path);
        if (merge == nullptr || path->parent != table.rel || list_length(merge->subpaths) < 2)
            continue;
        Var* id = range_key_of(table);
        if (id != nullptr && are_in_order_of_bounds(table.rel, merge->subpaths) &&
            is_order_of_partitions(table, id, path->pathkeys)) {
            merges = lappend(merges, path);
        }
    }
    if (merges != NIL) add_as_appends(rel, merges);
}

}  // namespace ulid
