import os

from sqlalchemy import create_engine, event, func, select
from sqlalchemy.exc import StatementError
from sqlalchemy.orm import Session

from models import Event, Note, Order

engine = create_engine(os.environ["DATABASE_URL"])
statements = []
event.listen(engine, "before_cursor_execute", lambda *call: statements.append(call[2]))
db = Session(engine, expire_on_commit=False)

for model in (Order, Event):
    rows = [model(total=n) for n in range(1000)]
    statements.clear()
    db.add_all(rows)
    db.commit()
    assert len(statements) == 1, statements[0]
    rows[0].total = -1
    db.commit()
    known = [(row.id, row.total, row.created_at) for row in rows]
    stored = select(model.id, model.total, model.created_at).order_by(model.id)
    assert db.execute(stored).all() == known

note = Note(order=Order(), event=Event(total=7))
db.add(note)
db.commit()
assert db.scalar(select(func.sum(Event.total)).select_from(Note).join(Note.event)) == 7
assert db.scalars(select(Note).join(Note.order).where(Order.id == note.order.id)).one() == note

try:
    db.get(Event, "junk")
    raise AssertionError("a malformed id was accepted")
except StatementError as error:
    assert isinstance(error.orig, ValueError)
