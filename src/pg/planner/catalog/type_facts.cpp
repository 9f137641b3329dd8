#include "pg/planner/catalog/type_facts.hpp"

#include "pg/planner/catalog/function_facts.hpp"
#include "pg/server/nodes.hpp"
#include "pg/types/v7_last.hpp"

namespace ulid {
namespace {

// A few types are in use at a time, so the oldest entry makes room.
struct KnownType {
    Oid asked;
    std::uint64_t changes;
    TypeFacts facts;
};
std::array<KnownType, 16> cache{};
std::size_t next_entry = 0;

// A uuid column shows nothing of us, so our type uuidv7 is found through the extension. With the
// library preloaded, the database may lack it.
Oid uuidv7_type() {
    const Oid extension = get_extension_oid("ulid", true);
    Oid schema = InvalidOid;
    for_each_row(ExtensionRelationId, ExtensionOidIndexId, {{Anum_pg_extension_oid, extension}},
                 [&](HeapTuple row, TupleDesc /*columns*/) {
                     schema = fields_of<FormData_pg_extension>(row).extnamespace;
                 });
    const Oid type = GetSysCacheOid2(TYPENAMENSP, Anum_pg_type_oid, CStringGetDatum(Uuidv7::kName),
                                     ObjectIdGetDatum(schema));
    const bool is_ours = OidIsValid(type) && kind_of(type) == IdKind::kUuidv7 &&
                         getExtensionOfObject(TypeRelationId, type) == extension;
    return is_ours ? type : InvalidOid;
}

void find_functions(TypeFacts& facts) {
    Oid input = InvalidOid;
    Oid unused = InvalidOid;
    getTypeInputInfo(facts.bound_type, &input, &unused);
    const char* name = with_type(facts.kind, [](auto ours) { return decltype(ours)::kName; });
    bool has_all = true;
    const auto find = [&](const char* function, std::initializer_list<Oid> arguments) {
        const Oid found = find_entry_point(input, function, arguments);
        has_all = has_all && OidIsValid(found);
        return found;
    };
    const auto bound = [&](const char* suffix) {
        return find(psprintf("%s_%s", name, suffix), {TIMESTAMPTZOID});
    };
    if (facts.is_ours()) facts.to_time = find(psprintf("%s_to_timestamptz", name), {facts.type});
    PlanFunctions& all = facts.functions;
    all.bounds[BTLessStrategyNumber] = bound("last_before");
    all.bounds[BTLessEqualStrategyNumber] = bound("last_until");
    all.bounds[BTGreaterEqualStrategyNumber] = bound("first_from");
    all.bounds[BTGreaterStrategyNumber] = bound("first_after");
    all.clamped_date = find("id_clamped_date", {DATEOID});
    all.clamped_timestamp = find("id_clamped_timestamp", {TIMESTAMPOID});
    all.uuidv7_or_null = find("uuidv7_or_null", {UUIDOID});
    all.uuidv7_time = find("uuidv7_time", {UUIDOID});
    all.round_bound = find("id_round_bound", {TIMESTAMPTZOID, INT4OID, INT4OID});
    all.trunc_bound = find("id_trunc_bound", {TIMESTAMPTZOID, INT4OID, TEXTOID});
    all.zone_bound = find("id_zone_bound", {TIMESTAMPTZOID, INT4OID, TEXTOID, BOOLOID});
    all.zone_is_steady = find("id_zone_is_steady", {ANYELEMENTOID, TEXTOID, TEXTOID});
    all.widen_bound =
        find("id_widen_bound", {TIMESTAMPTZOID, INT4OID, INT8OID, TIMESTAMPTZOID, TIMESTAMPTZOID});
    all.tied_bound =
        find("id_tied_bound", {ANYELEMENTOID, INT4OID, INT8OID, BOOLOID, TIMESTAMPTZOID});
    all.list_bound = find("id_list_bound", {ANYARRAYOID, INT4OID, INT4OID, INT4OID});
    find("id_guard_columns", {});  // without it, a generated column may not hold what it claims
    if (facts.is_uuid()) {
        facts.v7_last = GetSysCacheOid3(
            OPFAMILYAMNAMENSP, Anum_pg_opfamily_oid, ObjectIdGetDatum(BTREE_AM_OID),
            CStringGetDatum("uuid_v7_last_ops"), ObjectIdGetDatum(get_func_namespace(input)));
        if (!is_v7_last(facts.v7_last)) facts.v7_last = InvalidOid;
    }
    facts.is_current = has_all;
}

TypeFacts look_up(Oid type) {
    TypeFacts facts{};
    facts.type = type;
    facts.kind = facts.is_uuid() ? IdKind::kUuidv7 : kind_of(type);
    if (!facts.is_id()) return facts;
    facts.length = get_typlen(type);
    facts.family = btree_family(type);
    for (int strategy = 1; strategy <= BTMaxStrategyNumber; ++strategy) {
        facts.operators[strategy] = btree_operator(type, strategy);
    }
    facts.bound_type = facts.is_uuid() ? uuidv7_type() : type;
    if (OidIsValid(facts.bound_type) && OidIsValid(facts.family)) find_functions(facts);
    return facts;
}

}  // namespace

bool TypeFacts::has_uuid_bytes() const {
    return is_id() && with_type(kind, [](auto ours) { return decltype(ours)::kCastsToUuid; });
}

int TypeFacts::strategy_of(Oid op) const {
    const auto* found = std::find(operators.begin() + 1, operators.end(), op);
    return found != operators.end() ? static_cast<int>(found - operators.begin()) : InvalidStrategy;
}

TypeFacts facts_of_type(Oid type) {
    if (type < FirstNormalObjectId && type != UUIDOID) return {};
    const std::uint64_t changes = function_changes();
    for (const KnownType& entry : cache) {
        if (entry.asked == type && entry.changes == changes) return entry.facts;
    }
    const TypeFacts facts = look_up(getBaseType(type));
    cache[next_entry++ % cache.size()] = {type, changes, facts};
    return facts;
}

}  // namespace ulid
