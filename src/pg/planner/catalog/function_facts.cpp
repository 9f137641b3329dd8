#include "pg/planner/catalog/function_facts.hpp"

namespace ulid {

std::uint64_t function_changes() {
    static std::uint64_t changes = 0;
    if (changes == 0) {
        CacheRegisterSyscacheCallback(
            PROCOID, [](Datum, auto, uint32) { ++changes; }, 0);
        changes = 1;
    }
    return changes;
}

FunctionFacts facts_of_function(Oid function) {
    struct Entry {
        std::uint64_t changes;
        FunctionFacts facts;
    };
    static std::array<Entry, 61> cache{};
    Entry& entry = cache[function % cache.size()];
    const std::uint64_t changes = function_changes();
    if (entry.changes == changes && entry.facts.function == function) return entry.facts;
    const FunctionFacts facts{
        function, func_volatile(function) == PROVOLATILE_VOLATILE,
        object_aclcheck(ProcedureRelationId, function, ACL_ID_PUBLIC, ACL_EXECUTE) == ACLCHECK_OK};
    entry = {changes, facts};
    return facts;
}

}  // namespace ulid
