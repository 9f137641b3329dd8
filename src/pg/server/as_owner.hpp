#pragma once

#include "pg/server/catalogs.hpp"
#include "pg/server/subtransaction.hpp"

namespace ulid {

// Runs work that can call a table's own functions, or that must see all of its rows, as VACUUM and
// the server's checks of foreign keys do between them. A query then sees every row or fails, and
// the owner's code never has the caller's rights. An error undoes this with its transaction.
template <class Work>
void as_owner(Oid table, Work work) {
    const Oid owner = class_of(table).relowner;
    Oid caller = InvalidOid;
    int context = 0;
    GetUserIdAndSecContext(&caller, &context);
    SetUserIdAndSecContext(owner, context | SECURITY_LOCAL_USERID_CHANGE |
                                      SECURITY_RESTRICTED_OPERATION | SECURITY_NOFORCE_RLS);
    const int settings = NewGUCNestLevel();
    set_for_now("row_security", "off");
    // Nor may a caller with fewer rights choose what the names in that code mean.
    if (!has_privs_of_role(caller, owner)) set_for_now("search_path", "\"$user\", public, pg_temp");
    work();
    AtEOXact_GUC(false, settings);
    SetUserIdAndSecContext(caller, context);
}

// One of the table's own expressions, with its immutable functions worked out.
inline Node* simplified(Oid table, Node* expression) {
    if (expression == nullptr || IsA(expression, Const)) return expression;
    as_owner(table, [&] { expression = eval_const_expressions(nullptr, expression); });
    return expression;
}

}  // namespace ulid
