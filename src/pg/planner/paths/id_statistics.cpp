#include "pg/planner/paths/id_statistics.hpp"

#include "pg/planner/catalog/type_facts.hpp"
#include "pg/server/timestamps.hpp"

namespace ulid {
namespace {

Span<Id128> ids_in(IdKind kind, const AttStatsSlot& slot) {
    Span<Id128> ids{allocate<Id128>(slot.nvalues), static_cast<std::size_t>(slot.nvalues)};
    with_type(kind, [&](auto ours) {
        for (int i = 0; i < slot.nvalues; ++i) {
            ids.items[i] = as_128_bits(id_from<decltype(ours)>(slot.values[i]));
        }
    });
    return ids;
}

bool passes(Id128 id, std::optional<KnownBound> bound, int side) {
    return !bound || side * compare(id, bound->id) >= (bound->is_inclusive ? 0 : 1);
}

Id128 id_of_now() { return upper_bound<Uuidv7>(unix_millis(GetCurrentTimestamp())); }

// The share by which the table has grown since VACUUM or ANALYZE last counted it.
double unseen_share_of(const PlannerInfo* root, const RelOptInfo* rel) {
    if (rel == nullptr) return 0;
    const RangeTblEntry* table = root->simple_rte_array[rel->relid];
    const auto row =
        table != nullptr && table->rtekind == RTE_RELATION ? class_row(table->relid) : std::nullopt;
    const double counted = row ? row->reltuples : 0;
    return counted > 0 && counted < rel->tuples ? 1 - counted / rel->tuples : 0;
}

// A comparison that notes the last entry which the server's binary search shows it.
struct Probe {
    FmgrInfo comparison;
    IdKind kind;
    Id128 last_seen;

