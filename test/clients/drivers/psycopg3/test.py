from datetime import timedelta

import psycopg

from known_row import old_id, old_uuid, since, user_id

conn = psycopg.connect("")

assert conn.execute("CALL id_horizon(%s, gen_ulid())", ["orders"]).fetchone()[0] > old_id
assert conn.execute("SELECT id FROM users WHERE id = %b", [user_id]).fetchall() == [(user_id,)]

insert = "INSERT INTO orders (parent, total) VALUES (%s, 2) RETURNING id"
(new_id,) = conn.execute(insert, [None]).fetchone()
by_string = conn.execute("SELECT total FROM orders WHERE id = %s", [new_id]).fetchall()
in_list = "SELECT total FROM orders WHERE id = ANY(%s) ORDER BY id"
by_list = conn.execute(in_list, [[old_id, new_id]]).fetchall()
by_uuid = conn.execute("SELECT id FROM orders WHERE id = %s", [old_uuid]).fetchall()
recent = conn.execute("SELECT id, parent FROM orders WHERE id >= %s", [since]).fetchall()

# In binary, an id comes back as its 16 bytes. It is sent as a UUID or a string.
raw = conn.execute("SELECT id FROM orders WHERE id = %b", [old_id], binary=True).fetchall()
with conn.cursor().copy("COPY orders (parent, total) FROM STDIN (FORMAT binary)") as copy:
    copy.set_types(["text", "int4"])
    copy.write_row([old_id, 3])

assert (by_string, by_list, by_uuid) == ([(2,)], [(1,), (2,)], [(old_id,)])
assert recent == [(new_id, None)]
assert raw == [(old_uuid.bytes,)]
assert conn.execute("SELECT total FROM orders WHERE parent = %b", [old_uuid]).fetchall() == [(3,)]

expire = "CALL id_expire(%s, keep => %s)"
try:
    conn.execute(expire, ["events", "240 hours"])
    raise AssertionError("it cannot commit here")
except psycopg.errors.InvalidTransactionTermination as error:
    assert "autocommit=True" in error.diag.message_hint
conn.rollback()
conn.autocommit = True
assert conn.execute(expire, ["events", timedelta(days=10)]).fetchone() == (90, True)
