#include "pg/planner/paths/estimate.hpp"

#include "core/ids/selectivity.hpp"
#include "pg/planner/derive/id_bounds.hpp"
#include "pg/planner/edits/figures.hpp"
#include "pg/planner/gate/gate.hpp"

namespace ulid {
namespace {

// The time or the list of times from which a bound was derived, or else its value.
Node* source_of(Node* value) {
    const FuncExpr* bound = as_call_of_one(without_relabeling(value));
    if (bound == nullptr) return value;
    const FuncExpr* part = NODE_AS(FuncExpr, without_relabeling(argument(bound->args, 0)));
    const bool is_of_list =
        part != nullptr && part->funcid == facts_of_type(UUIDOID).functions.list_bound;
    return argument((is_of_list ? part : bound)->args, 0);
}

// The id in `uuidv7_time(id) IS NOT NULL`, or null.
Node* key_of_version_test(Node* condition) {
    const FuncExpr* time = as_call_of_one(tested_for_not_null(condition));
    if (time == nullptr) return nullptr;
    Node* key = without_relabeling(argument(time->args, 0));
    return time->funcid == facts_of_type(exprType(key)).functions.uuidv7_time ? key : nullptr;
}

// The list of conditions in which the comparison with these arguments stands, and its own.
struct Place {
    const List* conditions;
    const RestrictInfo* own;
};

std::optional<Place> find_comparison(const List* conditions, const List* arguments) {
    check_stack_depth();
    for (const RestrictInfo* info : each<RestrictInfo>(conditions)) {
        const OpExpr* op = as_comparison(as_node(info->clause));
        if (op != nullptr && op->args == arguments) return Place{conditions, info};
        for (Node* arm :
             each<Node>(info->orclause != nullptr ? arms_of(as_node(info->orclause)) : NIL)) {
            if (const auto found = find_comparison(conjuncts_of(arm), arguments)) return found;
        }
    }
    return std::nullopt;
}

}  // namespace

// All that one list of conditions says of one id.
struct Estimator::Range {
    struct End {
        std::optional<KnownBound> known;  // the tightest
        Node* unknown;                    // a value that the planner cannot foresee
    };

    IdStatistics* statistics;
    List* conditions;
    RestrictInfo* version_test;
    bool has_uuid_operator;
    End lower;
    End upper;
    bool is_empty;

    void add(PlannerInfo* root, const IdBound& bound) {
        End& end = bound.is_lower() ? lower : upper;
        const Const* value =
            NODE_AS(Const, IsA(bound.value, Const) ? bound.value
                                                   : estimate_expression_value(root, bound.value));
        is_empty = is_empty || (value != nullptr && value->constisnull);
        if (value == nullptr || value->constisnull || !statistics->exist()) {
            end.unknown = bound.value;
            return;
        }
        const Id128 id = leading_bytes(facts_of_type(exprType(bound.key)).kind, value->constvalue);
        // No row has the last id of a tick, at which our upper bounds lie.
        const bool ends_tick = !bound.is_lower() && low_bits(~id.low() >> 32, 24) == 0;
        if (!end.known || (bound.is_lower() ? end.known->id < id : id < end.known->id)) {
            end.known = {id, bound.strategy == inclusive(bound.strategy) && !ends_tick};
        }
    }

