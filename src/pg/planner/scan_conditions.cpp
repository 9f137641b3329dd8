#include "pg/planner/scan_conditions.hpp"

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

// What is derived has the original's security level. So the server applies it before a policy or a
// barrier's condition only if it is leakproof, as it would the original.
void add_derived(const PlannedTable& table, ScanConditions& scan, RestrictInfo* original,
                 const Derived& derived) {
    scan.has_derived = true;
    if (!derived.is_exact) scan.rechecked = lappend(scan.rechecked, original);
    if (derived.keeps_estimate) scan.for_estimate = lappend(scan.for_estimate, original);
    List* parts = NIL;
    for (Node* condition : each<Node>(derived.conditions)) {
        if (RestrictInfo* earlier = earlier_copy(scan, condition)) {
            parts = lappend(parts, earlier);
            continue;
        }
        RestrictInfo* info = make_restrictinfo_like(table.root, as_expr(condition), original);
        parts = lappend(parts, info);
        scan.on_ids = lappend(scan.on_ids, info);
        if (!derived.is_exact) scan.loose = lappend(scan.loose, info);
        List*& estimated = derived.keeps_estimate ? scan.for_index_costs_only : scan.for_estimate;
        estimated = lappend(estimated, info);
    }
    if (derived.is_exact)
        scan.equivalents = lappend(scan.equivalents, boxed(Equivalent{original, parts}));
}

}  // namespace

ScanConditions scan_conditions(PlannedTable& table) {
    ScanConditions scan;
    for (RestrictInfo* original : each<RestrictInfo>(table.rel->baserestrictinfo)) {
        Node* clause = as_node(original->clause);
        if (const auto derived = derive(table, clause, Operands::kValues)) {
            add_derived(table, scan, original, *derived);
            continue;
        }
        // We will store selectivities in these, so the server's own are copied.
        RestrictInfo* own = original;
        if (const auto bound = as_bound(table, clause, Operands::kValues)) {
            own = boxed(*original);
            scan.on_ids = lappend(scan.on_ids, own);
            scan.has_uuid_bound |= bound->by_uuid_operator &&
                                   facts_of_type(exprType(bound->key)).allows_rewrites(table.root);
        } else {
            if (original->orclause != nullptr)
                own = make_restrictinfo_like(table.root, original->clause, original);
            scan.others = lappend(scan.others, own);
        }
        scan.for_estimate = lappend(scan.for_estimate, own);
    }
    return scan;
}

RestrictInfo* add_implied(const PlannedTable& table, ScanConditions& scan, Node* condition) {
    RestrictInfo* info = make_restriction(table.root, table.rel, condition);
    scan.on_ids = lappend(scan.on_ids, info);
    return info;
}

// A bound with fewer tables than its original could be checked where the original cannot.
List* join_bounds(PlannedTable& table, const List* conditions) {
    List* bounds = NIL;
    for (RestrictInfo* original : each<RestrictInfo>(conditions)) {
        const auto derived = derive(table, as_node(original->clause), Operands::kOtherTablesToo);
        if (!derived || !join_clause_is_movable_to(original, table.rel)) continue;
        List* own = NIL;
        bool is_exact = derived->is_exact;
        for (Expr* condition : each<Expr>(derived->conditions)) {
            RestrictInfo* bound = make_restrictinfo_like(table.root, condition, original);
            if (bms_equal(bound->clause_relids, original->clause_relids)) {
                own = lappend(own, bound);
            } else {
                is_exact = false;
            }
        }
        for (RestrictInfo* bound : each<RestrictInfo>(own)) {
            bounds = lappend(bounds, boxed(JoinBound{bound, original, is_exact}));
        }
    }
    return bounds;
}

List* clauses_of(const List* restrict_infos) {
    List* clauses = NIL;
    for (RestrictInfo* info : each<RestrictInfo>(restrict_infos)) {
        clauses = lappend(clauses, info->clause);
    }
    return clauses;
}

}  // namespace ulid
