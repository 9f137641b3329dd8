#include "pg/planner/edits/scan_conditions.hpp"

#include "pg/planner/derive/derive.hpp"

namespace ulid {
namespace {

// Each condition on a uuid's time brings the same test for version 7.
RestrictInfo* earlier_copy(const ScanConditions& scan, Node* condition) {
    for (RestrictInfo* earlier : each<RestrictInfo>(IsA(condition, NullTest) ? scan.on_ids : NIL)) {
        if (equal(earlier->clause, condition) && !list_member_ptr(scan.loose, earlier))
            return earlier;
    }
    return nullptr;
}

RestrictInfo* shortcut_for(PlannedTable& table, RestrictInfo* original, Node* exact_if) {
    Node* either = either_of(lappend(list_of(list_of(exact_if)), list_of(original->clause)));
    const auto admitted = admit(table, Candidate::own(list_of(either), original), Use::kScan);
    return admitted && admitted->is_whole() ? item_at<RestrictInfo>(admitted->conditions(), 0)
                                            : nullptr;
}

void add_derived(PlannedTable& table, ScanConditions& scan, RestrictInfo* original,
                 const Derived& derived, const Admitted& admitted) {
    const bool is_exact = derived.is_exact && admitted.is_whole();
    const bool keeps_estimate = derived.keeps_estimate || !admitted.is_whole();
    scan.has_derived = true;
    if (!is_exact) scan.rechecked = lappend(scan.rechecked, original);
    if (keeps_estimate) scan.for_estimate = lappend(scan.for_estimate, original);
    List* parts = NIL;
    for (RestrictInfo* info : each<RestrictInfo>(admitted.conditions())) {
        if (RestrictInfo* earlier = earlier_copy(scan, as_node(info->clause))) {
            parts = lappend(parts, earlier);
            continue;
        }
        parts = lappend(parts, info);
        scan.on_ids = lappend(scan.on_ids, info);
        if (!is_exact) scan.loose = lappend(scan.loose, info);
        List*& estimated = keeps_estimate ? scan.for_index_costs_only : scan.for_estimate;
        estimated = lappend(estimated, info);
    }
    RestrictInfo* shortcut = derived.exact_if != nullptr && admitted.is_whole()
                                 ? shortcut_for(table, original, derived.exact_if)
                                 : nullptr;
    if (is_exact || shortcut != nullptr) {
        scan.equivalents = lappend(scan.equivalents, boxed(Equivalent{original, parts, shortcut}));
    }
}

// We will store selectivities in bounds and in the arms of ORs, so the server's own are copied.
void add_as_written(const PlannedTable& table, ScanConditions& scan, RestrictInfo* original) {
    RestrictInfo* own = original;
    if (as_bound(table, as_node(original->clause))) {
        own = boxed(*original);
        scan.on_ids = lappend(scan.on_ids, own);
    } else {
        if (original->orclause != nullptr) own = copy_for_estimates(table.root, original);
        scan.others = lappend(scan.others, own);
    }
    scan.for_estimate = lappend(scan.for_estimate, own);
}

}  // namespace

ScanConditions scan_conditions(PlannedTable& table) {
    ScanConditions scan;
    const Context context{clauses_of(table.rel->baserestrictinfo), true};
    for (RestrictInfo* original : each<RestrictInfo>(table.rel->baserestrictinfo)) {
        const auto derived = derive(table, as_node(original->clause), context);
        const auto admitted =
            derived ? admit(table, Candidate::own(derived->conditions, original), Use::kScan)
                    : std::nullopt;
        if (admitted) {
            add_derived(table, scan, original, *derived, *admitted);
        } else {
            add_as_written(table, scan, original);
        }
    }
    return scan;
}

const List* add_implied(PlannedTable& table, ScanConditions& scan, const Candidate& candidate) {
    const auto admitted = admit(table, candidate, Use::kScan);
    const List* added = admitted ? admitted->conditions() : NIL;
    scan.on_ids = list_concat(scan.on_ids, added);
    return added;
}

ScanConditions for_one_range(PlannedTable& table, const ScanConditions& own) {
    const List* range = covering_range(table, clauses_of(own.on_ids));
    ScanConditions scan;
    scan.others = list_concat_copy(own.others, list_difference_ptr(own.on_ids, own.loose));
    scan.rechecked = own.rechecked;
    for (Node* condition : each<Node>(range)) {
        // A plain bound is among the range's conditions as it is.
        for (RestrictInfo* info : each<RestrictInfo>(scan.others)) {
            if (as_node(info->clause) != condition) continue;
            scan.others = list_delete_ptr(scan.others, info);
            scan.on_ids = lappend(scan.on_ids, boxed(*info));
            condition = nullptr;
            break;
        }
        if (condition == nullptr) continue;
        scan.loose =
            list_concat(scan.loose, add_implied(table, scan, Candidate::own(list_of(condition))));
    }
    return scan;
}

ScanConditions for_other_estimates(const PlannedTable& table, const ScanConditions& own) {
    ScanConditions scan = own;
    scan.on_ids = NIL;
    for (const RestrictInfo* info : each<RestrictInfo>(own.on_ids)) {
        RestrictInfo* copy = copy_for_estimates(table.root, info);
        scan.on_ids = lappend(scan.on_ids, copy);
        if (list_member_ptr(own.loose, info)) scan.loose = lappend(list_copy(scan.loose), copy);
    }
    return scan;
}

List* join_bounds(PlannedTable& table) {
    List* bounds = NIL;
    for (RestrictInfo* original : each<RestrictInfo>(table.rel->joininfo)) {
        const auto derived = derive(table, as_node(original->clause), {NIL, true});
        if (!derived || !join_clause_is_movable_to(original, table.rel)) continue;
        const auto admitted =
            admit(table, Candidate::from_join(derived->conditions, original), Use::kJoinScan);
        for (RestrictInfo* bound : each<RestrictInfo>(admitted ? admitted->conditions() : NIL)) {
            const bool is_exact = derived->is_exact && admitted->is_whole();
            bounds = lappend(bounds, boxed(JoinBound{bound, original, is_exact}));
        }
    }
    return bounds;
}

}  // namespace ulid
