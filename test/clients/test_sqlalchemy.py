from sqlalchemy import Column, Integer, create_engine, literal, select, text
from sqlalchemy.dialects.postgresql import UUID
from sqlalchemy.orm import Session, declarative_base
from sqlalchemy.types import UserDefinedType

from known_row import old_id, old_uuid, since

db = Session(create_engine("postgresql+psycopg2://"))


# manual: begin
class Ulid(UserDefinedType):
    cache_ok = True

    def get_col_spec(self):
        return "ulid"


class Order(declarative_base()):
    __tablename__ = "orders"
    id = Column(Ulid, primary_key=True, server_default=text("gen_ulid()"))
    parent = Column(Ulid)
    total = Column(Integer)


order = Order(parent=None, total=2)
db.add(order)
db.flush()
by_string = db.get(Order, old_id)
by_list = db.scalars(select(Order).where(Order.id.in_([old_id, order.id])).order_by(Order.id)).all()
by_uuid = db.scalars(select(Order).where(Order.id == literal(old_uuid, UUID(as_uuid=True)))).all()
recent = db.scalars(select(Order).where(Order.id >= since)).all()
# manual: end

assert (by_string.total, by_list, by_uuid, recent) == (1, [by_string, order], [by_string], [order])
assert len(order.id) == 26 and order.parent is None
