"""Lets later migrations alter, rename or remove a foreign key to a partitioned table.

PostgreSQL derives a constraint from such a key for each partition. Django would try to drop each
of them, and fail, so they are hidden from it.
"""

from functools import wraps
from inspect import unwrap
from typing import Any

from django.db.backends.postgresql.introspection import DatabaseIntrospection
from django.db.backends.utils import CursorWrapper

DERIVED = """SELECT conname FROM pg_constraint
WHERE conrelid = to_regclass(quote_ident(%s)) AND contype = 'f' AND conparentid <> 0"""

all_constraints = unwrap(DatabaseIntrospection.get_constraints)  # Django reloads this module.


@wraps(all_constraints)
def own_constraints(
    self: DatabaseIntrospection, cursor: CursorWrapper, table_name: str
) -> dict[str, Any]:
    found = all_constraints(self, cursor, table_name)
    cursor.execute(DERIVED, [table_name])
    derived = {name for (name,) in cursor.fetchall()}
    return {name: details for name, details in found.items() if name not in derived}


DatabaseIntrospection.get_constraints = own_constraints
