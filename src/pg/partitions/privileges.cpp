#include "pg/partitions/privileges.hpp"

#include "pg/partitions/statements.hpp"
#include "pg/server/lists.hpp"
#include "pg/server/sql_function.hpp"

namespace ulid {
namespace {

const Acl* privileges_of(Oid table) {
    const Oid owner = class_of(table).relowner;
    HeapTuple row = SearchSysCache1(RELOID, ObjectIdGetDatum(table));
    bool null = false;
    const Datum stored = SysCacheGetAttr(RELOID, row, Anum_pg_class_relacl, &null);
    const Acl* privileges = null ? acldefault(OBJECT_TABLE, owner) : DatumGetAclPCopy(stored);
    ReleaseSysCache(row);
    return privileges;
}

// The roles that may do something with the partition which they may not do with the parent.
List* roles_with_more(Oid parent, Oid partition) {
    const Acl* allowed = privileges_of(parent);
    const Acl* granted = privileges_of(partition);
    List* names = NIL;
    for (const AclItem& item :
         Span<const AclItem>{ACL_DAT(granted), static_cast<std::size_t>(ACL_NUM(granted))}) {
        const Oid role = item.ai_grantee;
        if (role == class_of(partition).relowner ||
            aclmask(allowed, role, class_of(parent).relowner, item.ai_privs, ACLMASK_ALL) ==
                item.ai_privs) {
            continue;
        }
        names = lappend(names, pstrdup(role == ACL_ID_PUBLIC
                                           ? "PUBLIC"
                                           : quote_identifier(GetUserNameFromId(role, false))));
    }
    return names;
}

}  // namespace

// The partition gets no policy, and so shows no row at all.
void hide_as_parent_does(Oid parent, Oid partition) {
    if (const FormData_pg_class like = class_of(parent); like.relrowsecurity) {
        run(psprintf("ALTER TABLE %s ENABLE ROW LEVEL SECURITY%s", qualified_name(partition),
                     like.relforcerowsecurity ? ", FORCE ROW LEVEL SECURITY" : ""));
    }
    // This comes last, since an event trigger may grant privileges on each new or altered table.
    if (const List* roles = roles_with_more(parent, partition)) {
        run(psprintf("REVOKE ALL ON %s FROM %s CASCADE", qualified_name(partition), joined(roles)));
    }
}

void show_to_owner(Oid detached) {
    for (const Oid table : each_oid(tree_of(detached))) {
        bool has_policy = false;
        for_each_row(PolicyRelationId, PolicyPolrelidPolnameIndexId,
                     {{Anum_pg_policy_polrelid, table}},
                     [&](HeapTuple, TupleDesc) { has_policy = true; });
        const auto row = class_row(table);
        if (has_policy || !row || !row->relforcerowsecurity) continue;
        run(psprintf("ALTER TABLE %s NO FORCE ROW LEVEL SECURITY", qualified_name(table)));
    }
}

}  // namespace ulid
