#include "pg/planner/paths/paths.hpp"

#include "pg/planner/derive/crossing.hpp"
#include "pg/planner/derive/derive.hpp"
#include "pg/planner/edits/figures.hpp"
#include "pg/planner/edits/lent_scans.hpp"
#include "pg/planner/paths/estimate.hpp"
#include "pg/planner/paths/time_order.hpp"

namespace ulid {
namespace {

// The id columns that the conditions name, by their numbers.
Bitmapset* ids_in(const PlannedTable& table, const List* clauses) {
    Bitmapset* ids = nullptr;
    for (Node* clause : each<Node>(clauses)) {
        any_node(clause, [&](Node* node) {
            const Var* column = table.own_column(node);
            if (column != nullptr && facts_of_type(column->vartype).is_id()) {
                ids = bms_add_member(ids, column->varattno);
            }
            return false;
        });
    }
    return ids;
}

bool has_key_among(const IndexOptInfo* index, const Bitmapset* columns) {
    return std::any_of(index->indexkeys, index->indexkeys + index->nkeycolumns,
                       [&](int column) { return column > 0 && bms_is_member(column, columns); });
}

bool has_or(const List* conditions) {
    for (const RestrictInfo* info : each<RestrictInfo>(conditions)) {
        if (info->orclause != nullptr) return true;
    }
    return false;
}

bool has_version_7_alone(PlannedTable& table, const IndexOptInfo* index) {
    return ids_of_version_7(table, index->indpred) != nullptr;
}

class PathMaker {
  public:
    explicit PathMaker(PlannedTable& table)
        : table_(table), rel_(table.rel), estimator_(table.root), own_(scan_conditions(table)) {}

    void run(bool may_scan_indexes) {
        add_all(may_scan_indexes);
        estimator_.end();
    }

  private:
    void add_all(bool may_scan_indexes) {
        if (own_.has_derived && exclude()) return;
        if (own_.has_derived) estimate_rows();
        if (!may_scan_indexes || rel_->indexlist == NIL) return;
        const List* joins = join_bounds(table_);
        if (joins != NIL || (own_.has_derived && !only_excludes_nulls())) {
            add_bounded_scans(own_, admits_join_scans(table_) ? Joins::kAll : Joins::kNone, joins);
        }
        add_ordered_scans();
        add_scans_for_other_tables();
    }

    // The server has tried the child's constraints against the conditions as they were written.
    bool exclude() {
        if (rel_->reloptkind != RELOPT_OTHER_MEMBER_REL) return false;
        const auto& ids = table_.facts().ids;
        if (std::none_of(ids.begin(), ids.end(), [](auto id) { return id.is_checked; }))
            return false;
        List* derived = derived_from(table_, clauses_of(rel_->baserestrictinfo));
        const auto admitted = admit(table_, Candidate::own(derived), Use::kExclude);
        return admitted && exclude_by_constraints(table_, *admitted);
    }

    // Whether our only bound is the test for null that min() and max() add. A scan gains nothing by
    // that, unless it is in order or its index is partial.
    bool only_excludes_nulls() const {
        for (const IndexOptInfo* index : each<IndexOptInfo>(rel_->indexlist)) {
            if (index->indpred != NIL) return false;
        }
        const NullTest* test =
            list_length(own_.on_ids) == 1
                ? NODE_AS(NullTest, item_at<RestrictInfo>(own_.on_ids, 0)->clause)
                : nullptr;
        return test != nullptr && test->nulltesttype == IS_NOT_NULL &&
               table_.root->query_pathkeys != NIL;
    }

    double rows_passing(List* conditions) const {
        return clamp_row_est(
            rel_->tuples * clauselist_selectivity(table_.root, conditions, 0, JOIN_INNER, nullptr));
    }

    void estimate_rows() {
        estimator_.preset(own_.for_index_costs_only, Counting::kWanted);
        estimator_.preset(own_.for_estimate, Counting::kWanted);
        if (estimator_.has_statistics()) set_rows(table_, rows_passing(own_.for_estimate));
    }

