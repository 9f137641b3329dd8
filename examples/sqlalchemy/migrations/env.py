"""Replaces the file that `alembic init migrations` writes."""

import os
from typing import Literal

from alembic import context
from alembic.autogenerate.api import AutogenContext
from sqlalchemy import ForeignKeyConstraint, Table, create_engine, text

from models import Base
from ulid_type import Ulid


def render_item(kind: str, item: object, script: AutogenContext) -> Literal[False]:
    """Alembic writes the type's name into a new script, but not its import."""
    if isinstance(item, Ulid):
        script.imports.add("import ulid_type")
    return False


PARTITIONS = """SELECT nullif(nspname, current_schema), relname FROM pg_class
JOIN pg_namespace n ON n.oid = relnamespace WHERE relispartition"""


def include_object(item: object, *_: object) -> bool:
    """Autogenerate would drop the partitions, and the foreign keys that are derived for them."""
    table = item.referred_table if isinstance(item, ForeignKeyConstraint) else item
    return not isinstance(table, Table) or (table.schema, table.name) not in partitions


with create_engine(os.environ["DATABASE_URL"]).connect() as connection:
    context.configure(
        connection,
        target_metadata=Base.metadata,
        render_item=render_item,
        include_object=include_object,
    )
    with context.begin_transaction():
        partitions = set(connection.execute(text(PARTITIONS)).tuples())
        context.run_migrations()
