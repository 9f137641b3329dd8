"""A year of orders whose created_at is tied to the id, or generated from it, in instructions.

The figures are multiples of what a user would pick instead, so less is better.
"""

import json
from functools import partial

from database import Database
from instructions import can_count, counter
from orders import END
from schemes import HAS_CORE_V7
from trial import NO_AUTOVACUUM, Case, Figures, Trial

PARTITION_COUNTS = (37, 365)
COLUMNS = "tenant int, total int, created_at timestamptz NOT NULL DEFAULT now(), reference int"
TIE = "CHECK (id_time_within(id, created_at, '1 hour'))"
UUID_TIME = "at timestamptz NOT NULL GENERATED ALWAYS AS (uuidv7_time(id)) STORED"
LATEST = "SELECT * FROM {} ORDER BY created_at DESC LIMIT 20"
TABLES = {
    "plain": ("uuidv7()", "PRIMARY KEY (id)", ""),
    "by_time": ("uuidv7()", "PRIMARY KEY (id, created_at)", "created_at"),
    "by_id": ("gen_uuidv7()", f"PRIMARY KEY (id), {TIE}", "id"),
}


def can_run(trial: Trial) -> bool:
    return can_count(trial.db) and trial.db.run(f"SELECT {HAS_CORE_V7}") == "t"


def buffers(db: Database, query: str) -> float:
    """Of the second run, which does not have to fill the caches of the catalogs."""
    explain = f"EXPLAIN (ANALYZE, BUFFERS, FORMAT JSON) {query}"
    plan = [json.loads(db.run(explain))[0]["Plan"] for _ in range(2)][1]
    return float(plan["Shared Hit Blocks"] + plan["Shared Read Blocks"])


def create_rows(trial: Trial) -> None:
    trial.create(
        "made",
        "AS SELECT gen_uuidv7(at)::uuid AS id, n % 20 AS tenant, n % 100 AS total, at, n"
        f" FROM generate_series(1, {trial.size}) AS n, date_trunc('milliseconds',"
        f" {END} - interval '364 days' * (1 - n::float8 / {trial.size})) AS at",
        "UNLOGGED",
    )


def create_partitioned(trial: Trial, count: int) -> None:
    """The last partition reaches half a day ahead."""
    for name, (generator, constraints, key) in TABLES.items():
        columns = f"id uuid DEFAULT {generator}, {COLUMNS}, {constraints}"
        trial.create(
            name, f"({columns}) " + (f"PARTITION BY RANGE ({key})" if key else NO_AUTOVACUUM)
        )
        since, until = (
            f"{'uuidv7_floor' if key == 'id' else ''}"
            f"({END} + '12 hours' - ({n}) * interval '365 days' / {count})"
            for n in ("n", "n - 1")
        )
        trial.db.run(
            f"""SELECT format('CREATE TABLE {name}_%s PARTITION OF {name}'
                              ' FOR VALUES FROM (%L) TO (%L) {NO_AUTOVACUUM}', n, {since}, {until})
            FROM generate_series(1, {count if key else 0}) AS n \\gexec
            INSERT INTO {name} TABLE made;
            CREATE INDEX ON {name} (created_at); CREATE INDEX ON {name} (reference);
            VACUUM ANALYZE {name}"""
        )


def statements(table: str, key: str, since: str, until: str) -> tuple[str, dict[str, str]]:
    """Gives the SQL that prepares them, and each statement in both forms."""
    forms = {
        "a lookup by id": (f"SELECT * FROM {table} WHERE id = {{}}", f"'{key}'"),
        "an INSERT of one row": (f"INSERT INTO {table} (tenant, total) VALUES (1, {{}})", "1"),
        "a window of six hours": (
            f"SELECT sum(total) FROM {table} WHERE created_at >= {{}} AND created_at < {{}}",
            f"'{since}'",
            f"'{until}'",
        ),
        "the latest 20": (LATEST.format(table),),
        "a query by another column": (f"SELECT * FROM {table} WHERE reference = {{}}", "7"),
    }
    prepare = ""
    texts: dict[str, str] = {}
    for number, (name, (text, *values)) in enumerate(forms.items()):
        execute = f"EXECUTE {table}_{number}" + (f"({', '.join(values)})" if values else "")
        # The server settles on a plan after five runs.
        prepare += f"PREPARE {table}_{number} AS {text.format('$1', '$2')};" + f"{execute};" * 6
        texts |= {name: text.format(*values), f"{name}, prepared": execute}
    return prepare, texts