    // The other indexes can only take part in a BitmapAnd or a BitmapOr.
    void add_bounded_scans(const ScanConditions& scan, Joins joins, const List* join_bounds) {
        List* clauses = clauses_of(scan.on_ids);
        for (const JoinBound* join : each<JoinBound>(join_bounds)) {
            clauses = lappend(clauses, join->bound->clause);
        }
        const Bitmapset* ids = ids_in(table_, clauses);
        const bool may_combine = joins == Joins::kAll &&
                                 (scan.others != NIL || has_or(scan.on_ids) || join_bounds != NIL);
        std::array<List*, 2> indexes{};  // by whether they have version 7 alone
        bool has_id_index = false;
        for (IndexOptInfo* index : each<IndexOptInfo>(rel_->indexlist)) {
            const bool has_id = has_key_among(index, ids) || index->indexprs != NIL;
            has_id_index = has_id_index || has_id || index->indpred != NIL;
            if (!has_id && !may_combine && index->indpred == NIL) continue;
            List*& group =
                indexes[estimator_.has_other_versions() && has_version_7_alone(table_, index)];
            group = lappend(group, index);
        }
        for (const bool is_version_7 : {false, true}) {
            if (!has_id_index || indexes[is_version_7] == NIL) continue;
            count_for_index(scan, is_version_7);
            add_scans(table_,
                      build_scans(table_, {indexes[is_version_7], scan, joins, join_bounds}));
        }
    }

    // An index on all of a column has other versions between the bounds too. They cost time.
    void count_for_index(const ScanConditions& scan, bool is_version_7) {
        if (!estimator_.has_other_versions()) return;
        estimator_.preset(scan.on_ids, is_version_7 ? Counting::kWanted : Counting::kScanned);
    }

    void add_ordered_scans() {
        const List* times = times_to_sort_by(table_);
        if (times == NIL) return;
        // A scan in order has one range. With an OR, that is the one which covers all arms.
        ScanConditions scan = own_;
        if (has_or(own_.on_ids)) {
            scan = for_one_range(table_, own_);
            estimator_.preset(scan.on_ids, Counting::kWanted);
        }
        for (const AdmittedOrder* admitted : each<AdmittedOrder>(times)) {
            const AdmittedOrder& time = *admitted;
            for (const IndexOptInfo* index : each<IndexOptInfo>(rel_->indexlist)) {
                const List* orders = orders_of(table_, index, time);
                if (orders == NIL) continue;
                const bool is_version_7 =
                    !time->needs_version_7 || has_version_7_alone(table_, index);
                const double others = is_version_7 ? 0
                                                   : estimator_.share_of_other_versions(
                                                         scan.on_ids, as_node(time->id));
                count_for_index(scan, is_version_7);
                add_scans_in_order(table_, index, scan, orders, others);
            }
        }
    }

    // These paths cost less than the table's others, but claim as many rows. The server takes that
    // for granted: with fewer, it would drop the lookups by key, and scan the range for each row.
    // A tree is only pruned by such bounds, which is worked out once and not for each partition.
    void add_scans_for_other_tables() {
        if (rel_->reloptkind != RELOPT_BASEREL) return;
        const List* from_others = bounds_from_other_tables(table_);
        if (from_others == NIL) return;
        ScanConditions scan = for_other_estimates(table_, own_);
        List* bounds = NIL;
        for (Crossed* crossed : each<Crossed>(from_others)) {
            bounds = list_concat(
                bounds,
                add_implied(table_, scan, Candidate::crossed(crossed->bounds, crossed->source)));
        }
        // A range that is only guessed must not take the place of the table's own conditions.
        const bool is_guessed = estimator_.preset(scan.on_ids, Counting::kScanned);
        if (is_guessed && rel_->baserestrictinfo != NIL) return;

        List* indexes = NIL;
        const Bitmapset* ids = ids_in(table_, clauses_of(bounds));
        for (IndexOptInfo* index : each<IndexOptInfo>(rel_->indexlist)) {
            if (has_key_among(index, ids)) indexes = lappend(indexes, index);
        }
        add_scans(table_, build_scans(table_, {indexes, scan, Joins::kNone, NIL}));
    }

    PlannedTable& table_;
    RelOptInfo* rel_;
    Estimator estimator_;
    const ScanConditions own_;
};

// A cursor's current row has its one kind of scan, as a sample has.
bool may_scan_indexes(const PlannedTable& table) {
    for (const RestrictInfo* condition : each<RestrictInfo>(table.rel->baserestrictinfo)) {
        if (IsA(condition->clause, CurrentOfExpr)) return false;
    }
    return true;
}

}  // namespace

void add_paths(PlannedTable& table) {
    if (table.entry->tablesample != nullptr || table.entry->relkind == RELKIND_FOREIGN_TABLE)
        return;
    PathMaker{table}.run(may_scan_indexes(table));
}

}  // namespace ulid
