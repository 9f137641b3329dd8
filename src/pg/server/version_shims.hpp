// Gives every server version one interface, mostly the newest one's. Only postgres_api.hpp
// includes this.
#pragma once

static_assert(PG_VERSION_NUM >= 140000, "ulid needs PostgreSQL 14 or later");

#if PG_VERSION_NUM < 150000
#define MarkGUCPrefixReserved EmitWarningsOnPlaceholders

inline int ssup_datum_unsigned_cmp(Datum a, Datum b, SortSupport /*ssup*/) {
    return static_cast<int>(a > b) - static_cast<int>(a < b);
}

#define get_qual_from_partbound(parent, bounds) get_qual_from_partbound(parent, parent, bounds)

inline constexpr bits32 MAT_SRF_USE_EXPECTED_DESC = 1;

inline void InitMaterializedSRF(FunctionCallInfo fcinfo, bits32 /*always the expected one*/) {
    auto* result = reinterpret_cast<ReturnSetInfo*>(fcinfo->resultinfo);
    if (result == nullptr || !IsA(result, ReturnSetInfo) ||
        (result->allowedModes & SFRM_Materialize) == 0 || result->expectedDesc == nullptr) {
        ereport(ERROR, errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
                errmsg("set-valued function called in context that cannot accept a set"));
    }
    MemoryContext caller = MemoryContextSwitchTo(result->econtext->ecxt_per_query_memory);
    result->returnMode = SFRM_Materialize;
    result->setDesc = CreateTupleDescCopy(result->expectedDesc);
    result->setResult = tuplestore_begin_heap((result->allowedModes & SFRM_Materialize_Random) != 0,
                                              false, work_mem);
    MemoryContextSwitchTo(caller);
}
#endif

#if PG_VERSION_NUM < 160000
// There are no soft errors yet.
#define errsave(context, ...)        \
    do {                             \
        (void)(context);             \
        ereport(ERROR, __VA_ARGS__); \
    } while (0)

inline bool object_ownercheck(Oid /*catalog*/, Oid relation, Oid role) {
    return pg_class_ownercheck(relation, role);
}
#endif

inline VirtualTransactionId transaction_of(const LockInstanceData& lock) {
#if PG_VERSION_NUM >= 170000
    return lock.vxid;
#else
    return {lock.backend, lock.lxid};
#endif
}

#if PG_VERSION_NUM < 190000
// Later servers take flags for the scan.
#define table_beginscan(table, snapshot, key_count, keys, flags) \
    table_beginscan(table, snapshot, key_count, keys)
#define table_beginscan_tidrange(table, snapshot, first, last, flags) \
    table_beginscan_tidrange(table, snapshot, first, last)
#endif

#if PG_VERSION_NUM < 180000
#define index_beginscan(table, index, snapshot, counters, key_count, order_count, flags) \
    index_beginscan(table, index, snapshot, key_count, order_count)
#elif PG_VERSION_NUM < 190000
#define index_beginscan(table, index, snapshot, counters, key_count, order_count, flags) \
    index_beginscan(table, index, snapshot, counters, key_count, order_count)
#endif

#if PG_VERSION_NUM < 160000
// For a schema or a function.
inline AclResult object_aclcheck(Oid catalog, Oid object, Oid role, AclMode mode) {
    return catalog == NamespaceRelationId ? pg_namespace_aclcheck(object, role, mode)
                                          : pg_proc_aclcheck(object, role, mode);
}

#define member_can_set_role is_member_of_role
#endif

#if PG_VERSION_NUM < 170000
#define ACL_MAINTAIN 0
#define LockHeldByMe(tag, mode, or_stronger) LockHeldByMe(tag, mode)
#endif

// Whether the function is the server's own of that name. Core's uuid_extract_timestamp() came with
// 17, but gives no time for version 7 until 18.
inline bool is_uuid_extract_version([[maybe_unused]] Oid function) {
#if PG_VERSION_NUM >= 170000
    return function == F_UUID_EXTRACT_VERSION;
#else
    return false;
#endif
}

inline bool is_uuid_extract_timestamp([[maybe_unused]] Oid function) {
#if PG_VERSION_NUM >= 180000
    return function == F_UUID_EXTRACT_TIMESTAMP;
#else
    return false;
#endif
}

// For a row of pg_constraint, or InvalidAttrNumber if it is of another kind. Before 18, NOT NULL
// has no such row.
inline AttrNumber column_of_not_null([[maybe_unused]] HeapTuple constraint) {
#if PG_VERSION_NUM >= 180000
    if (reinterpret_cast<Form_pg_constraint>(GETSTRUCT(constraint))->contype ==
        CONSTRAINT_NOTNULL) {
        return extractNotNullColumn(constraint);
    }
#endif
    return InvalidAttrNumber;
}

inline void insert_into_indexes(ResultRelInfo* table, TupleTableSlot* row, EState* executor) {
#if PG_VERSION_NUM >= 190000
    ExecInsertIndexTuples(table, executor, 0, row, NIL, nullptr);
#elif PG_VERSION_NUM >= 160000
    ExecInsertIndexTuples(table, row, executor, false, false, nullptr, NIL, false);
#else
    ExecInsertIndexTuples(table, row, executor, false, false, nullptr, NIL);
#endif
}

// A CHECK that is marked as valid.
inline Constraint* make_check(Node* condition) {
    auto* check = makeNode(Constraint);
    check->contype = CONSTR_CHECK;
    check->cooked_expr = nodeToString(condition);
    check->initially_valid = true;
    check->location = -1;
#if PG_VERSION_NUM >= 180000
    check->is_enforced = true;
#endif
    return check;
}

// Returns TZ, DTZ, DYNTZ or UNKNOWN_FIELD. For the first two, sets the offset east of Greenwich.
inline int decode_zone_abbreviation(char* lower_case, int* offset) {
    pg_tz* zone = nullptr;
#if PG_VERSION_NUM >= 160000
    int kind = UNKNOWN_FIELD;
    DateTimeErrorExtra unused;
    return DecodeTimezoneAbbrev(0, lower_case, &kind, offset, &zone, &unused) == 0 ? kind : DYNTZ;
#else
    return DecodeTimezoneAbbrev(0, lower_case, offset, &zone);
#endif
}

// Whether test() holds for one of the expression's direct parts.
template <class Test>
bool any_child(Node* node, Test test) {
    bool (*step)(Node*, void*) = [](Node* part, void* erased) -> bool {
        return part != nullptr && (*static_cast<Test*>(erased))(part);
    };
#if PG_VERSION_NUM >= 160000
    return expression_tree_walker(node, step, &test);
#else
    return expression_tree_walker(
        node, reinterpret_cast<bool (*)()>(reinterpret_cast<void (*)()>(step)), &test);
#endif
}
