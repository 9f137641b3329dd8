#include "pg/planner/type_facts.hpp"

#include "pg/server/nodes.hpp"

namespace ulid {
namespace {

// A few types are in use at a time, so the oldest entry makes room.
struct Entry {
    Oid asked;
    TypeFacts facts;
};
std::array<Entry, 16> cache{};
std::size_t next_entry = 0;
std::uint64_t changes = 0;

bool may_call_all(const TypeFacts& facts, Oid role) {
    const auto may_call = [role](Oid function) {
        return !OidIsValid(function) ||
               object_aclcheck(ProcedureRelationId, function, role, ACL_EXECUTE) == ACLCHECK_OK;
    };
    for (int strategy = 1; strategy <= BTMaxStrategyNumber; ++strategy) {
        if (!may_call(facts.bounds[strategy])) return false;
        if (!may_call(get_opcode(btree_operator(facts.type, strategy)))) return false;
    }
    return may_call(facts.to_time) && may_call(facts.from_date) && may_call(facts.from_timestamp) &&
           may_call(facts.uuidv7_or_null);
}

TypeFacts look_up(Oid type) {
    TypeFacts facts{};
    facts.type = type;
    facts.kind = kind_of(type);
    if (!facts.is_ours()) return facts;

    Oid input = InvalidOid;
    Oid unused = InvalidOid;
    getTypeInputInfo(type, &input, &unused);
    const char* name = with_type(facts.kind, [](auto ours) { return decltype(ours)::kName; });
    const auto own = [&](const char* suffix, Oid argument) {
        return find_entry_point(input, psprintf("%s_%s", name, suffix), {argument});
    };
    facts.family = btree_family(type);
    facts.to_time = own("to_timestamptz", type);
    facts.bounds[BTLessStrategyNumber] = own("last_before", TIMESTAMPTZOID);
    facts.bounds[BTLessEqualStrategyNumber] = own("last_until", TIMESTAMPTZOID);
    facts.bounds[BTGreaterEqualStrategyNumber] = own("first_from", TIMESTAMPTZOID);
    facts.bounds[BTGreaterStrategyNumber] = own("first_after", TIMESTAMPTZOID);
    facts.from_date = find_entry_point(input, "id_clamped_date", {DATEOID});
    facts.from_timestamp = find_entry_point(input, "id_clamped_timestamp", {TIMESTAMPOID});
    facts.uuidv7_or_null = find_entry_point(input, "uuidv7_or_null", {UUIDOID});
    const auto missing = [](Oid function) { return !OidIsValid(function); };
    facts.is_complete = std::count_if(facts.bounds.begin(), facts.bounds.end(), missing) == 2 &&
                        !missing(facts.family) && !missing(facts.to_time) &&
                        !missing(facts.from_date) && !missing(facts.from_timestamp) &&
                        !missing(facts.uuidv7_or_null);
    facts.is_public = facts.is_complete && may_call_all(facts, ACL_ID_PUBLIC);
    return facts;
}

}  // namespace

// A rewrite must not make a query fail for want of a privilege that it did not need.
bool TypeFacts::allows_rewrites(PlannerInfo* root) const {
    if (is_public || !is_complete) return is_public;
    root->glob->dependsOnRole = true;
    return may_call_all(*this, GetUserId());
}

TypeFacts facts_of_type(Oid type) {
    if (type < FirstNormalObjectId) return {};
    for (const Entry& entry : cache) {
        if (entry.asked == type) return entry.facts;
    }
    // Creating, updating and dropping the extension all change functions.
    static bool listening = false;
    if (!std::exchange(listening, true)) {
        CacheRegisterSyscacheCallback(
            PROCOID,
            [](Datum, auto, uint32) {
                cache = {};
                ++changes;
            },
            0);
    }
    const std::uint64_t changes_before = changes;
    const TypeFacts facts = look_up(getBaseType(type));
    if (changes == changes_before) cache[next_entry++ % cache.size()] = {type, facts};
    return facts;
}

}  // namespace ulid
