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

// The columns of a foreign key, from its row in pg_constraint.
inline void read_foreign_key(HeapTuple row, int* count, AttrNumber* referring,
                             AttrNumber* referenced) {
#if PG_VERSION_NUM >= 150000
    DeconstructFkConstraintRow(row, count, referring, referenced, nullptr, nullptr, nullptr,
                               nullptr, nullptr);
#else
    DeconstructFkConstraintRow(row, count, referring, referenced, nullptr, nullptr, nullptr);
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

// Whether a btree gives its rows in order although a later column is searched for a list of values.
inline constexpr bool kListsKeepIndexOrder = PG_VERSION_NUM >= 170000;

// A condition that stands for another: at the same place among the joins, and as trusted.
inline RestrictInfo* make_restrictinfo_like(PlannerInfo* root, Expr* clause,
                                            const RestrictInfo* old) {
#if PG_VERSION_NUM >= 160000
    RestrictInfo* made = make_restrictinfo(
        root, clause, old->is_pushed_down, old->has_clone, old->is_clone, old->pseudoconstant,
        old->security_level, old->required_relids, old->incompatible_relids, old->outer_relids);
    made->rinfo_serial = old->rinfo_serial;
    return made;
#else
    return make_restrictinfo(root, clause, old->is_pushed_down, old->outerjoin_delayed,
                             old->pseudoconstant, old->security_level, old->required_relids,
                             old->outer_relids, old->nullable_relids);
#endif
}

// A condition of our own on one table. No condition of the query has a higher security level.
inline RestrictInfo* make_restriction(PlannerInfo* root, const RelOptInfo* rel, Node* clause) {
    RestrictInfo like{};
    like.is_pushed_down = true;
    like.security_level = root->qual_security_level;
    like.required_relids = rel->relids;
#if PG_VERSION_NUM >= 160000
    like.rinfo_serial = ++root->last_rinfo_serial;
#endif
    return make_restrictinfo_like(root, reinterpret_cast<Expr*>(clause), &like);
}

inline bool is_descending(const PathKey* key) {
#if PG_VERSION_NUM >= 180000
    return key->pk_cmptype == COMPARE_GT;
#else
    return key->pk_strategy == BTGreaterStrategyNumber;
#endif
}

// The order that a scan in the other direction gives.
inline PathKey* reversed(PlannerInfo* root, const PathKey* key) {
#if PG_VERSION_NUM >= 180000
    const CompareType other = is_descending(key) ? COMPARE_LT : COMPARE_GT;
#else
    const int other = is_descending(key) ? BTLessStrategyNumber : BTGreaterStrategyNumber;
#endif
    return make_canonical_pathkey(root, key->pk_eclass, key->pk_opfamily, other,
                                  !key->pk_nulls_first);
}

// What check_memoizable() would have set.
inline void set_memoize_operator(RestrictInfo* info, Oid equality) {
#if PG_VERSION_NUM >= 150000
    info->left_hasheqoperator = info->right_hasheqoperator = equality;
#else
    info->hasheqoperator = equality;
#endif
}

// Calls visit() for the members that are expressions of this table alone. From 18 on, those of
// partitions and children are kept apart.
template <class Visit>
void for_each_member_of_table(EquivalenceClass* set, const RelOptInfo* rel, Visit visit) {
#if PG_VERSION_NUM >= 180000
    EquivalenceMemberIterator members;
    setup_eclass_member_iterator(&members, set, IS_OTHER_REL(rel) ? rel->relids : nullptr);
    while (const EquivalenceMember* member = eclass_member_iterator_next(&members)) {
#else
    for (int i = 0; i < list_length(set->ec_members); ++i) {
        const auto* member = static_cast<const EquivalenceMember*>(list_nth(set->ec_members, i));
#endif
        if (bms_equal(member->em_relids, rel->relids)) visit(member);
    }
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

// Has the planner call Hook() for each relation, once its indexes are known.
template <void (*Hook)(PlannerInfo*, RelOptInfo*, RangeTblEntry*)>
void install_relation_hook() {
#if PG_VERSION_NUM >= 190000
    static const build_simple_rel_hook_type next = build_simple_rel_hook;
    build_simple_rel_hook = [](PlannerInfo* root, RelOptInfo* rel, RangeTblEntry* entry) {
        if (next != nullptr) next(root, rel, entry);
        Hook(root, rel, entry);
    };
#else
    static const get_relation_info_hook_type next = get_relation_info_hook;
    get_relation_info_hook = [](PlannerInfo* root, Oid table, bool is_parent, RelOptInfo* rel) {
        if (next != nullptr) next(root, table, is_parent, rel);
        Hook(root, rel, planner_rt_fetch(rel->relid, root));
    };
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

// Whether test() holds for the expression or any part of it.
template <class Test>
bool any_node(Node* node, const Test& test) {
    return node != nullptr &&
           (test(node) || any_child(node, [&test](Node* part) { return any_node(part, test); }));
}

// The first minor release in which Memoize notices that a value inside its key has changed. All of
// these came out in November 2026. For 19, the release candidates have the number of 19.0.
inline constexpr int kMemoizeMendedIn = PG_VERSION_NUM < 150000   ? 140025
                                        : PG_VERSION_NUM < 160000 ? 150020
                                        : PG_VERSION_NUM < 170000 ? 160016
                                        : PG_VERSION_NUM < 180000 ? 170012
                                        : PG_VERSION_NUM < 190000 ? 180007
                                                                  : 190001;

// The minor release may be another than that of the headers.
inline int running_version() {
    return pg_strtoint32(GetConfigOption("server_version_num", false, false));
}