    double share(bool only_version_7) const {
        if (is_empty) return 0;
        const auto between = [&](std::optional<KnownBound> from, std::optional<KnownBound> to) {
            if (only_version_7) return statistics->share_of_version_7(from, to);
            return statistics->share_between(from, to);
        };
        if (lower.unknown == nullptr && upper.unknown == nullptr) {
            if (!lower.known && !upper.known && !statistics->has_other_versions()) return 1;
            return std::max(between(lower.known, upper.known), kLeastShare);
        }
        if (lower.unknown != nullptr && upper.unknown != nullptr &&
            equal(source_of(lower.unknown), source_of(upper.unknown))) {
            return statistics->share_of_one_id();
        }
        const auto side = [&](const End& end, bool is_lower) {
            Side found{std::nullopt, end.unknown != nullptr};
            if (end.known) found.known = is_lower ? between(end.known, {}) : between({}, end.known);
            return found;
        };
        return share_between(side(lower, true), side(upper, false), statistics->null_share());
    }
};

// Nothing that is allocated here is given to the server, which gets numbers alone. Returns the
// caller's context.
MemoryContext Estimator::enter_memory() {
    if (memory_ == nullptr) {
        memory_ =
            AllocSetContextCreate(CurrentMemoryContext, "ulid estimate", ALLOCSET_DEFAULT_SIZES);
    }
    return MemoryContextSwitchTo(memory_);
}

void Estimator::end() {
    if (memory_ != nullptr) MemoryContextDelete(std::exchange(memory_, nullptr));
    statistics_ = NIL;
}

IdStatistics& Estimator::statistics_of(Node* key) {
    for (IdStatistics* known : each<IdStatistics>(statistics_)) {
        if (equal(known->key(), key)) return *known;
    }
    IdStatistics* made = boxed(IdStatistics{root_, key});
    statistics_ = lappend(statistics_, made);
    return *made;
}

bool Estimator::has_other_versions() const {
    for (const IdStatistics* known : each<IdStatistics>(statistics_)) {
        if (known->has_other_versions()) return true;
    }
    return false;
}

bool Estimator::has_statistics() const {
    for (const IdStatistics* known : each<IdStatistics>(statistics_)) {
        if (!known->exist()) return false;
    }
    return true;
}

// Groups the conditions by id.
List* Estimator::ranges_in(const List* conditions, bool takes_uuid) {
    List* ranges = NIL;
    const auto range_of = [&](Node* key) -> Range& {
        IdStatistics* statistics = &statistics_of(key);
        for (Range* range : each<Range>(ranges)) {
            if (range->statistics == statistics) return *range;
        }
        ranges = lappend(ranges, boxed(Range{statistics, NIL, nullptr, false, {}, {}, false}));
        return *static_cast<Range*>(llast(ranges));
    };
    for (RestrictInfo* info : each<RestrictInfo>(conditions)) {
        if (const auto bound = as_bound(as_node(info->clause))) {
            if (bound->by_uuid_operator && !takes_uuid) continue;
            Range& range = range_of(bound->key);
            range.conditions = lappend(range.conditions, info);
            range.has_uuid_operator |= bound->by_uuid_operator;
            range.add(root_, *bound);
        } else if (Node* key = takes_uuid ? key_of_version_test(as_node(info->clause)) : nullptr) {
            set_selectivity(info, 1);
            range_of(key).version_test = info;
        }
    }
    return ranges;
}

// The first bound on an id gets the share of the whole range. The others get what leaves that as it
// is: clauselist_selectivity() multiplies the shares of our operators, but for uuid's it adds the
// two sides and the nulls, and subtracts 1.
bool Estimator::preset(const List* conditions, Counting counting, bool takes_uuid) {
    check_stack_depth();
    CHECK_FOR_INTERRUPTS();
    MemoryContext caller = enter_memory();
    bool is_guessed = false;
    for (Range* range : each<Range>(ranges_in(conditions, takes_uuid))) {
        is_guessed |= range->lower.unknown != nullptr || range->upper.unknown != nullptr;
        const bool only_version_7 = counting == Counting::kWanted && range->version_test != nullptr;
        for (RestrictInfo* info : each<RestrictInfo>(range->conditions)) {
            set_selectivity(info,
                            range->has_uuid_operator ? 1 - range->statistics->null_share() : 1);
        }
        auto* first = range->conditions != NIL ? item_at<RestrictInfo>(range->conditions, 0)
                                               : range->version_test;
        Assert(first != nullptr);  // a range is made for one or the other
        // The statistics' shares are rounded, and the server refuses a sum that exceeds 1.
        set_selectivity(
            first, std::clamp(range->share(only_version_7 || range->conditions == NIL), 0.0, 1.0));
    }
    for (RestrictInfo* info : each<RestrictInfo>(conditions)) {
        if (info->orclause == nullptr) continue;
        if (takes_uuid) set_selectivity(info, -1);  // it may be of another Counting
        for (Node* arm : each<Node>(arms_of(as_node(info->orclause)))) {
            preset(conjuncts_of(arm), counting, takes_uuid);
        }
    }
    MemoryContextSwitchTo(caller);
    return is_guessed;
}

bool Estimator::preset(const List* conditions, Counting counting) {
    return preset(conditions, counting, true);
}

void Estimator::preset_ours(const List* conditions) {
    preset(conditions, Counting::kScanned, false);
    end();
}

double Estimator::share_of_other_versions(const List* conditions, Node* id) {
    if (!statistics_of(id).has_other_versions()) return 0;
    Range range{&statistics_of(id), NIL, nullptr, false, {}, {}, false};
    for (const RestrictInfo* info : each<RestrictInfo>(conditions)) {
        const auto bound = as_bound(as_node(info->clause));
        if (bound && equal(bound->key, id)) range.add(root_, *bound);
    }
    const double others =
        range.statistics->share_of_other_versions(range.lower.known, range.upper.known);
    return others / (others + std::max(range.share(true), kLeastShare));
}

// The estimator of our <, <=, >= and >. The server pairs two bounds into a range only for its own
// estimators. So the first call for a table estimates all its bounds, and no other call follows.
SQL_FUNCTION(id_range_selectivity) {
    auto* root = pointer_arg<PlannerInfo>(fcinfo, 0);
    auto* arguments = pointer_arg<List>(fcinfo, 2);
    // Anyone can name this function in an operator of their own.
    if (list_length(arguments) != 2) PG_RETURN_FLOAT8(Side::kGuess);
    Node* condition = comparison(argument(arguments, 0), PG_GETARG_OID(1), argument(arguments, 1));
    const auto bound = as_bound(condition);
    int number = 0;
    if (!bound || bound->by_uuid_operator ||
        !bms_get_singleton_member(pull_varnos(root, bound->key), &number) ||
        root->simple_rel_array[number] == nullptr) {
        PG_RETURN_FLOAT8(Side::kGuess);
    }
    Estimator estimator{root};
    const RelOptInfo* rel = root->simple_rel_array[number];
    for (const List* conditions : {rel->baserestrictinfo, rel->joininfo}) {
        const auto place = find_comparison(conditions, arguments);
        if (!place) continue;
        if (place->own->norm_selec < 0) estimator.preset_ours(conditions);
        PG_RETURN_FLOAT8(place->own->norm_selec);
    }
    RestrictInfo* alone = for_own_estimate(condition);
    estimator.preset_ours(list_of(alone));
    PG_RETURN_FLOAT8(alone->norm_selec);
}

}  // namespace ulid
