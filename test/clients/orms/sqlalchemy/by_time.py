import os
import sys
from datetime import UTC, datetime, timedelta

from sqlalchemy import Date, NullPool, cast, create_engine, select, tuple_
from sqlalchemy.orm import Session

from models import Event, Order

engine = create_engine(os.environ["DATABASE_URL"], poolclass=NullPool)
model = {"orders": Order, "events": Event}[sys.argv[1]]


def rows(query):
    with Session(engine) as db:
        return db.scalars(query).all()


start, at = datetime(2026, 1, 5, 10, tzinfo=UTC), model.created_at
[last] = rows(select(model).where(model.total == 10_000))
latest = select(model).order_by(at.desc(), model.id.desc()).limit(20)
print(
    len(rows(select(model).where(at >= start, at < start + timedelta(hours=1)))),
    len(rows(latest)),
    len(rows(select(model).where(cast(at, Date) == start.date()))),
    len(rows(latest.where(tuple_(at, model.id) < (last.created_at, last.id)))),
)
