"""ADBC gives the 16 bytes of a ulid, as it does of a uuid. Cast to text, either is a string."""

import os

from adbc_driver_postgresql import dbapi

with dbapi.connect(os.environ["DATABASE_URL"]) as connection, connection.cursor() as cursor:
    cursor.execute("SELECT id, id::uuid, id::text FROM events")
    raw = bytes.fromhex("0186cb6525d781da815c7e25a6bfe7db")
    row = cursor.fetchone()
    assert row == (raw, raw, "01GV5PA9EQG7D82Q3Y4PKBZSYV"), row
