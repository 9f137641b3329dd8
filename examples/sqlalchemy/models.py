from datetime import datetime
from uuid import UUID

from sqlalchemy import Computed, Connection, DateTime, ForeignKey, Table, event, func, text
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column, relationship

from ulid_type import Ulid


class Base(DeclarativeBase):
    pass


class Order(Base):
    """A plain uuid key.

    monotonic=True lets SQLAlchemy insert many objects in one statement. Without
    persisted=True, PostgreSQL 18 makes the column virtual, and refuses it.
    """

    __tablename__ = "orders"
    id: Mapped[UUID] = mapped_column(
        primary_key=True, server_default=func.gen_uuidv7(monotonic=True)
    )
    created_at: Mapped[datetime] = mapped_column(
        DateTime(timezone=True), Computed("uuidv7_time(id)", persisted=True)
    )
    total: Mapped[int] = mapped_column(default=0)


def add_statistics(table: Table, connection: Connection, **_: object) -> None:
    """Listens for every table, since Alembic makes its own object for this one."""
    if table.name == Order.__tablename__:
        connection.execute(text("CREATE STATISTICS orders_time ON (uuidv7_time(id)) FROM orders"))


event.listen(Table, "after_create", add_statistics)


class Event(Base):
    """A key of the type ulid."""

    __tablename__ = "events"
    id: Mapped[str] = mapped_column(
        Ulid, primary_key=True, server_default=func.gen_ulid(monotonic=True)
    )
    created_at: Mapped[datetime] = mapped_column(
        DateTime(timezone=True), Computed("(id)::timestamp with time zone", persisted=True)
    )
    total: Mapped[int] = mapped_column(default=0)


class Note(Base):
    __tablename__ = "notes"
    id: Mapped[int] = mapped_column(primary_key=True)
    order_id: Mapped[UUID] = mapped_column(ForeignKey("orders.id"))
    event_id: Mapped[str] = mapped_column(ForeignKey("events.id"))
    order: Mapped[Order] = relationship()
    event: Mapped[Event] = relationship()