def partitioned(count: int, trial: Trial) -> Figures:
    """As multiples of the plain table's. Only the partitions by id use the library."""
    db = trial.db
    if not can_run(trial):
        return {}
    create_rows(trial)
    create_partitioned(trial, min(count, trial.size // 200))
    values = db.run(
        "SELECT id, at, at + '6 hours' FROM made"
        f" WHERE at > {END} - interval '100 days' ORDER BY at LIMIT 1"
    ).split("|")
    with counter(db) as backend:
        costs = {table: backend.count(*statements(table, *values)) for table in TABLES}
    for table, cost in costs.items():
        cost["the latest 20, in buffers"] = buffers(db, LATEST.format(table))
    plain = costs.pop("plain")
    return {f"{t}: {name}": costs[t][name] / plain[name] for t in costs for name in plain}


def generated(trial: Trial) -> Figures:
    """The baseline has an ordinary column with an index, and gets the best spelling."""
    db = trial.db
    if not can_run(trial):
        return {}
    create_rows(trial)
    for name, generator, time in (
        ("generated", "gen_uuidv7()", UUID_TIME),
        ("ordinary", "uuidv7()", "at timestamptz NOT NULL DEFAULT now()"),
    ):
        columns = f"id uuid PRIMARY KEY DEFAULT {generator}, total integer, {time}"
        trial.create(name, f"({columns}) {NO_AUTOVACUUM}")
    db.run(
        """INSERT INTO generated SELECT id, total FROM made;
        INSERT INTO ordinary SELECT id, total, at FROM made;
        CREATE STATISTICS generated_time ON (uuidv7_time(id)) FROM generated;
        CREATE INDEX ON ordinary (at); VACUUM ANALYZE generated, ordinary"""
    )
    # A day in the middle of a month in which no clock changes in Europe or America.
    day, next_day, times = db.run(
        f"""SELECT day, day + 1, (SELECT string_agg(quote_literal(at), ',')
                                  FROM (SELECT at FROM made ORDER BY uuid_hash(id) LIMIT 10) AS ten)
        FROM (SELECT max(at::date) FROM made WHERE at < {END} - interval '2 days'
              AND extract(month FROM at) IN (1, 6, 7, 8)) AS latest (day)"""
    ).split("|")
    total, in_day = "SELECT sum(total) FROM {} WHERE", f"at >= '{day}' AND at < '{next_day}'"
    latest = "SELECT * FROM {} ORDER BY at DESC"
    trunc, bins = (
        f"SELECT {bucket}, count(*) FROM {{}} WHERE at >= timestamptz '{day}' - interval '6 days'"
        f" AND at < '{next_day}' GROUP BY 1"
        for bucket in ("date_trunc('hour', at, 'UTC')", "date_bin('1 hour', at, '2000-01-01')")
    )
    forms = {
        "a day by ::date": (f"{total} at::date = '{day}'", f"{total} {in_day}"),
        "a day by date_trunc": (f"{total} date_trunc('day', at) = '{day}'", f"{total} {in_day}"),
        "a day by AT TIME ZONE": (
            f"{total} (at AT TIME ZONE 'America/New_York')::date = '{day}'",
            f"{total} {in_day}",
        ),
        "NULLS LAST": (f"{latest} NULLS LAST LIMIT 20", f"{latest} LIMIT 20"),
        "IN with 10 times": (f"{total} at IN ({times})",) * 2,
        "counts by hour in UTC": (trunc, trunc),
        "the same by date_bin": (bins, bins),
        "an INSERT of one row": ("INSERT INTO {} (total) VALUES (1)",) * 2,
    }
    with counter(db) as backend:
        ours, theirs = (
            backend.count(
                "SET TimeZone = 'America/New_York'",
                {name: pair[side].format(table) for name, pair in forms.items()},
            )
            for side, table in enumerate(("generated", "ordinary"))
        )
    return {name: ours[name] / theirs[name] for name in forms}


CASES = [
    *(
        Case("ties", f"{count} partitions", partial(partitioned, count), ("ulid",), once=True)
        for count in PARTITION_COUNTS
    ),
    Case("ties", "a generated column", generated, ("ulid",), once=True),
]
