// What the event trigger refuses: two statements that the server would get wrong for a column that
// is generated from an id, and a CHECK of id_time_within() that no row could pass.
#pragma once

#include "pg/server/nodes.hpp"

namespace ulid {

void guard_type_change(AlterTableStmt* statement, const AlterTableCmd& command);
void guard_tie(Node* definition);
void guard_extensions(const DropStmt* statement);

}  // namespace ulid
