"""The type ulid. A plain uuid key needs nothing from this file."""

import re
from collections.abc import Callable

from sqlalchemy.dialects.postgresql.base import ischema_names
from sqlalchemy.engine import Dialect
from sqlalchemy.types import UserDefinedType


def checked(value: str | None) -> str | None:
    if value is not None and not re.fullmatch("[0-7][0-9A-HJKMNP-TV-Z]{25}", value.upper()):
        raise ValueError(f"{value!r} is not a valid ULID")
    return value


class Ulid(UserDefinedType[str]):
    cache_ok = True

    def get_col_spec(self, **_: object) -> str:
        return "ulid"

    def bind_processor(self, dialect: Dialect) -> Callable[[str | None], str | None]:
        return checked


# Without this, Alembic does not recognise the column that it has made.
ischema_names["ulid"] = Ulid
