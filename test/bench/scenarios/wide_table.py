"""Loading a table as applications have them: sixteen columns, and four more indexes."""

import json

from trial import Meter, Trial, Turns

STATEMENTS = 20
COLUMNS = {
    "tenant uuid": "md5((n % 100)::text)::uuid",
    "customer uuid": "md5((n % 50000)::text)::uuid",
    "plan uuid": "md5((n % 7)::text)::uuid",
    "reference text": "md5(n::text)",
    "status integer": "n % 4",
    "currency text": "'EUR'",
    "amount bigint": "n % 10000",
    "tax bigint": "n % 2000",
    "due date": "current_date + n % 30",
    "description text": "repeat('an item, ', 4 + n % 8)",
    "properties jsonb": """'{"region": "north", "channel": "web"}'""",
    "is_paid boolean": "n % 4 = 0",
    "updated_at timestamptz": "now()",
}
INDEXES = ["tenant, status", "customer", "tenant, reference", "due"]


def load_wide(trial: Trial) -> Turns:
    db, meter, rows = trial.db, Meter(trial.db), trial.size // (2 * STATEMENTS)
    names = ", ".join(column.split()[0] for column in COLUMNS)
    buffers = 0

    def prepare() -> None:
        trial.create_keyed()
        db.run(f"ALTER TABLE {trial.table} " + ", ".join(f"ADD {column}" for column in COLUMNS))
        db.run("; ".join(f"CREATE INDEX ON {trial.table} ({key})" for key in INDEXES))

    def insert() -> int:
        nonlocal buffers
        first = int(meter.count)
        explained = db.run(
            f"EXPLAIN (ANALYZE, BUFFERS, TIMING OFF, FORMAT JSON) INSERT INTO {trial.table}"
            f" (payload, {names}) SELECT n, {', '.join(COLUMNS.values())}"
            f" FROM generate_series({first + 1}, {first + rows}) AS n"
        )
        plan = json.loads(explained)[0]["Plan"]
        buffers += plan["Shared Hit Blocks"] + plan["Shared Read Blocks"]
        return rows

    wal = yield from trial.take_turns(meter, STATEMENTS, prepare, insert)
    return {**meter.rates(), **wal, "buffers a row": buffers / meter.count}
