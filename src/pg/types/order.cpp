// Comparing, hashing and sorting ids: all that operators, indexes and aggregates need.
//
// The comparisons of a 16-byte type also serve between that type and uuid.
#include "pg/server/sql_function.hpp"

namespace ulid {
namespace {

// A typeid's 16 bytes, if they can be read where they lie. Otherwise null.
const char* bits_in_place(Datum datum) {
    const auto* value = pointer_in<varlena>(datum);
    return is_plain(value) && bytes_in(value).size() >= sizeof(Id128) ? VARDATA_ANY(value)
                                                                      : nullptr;
}

template <class Type>
int compare_datums(Datum a, Datum b, SortSupport /*sort*/ = nullptr) {
    if constexpr (std::is_same_v<Type, TypeId>) {
        // The bytes nearly always decide, and unpacking the prefix costs several times as much.
        const char* left = bits_in_place(a);
        const char* right = bits_in_place(b);
        if (left != nullptr && right != nullptr) {
            if (const int order = compare(Id128::from_bytes(left), Id128::from_bytes(right)))
                return order;
        }
    }
    return compare(id_from<Type>(a), id_from<Type>(b));
}

template <class Type>
int compare_args(FunctionCallInfo fcinfo) {
    return compare_datums<Type>(PG_GETARG_DATUM(0), PG_GETARG_DATUM(1));
}

template <class Type>
Datum three_way(PG_FUNCTION_ARGS) {
    PG_RETURN_INT32(compare_args<Type>(fcinfo));
}

template <class Relation>
struct Ordered {
    template <class Type>
    static Datum test(PG_FUNCTION_ARGS) {
        PG_RETURN_BOOL(Relation{}(compare_args<Type>(fcinfo), 0));
    }

    template <class Type>
    static Datum choose(PG_FUNCTION_ARGS) {
        return PG_GETARG_DATUM(Relation{}(compare_args<Type>(fcinfo), 0) ? 0 : 1);
    }
};

// Hash indexes and hash partitions store these values, and for 16 bytes they must equal uuid's.
template <class Type>
Datum hash(PG_FUNCTION_ARGS) {
    const auto id = id_arg<Type>(fcinfo, 0);
    return hash_any(reinterpret_cast<const uint8*>(id.stored().data()),
                    static_cast<int>(id.stored().size()));
}

template <class Type>
Datum hash_extended(PG_FUNCTION_ARGS) {
    const auto id = id_arg<Type>(fcinfo, 0);
    return hash_any_extended(reinterpret_cast<const uint8*>(id.stored().data()),
                             static_cast<int>(id.stored().size()), PG_GETARG_INT64(1));
}

template <class Type>
Datum brin_distance(PG_FUNCTION_ARGS) {
    PG_RETURN_FLOAT8(distance(id_arg<Type>(fcinfo, 0), id_arg<Type>(fcinfo, 1)));
}

// Abbreviated keys only cost time when nearly all are equal, as gen_monotonic_ulid()'s can be.
// That is judged once, on the first rows, so the rest of a sort pays nothing for the estimate.
struct KeySample {
    static constexpr int kRows = 10'000;
    static constexpr double kFewestDistinct = 50;
    static constexpr uint8 kRegisterBits = 6;

    hyperLogLogState distinct;
    bool judged;
};

template <class Type>
Datum abbreviate(Datum original, SortSupport sort) {
    const std::uint64_t key = Type::sort_key(id_from<Type>(original));
    auto* sample = static_cast<KeySample*>(sort->ssup_extra);
    if (!sample->judged) {
        addHyperLogLog(&sample->distinct, murmurhash32(static_cast<uint32>(key ^ key >> 32)));
    }
    return UInt64GetDatum(key);
}

bool abbreviation_is_futile(int rows, SortSupport sort) {
    auto* sample = static_cast<KeySample*>(sort->ssup_extra);
    if (sample->judged || rows < KeySample::kRows) return false;
    sample->judged = true;
    const bool futile = estimateHyperLogLog(&sample->distinct) < KeySample::kFewestDistinct;
    if (trace_sort) elog(LOG, "ulid: %s abbreviated keys", futile ? "giving up" : "keeping");
    return futile;
}

template <class Type>
Datum sort_support(PG_FUNCTION_ARGS) {
    auto* sort = pointer_arg<SortSupportData>(fcinfo, 0);
    sort->comparator = compare_datums<Type>;
    if (!sort->abbreviate) PG_RETURN_VOID();

    MemoryContext caller = MemoryContextSwitchTo(sort->ssup_cxt);
    auto* sample = allocate<KeySample>(1);
    initHyperLogLog(&sample->distinct, KeySample::kRegisterBits);
    sample->judged = false;
    MemoryContextSwitchTo(caller);

    sort->ssup_extra = sample;
    // tuplesort_sort_memtuples() has a faster sort for this very comparator, from 15 on.
    sort->comparator = ssup_datum_unsigned_cmp;
    sort->abbrev_converter = abbreviate<Type>;
    sort->abbrev_abort = abbreviation_is_futile;
    sort->abbrev_full_comparator = compare_datums<Type>;
    PG_RETURN_VOID();
}

}  // namespace

SQL_FUNCTIONS(ID_TYPES, cmp, three_way);
SQL_FUNCTIONS(ID_TYPES, eq, Ordered<std::equal_to<>>::test);
SQL_FUNCTIONS(ID_TYPES, ne, Ordered<std::not_equal_to<>>::test);
SQL_FUNCTIONS(ID_TYPES, lt, Ordered<std::less<>>::test);
SQL_FUNCTIONS(ID_TYPES, le, Ordered<std::less_equal<>>::test);
SQL_FUNCTIONS(ID_TYPES, gt, Ordered<std::greater<>>::test);
SQL_FUNCTIONS(ID_TYPES, ge, Ordered<std::greater_equal<>>::test);
SQL_FUNCTIONS(ID_TYPES, smaller, Ordered<std::less<>>::choose);
SQL_FUNCTIONS(ID_TYPES, larger, Ordered<std::greater<>>::choose);
SQL_FUNCTIONS(ID_TYPES, hash, hash);
SQL_FUNCTIONS(ID_TYPES, hash_extended, hash_extended);
SQL_FUNCTIONS(FIXED_WIDTH_TYPES, brin_distance, brin_distance);
SQL_FUNCTIONS(ID_TYPES, sortsupport, sort_support);

}  // namespace ulid
