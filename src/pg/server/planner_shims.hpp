// What differs between the versions of the server's planner. Only postgres_api.hpp includes this.
#pragma once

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
