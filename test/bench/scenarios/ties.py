"""A year of orders whose created_at is tied to the id, or generated from it, in instructions.

The figures are multiples of what a user would pick instead, so less is better.
"""

from functools import partial

from instructions import can_count, counter
from orders import END
from scenarios.no_worse import UUID_TIME, buffers
from schemes import HAS_CORE_V7
from trial import Case, Figures, Trial

PARTITION_COUNTS = (37, 365)
ALONE = "WITH (autovacuum_enabled = off)"
COLUMNS = "tenant integer, total integer, created_at timestamptz NOT NULL DEFAULT now()"
TIE = "CHECK (id_time_within(id, created_at, '1 hour'))"
LATEST = "SELECT * FROM {} ORDER BY created_at DESC LIMIT 20"
TABLES = {
    "baseline": ("uuidv7()", "PRIMARY KEY (id, created_at)", "created_at"),
    "by_time": ("gen_uuidv7()", f"PRIMARY KEY (id, created_at), {TIE}", "created_at"),
    "by_id": ("gen_uuidv7()", f"PRIMARY KEY (id), {TIE}", "id"),
}


def can_run(trial: Trial) -> bool:
    return can_count(trial.db) and trial.db.run(f"SELECT {HAS_CORE_V7}") == "t"


def create_rows(trial: Trial) -> None:
    trial.create(
        "made",
        "AS SELECT gen_uuidv7(at)::uuid AS id, n % 20 AS tenant, n % 100 AS total, at"
        f" FROM generate_series(1, {trial.size}) AS n, date_trunc('milliseconds',"
        f" {END} - interval '364 days' * (1 - n::float8 / {trial.size})) AS at",
        "UNLOGGED",
    )


def create_partitioned(trial: Trial, count: int) -> None:
    """The last partition reaches half a day ahead."""
    for name, (generator, constraints, key) in TABLES.items():
        columns = f"id uuid DEFAULT {generator}, {COLUMNS}, {constraints}"
        trial.create(name, f"({columns}) PARTITION BY RANGE ({key})")
        since, until = (
            f"{'uuidv7_floor' if key == 'id' else ''}"
            f"({END} + '12 hours' - ({n}) * interval '365 days' / {count})"
            for n in ("n", "n - 1")
        )
        trial.db.run(
            f"""SELECT format('CREATE TABLE {name}_%s PARTITION OF {name}'
                              ' FOR VALUES FROM (%L) TO (%L) {ALONE}', n, {since}, {until})
            FROM generate_series(1, {count}) AS n \\gexec
            INSERT INTO {name} TABLE made;
            CREATE INDEX ON {name} (created_at); CREATE INDEX ON {name} (tenant, created_at);
            VACUUM ANALYZE {name}"""
        )


def statements(table: str, key: str, since: str, until: str) -> dict[str, str]:
    insert = f"INSERT INTO {table} (tenant, total)"
    total = f"SELECT sum(total) FROM {table} WHERE created_at"
    return {
        "a lookup": f"SELECT * FROM {table} WHERE id = '{key}'",
        "a prepared lookup": f"EXECUTE {table}('{key}')",
        "an update": f"UPDATE {table} SET total = total + 1 WHERE id = '{key}'",
        "six hours": f"{total} >= '{since}' AND created_at < '{until}'",
        "the last six hours, by now()": f"{total} >= now() - interval '6 hours'",
        "the latest 20": LATEST.format(table),
        "planning what nothing prunes": f"EXPLAIN SELECT * FROM {table} WHERE total = 7",
        "an INSERT of one row": f"{insert} VALUES (1, 1)",
        "an INSERT of 1,000 rows": f"{insert} SELECT n % 20, n FROM generate_series(1, 1000) AS n",
    }


def partitioned(count: int, trial: Trial) -> Figures:
    """The baseline is partitioned by created_at, and its backend has not loaded the library."""
    db = trial.db
    if not can_run(trial):
        return {}
    create_rows(trial)
    create_partitioned(trial, min(count, trial.size // 200))
    trial.create("wanted", "AS SELECT id FROM made ORDER BY uuid_hash(id) LIMIT 100")
    values = db.run(
        "ANALYZE wanted; SELECT id, at, at + '6 hours' FROM made"
        f" WHERE at > {END} - interval '100 days' ORDER BY at LIMIT 1"
    ).split("|")
    with counter(db) as backend:
        costs = {
            table: backend.count(
                ("" if table == "baseline" else "LOAD 'ulid';")
                + f"PREPARE {table} AS SELECT * FROM {table} WHERE id = $1",
                statements(table, *values),
            )
            for table in TABLES
        }
        planning = "planning what nothing prunes"
        off = backend.count(
            "LOAD 'ulid'; SET ulid.enable_rewrites = off",
            {table: statements(table, *values)[planning] for table in ("by_id", "by_time")},
        )
    figures = {}
    for table, planned in off.items():
        against = {**costs["baseline"], planning: planned}
        figures.update({f"{table}: {name}": costs[table][name] / against[name] for name in against})
    for name, query in {
        "a join of 100 ids": "SELECT sum(total) FROM wanted JOIN {} USING (id)",
        "the latest 20": LATEST,
    }.items():
        theirs = buffers(db, query.format("baseline"), "off")
        for table in off:
            figures[f"{table}: buffers for {name}"] = (
                buffers(db, query.format(table), "on") / theirs
            )
    return figures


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
        trial.create(name, f"({columns}) {ALONE}")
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
