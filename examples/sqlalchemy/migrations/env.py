"""Replaces the file that `alembic init migrations` writes."""

import os
from typing import Literal

from alembic import context
from alembic.autogenerate.api import AutogenContext
from sqlalchemy import create_engine

from models import Base
from ulid_type import Ulid


def render_item(kind: str, item: object, script: AutogenContext) -> Literal[False]:
    """Alembic writes the type's name into a new script, but not its import."""
    if isinstance(item, Ulid):
        script.imports.add("import ulid_type")
    return False


with create_engine(os.environ["DATABASE_URL"]).connect() as connection:
    context.configure(connection, target_metadata=Base.metadata, render_item=render_item)
    with context.begin_transaction():
        context.run_migrations()