    static Datum compare_and_note(PG_FUNCTION_ARGS) {
        auto& probe = *static_cast<Probe*>(fcinfo->flinfo->fn_extra);
        probe.last_seen = leading_bytes(probe.kind, PG_GETARG_DATUM(0));
        return FunctionCall2(&probe.comparison, PG_GETARG_DATUM(0), PG_GETARG_DATUM(1));
    }
};

}  // namespace

Id128 leading_bytes(IdKind kind, Datum id) {
    return with_type(kind, [&](auto ours) { return as_128_bits(id_from<decltype(ours)>(id)); });
}

// The values are only compared, by our own code, so none can leak to a user who may not read them.
IdStatistics::IdStatistics(PlannerInfo* root, Node* key)
    : root_(root), key_(key), kind_(facts_of_type(exprType(key)).kind) {
    VariableStatData column;
    examine_variable(root, key, 0, &column);
    bool is_guess = false;
    const double distinct = get_variable_numdistinct(&column, &is_guess);
    exist_ = HeapTupleIsValid(column.statsTuple);
    if (exist_) {
        null_share_ = fields_of<FormData_pg_statistic>(column.statsTuple).stanullfrac;
        histogram_share_ = 1 - null_share_;
        AttStatsSlot slot;
        if (get_attstatsslot(&slot, column.statsTuple, STATISTIC_KIND_MCV, InvalidOid,
                             ATTSTATSSLOT_VALUES | ATTSTATSSLOT_NUMBERS)) {
            common_ = ids_in(kind_, slot);
            common_shares_ = allocate<float4>(slot.nnumbers);
            std::copy_n(slot.numbers, slot.nnumbers, common_shares_);
            for (int i = 0; i < slot.nnumbers; ++i) histogram_share_ -= slot.numbers[i];
            free_attstatsslot(&slot);
        }
        read_histogram(column);
    }
    share_of_one_id_ = (1 - null_share_) / distinct;
    const double others = distinct - static_cast<double>(common_.count);
    share_of_one_other_ = others > 1 ? 1 / others : 0;
    ReleaseVariableStats(column);
}

void IdStatistics::read_histogram(const VariableStatData& column) {
    AttStatsSlot slot;
    if (!get_attstatsslot(&slot, column.statsTuple, STATISTIC_KIND_HISTOGRAM, InvalidOid,
                          ATTSTATSSLOT_VALUES)) {
        return;
    }
    const Span<Id128> ids = ids_in(kind_, slot);
    free_attstatsslot(&slot);
    entries_ = ids.items;
    all_ = version_7_ = {ids.items, ids.count};
    const auto is_version_7 = [](Id128 id) { return uuid_version(id) == 7; };
    if (kind_ != IdKind::kUuidv7 || std::all_of(ids.begin(), ids.end(), is_version_7)) return;
    auto* chosen = allocate<Id128>(ids.count);
    Id128* end = std::unique(chosen, std::copy_if(ids.begin(), ids.end(), chosen, is_version_7));
    version_7_ = {chosen, static_cast<std::size_t>(end - chosen)};
}

// The newest rows are those that queries want most, and ANALYZE has not seen them. When its search
// reaches an end of the histogram, ineq_histogram_selectivity() takes the real end from an index.
// That code is private, so it is shown the least or the greatest id, and we watch what it compares.
// Without an index, it leaves a small share of the rows beyond the end.
void IdStatistics::find_real_end(bool is_upper) {
    if (beyond_end_[is_upper]) return;
    const TypeFacts type = facts_of_type(exprType(key_));
    Id128& end = entries_[is_upper ? all_.count - 1 : 0];
    const Oid op = type.operators[is_upper ? BTLessEqualStrategyNumber : BTLessStrategyNumber];
    Probe probe{{}, kind_, end};
    fmgr_info(get_opcode(op), &probe.comparison);
    FmgrInfo noting = probe.comparison;
    noting.fn_addr = Probe::compare_and_note;
    noting.fn_extra = &probe;
    const Datum extreme = with_type(kind_, [&](auto ours) {
        using Value = typename decltype(ours)::Value;
        return to_datum(is_upper ? Value::max() : Value::nil());
    });

    VariableStatData column;
    examine_variable(root_, key_, 0, &column);
    const double below = ineq_histogram_selectivity(root_, &column, op, &noting, false, is_upper,
                                                    InvalidOid, extreme, type.type);
    const double unseen_share = unseen_share_of(root_, column.rel);
    ReleaseVariableStats(column);
    beyond_end_[is_upper] = below < 0 ? 0 : is_upper ? 1 - below : below;
    // One row of another version, or a Max that stands for "never", says nothing of where time
    // ends.
    if (kind_ == IdKind::kUuidv7 && uuid_version(end) == 7 && uuid_version(probe.last_seen) != 7) {
        probe.last_seen = is_upper ? std::max(end, id_of_now()) : end;
    }
    // Stretching the last bucket would spread a burst of new rows thinly among its old ones.
    if (is_upper && unseen_share > 0 && end < probe.last_seen) {
        unseen_ = {{end, probe.last_seen}, unseen_share};
        return;
    }
    // Rows may have been deleted too, and the entries must stay sorted.
    end = is_upper ? std::max(probe.last_seen, entries_[all_.count - 2])
                   : std::min(probe.last_seen, entries_[1]);
}

// An end moves the result by one bucket at most, so for a wide range it is not worth an index scan.
void IdStatistics::find_real_ends(std::optional<KnownBound> lower,
                                  std::optional<KnownBound> upper) {
    constexpr std::size_t kWideBuckets = 10;
    const std::size_t from = lower ? all_.rank(lower->id) : 0;
    const std::size_t to = upper ? all_.rank(upper->id) : all_.count;
    if (to > from + kWideBuckets) return;
    if ((lower && from <= 1) || (upper && to <= 1)) find_real_end(false);
    if ((lower && from >= all_.count - 1) || (upper && to >= all_.count - 1)) find_real_end(true);
}

// As for the server's own types, a histogram's entry stands for the rows up to and with its value.
double IdStatistics::histogram_share_below(KnownBound bound, bool counts_itself) {
    const double position = all_.position(bound.id);
    double share = position / static_cast<double>(all_.count - 1);
    if (!(bound.id < entries_[0]) && !(entries_[all_.count - 1] < bound.id)) {
        share += share_of_one_other_ * (std::max(1 - position, 0.0) - (counts_itself ? 0 : 1));
    }
    return std::clamp(share, beyond_end_[0].value_or(0), 1 - beyond_end_[1].value_or(0));
}

double IdStatistics::share_between(std::optional<KnownBound> lower,
                                   std::optional<KnownBound> upper) {
    double share = 0;
    for (std::size_t i = 0; i < common_.count; ++i) {
        const Id128 id = common_.items[i];
        if (passes(id, lower, 1) && passes(id, upper, -1)) share += common_shares_[i];
    }
    if (all_.count < 2) return share + histogram_share_ * (lower && upper ? 0 : 0.5);
    find_real_ends(lower, upper);
    const double from = lower ? histogram_share_below(*lower, !lower->is_inclusive) : 0;
    const double to = upper ? histogram_share_below(*upper, upper->is_inclusive) : 1;
    share += histogram_share_ * std::max(to - from, 0.0);
    if (unseen_) {
        const Histogram range{unseen_->ends.data(), unseen_->ends.size()};
        const double part =
            (upper ? range.position(upper->id) : 1) - (lower ? range.position(lower->id) : 0);
        share += unseen_->share * (std::max(part, 0.0) - share);
    }
    if (!has_other_versions() || version_7_.count < 2) return share;
    // Where version 7 ends, a bucket is far wider than the time that its rows span.
    return std::clamp(share_of_version_7(lower, upper) + share_of_other_versions(lower, upper),
                      std::min(share, 1.0), 1.0);
}

double IdStatistics::share_of_other_versions(std::optional<KnownBound> lower,
                                             std::optional<KnownBound> upper) const {
    const auto entries = std::count_if(entries_, entries_ + all_.count, [&](Id128 id) {
        return uuid_version(id) != 7 && passes(id, lower, 1) && passes(id, upper, -1);
    });
    return histogram_share_ * static_cast<double>(entries) / static_cast<double>(all_.count);
}

double IdStatistics::share_of_version_7(std::optional<KnownBound> lower,
                                        std::optional<KnownBound> upper) {
    if (!has_other_versions()) return share_between(lower, upper);
    if (version_7_.count < 2) return 0;
    const Id128 now = id_of_now();
    const double buckets = version_7_.extrapolated_position(upper ? upper->id : Id128::max(), now) -
                           version_7_.extrapolated_position(lower ? lower->id : Id128::nil(), now);
    return histogram_share_ * std::clamp(buckets / static_cast<double>(all_.count - 1), 0.0, 1.0);
}

}  // namespace ulid
