"""With the planner's additions, as a multiple of the same with ulid.enable_rewrites off."""

import json
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

from database import Database
from trial import Case, Figures, Trial

COLUMNS = (
    "id ulid, tenant integer, k integer, n integer,"
    " at timestamptz GENERATED ALWAYS AS (id::timestamptz) STORED"
)
UUID_TIME = "at timestamptz NOT NULL GENERATED ALWAYS AS (uuidv7_time(id)) STORED"
START = "timestamptz '2026-01-01 00:00+00'"
HOURS = f"generate_series({START}, {START} + interval '2 days', '1 hour') AS h"

# Queries on which replacing the user's condition would cost the server a good plan.
QUERIES = {
    "the user's covering index": "SELECT count(*) FROM monthly WHERE tenant = 1"
    f" AND at > {START} + interval '30 days'",
    "a constant across a join": "SELECT * FROM plain"
    " JOIN (SELECT at, sum(n) FROM copied GROUP BY 1) AS s USING (at)"
    " WHERE at = '2026-01-02 00:00+00'",
    "partitions by the cast": f"SELECT count(*) FROM {HOURS} JOIN by_cast ON tenant = 1"
    " AND id::timestamptz >= h AND id::timestamptz < h + '1 hour'",
    "Memoize": "SELECT count(n) FROM probes AS p JOIN monthly AS m ON m.k = p.k AND at > t",
    "the latest time, not vacuumed": "SELECT min(n) FROM fresh"
    " WHERE at = (SELECT max(at) FROM fresh)",
}


def on_and_off(trial: Trial, query: str) -> float:
    """The setting has a statement of its own, which both sides pay for."""
    on, off = trial.cpu_in_turns(
        *(f"SET ulid.enable_rewrites = {value}; {query}" for value in ("on", "off"))
    )
    trial.db.run("RESET ulid.enable_rewrites")
    return statistics.median(a / b for a, b in zip(on, off, strict=True))


def queries(trial: Trial) -> Figures:
    db, rows = trial.db, trial.size // 5
    for name in ("plain", "fresh"):
        trial.create(name, f"({COLUMNS}, PRIMARY KEY (id)) WITH (autovacuum_enabled = off)")
    trial.create("monthly", f"({COLUMNS}, PRIMARY KEY (id)) PARTITION BY RANGE (id)")
    trial.create("by_cast", f"({COLUMNS}) PARTITION BY RANGE ((id::timestamptz))")
    db.run(
        f"""SELECT id_create_partitions('monthly', '1 month', {START}, {START} + '150 days');
        SELECT format('CREATE TABLE by_cast_%s PARTITION OF by_cast FOR VALUES FROM (%L) TO (%L)',
                      n, {START} + n * interval '10 days', {START} + (n + 1) * interval '10 days')
        FROM generate_series(0, 14) AS n \\gexec
        INSERT INTO plain
        SELECT gen_ulid({START} + n * interval '140 days' / {rows}), n % 50, n % 7, n
        FROM generate_series(1, {rows}) AS n;
        SELECT format('INSERT INTO %s SELECT id, tenant, k, n FROM plain',
                      unnest(ARRAY['fresh', 'monthly', 'by_cast'])) \\gexec"""
    )
    trial.create("copied", "AS SELECT at, n FROM plain")
    trial.create(
        "probes",
        f"AS SELECT n % 3 AS k, {START} + interval '139 days' + n % 2 * interval '1 hour' AS t"
        " FROM generate_series(1, 3000) AS n",
    )
    db.run(
        """CREATE INDEX ON monthly (tenant) INCLUDE (at); CREATE INDEX ON monthly (k, at);
        CREATE INDEX ON by_cast (tenant); CREATE INDEX ON copied (at);
        CREATE INDEX ON fresh (at); CREATE INDEX ON fresh (n);
        VACUUM ANALYZE plain, monthly, by_cast, copied, probes; ANALYZE fresh"""
    )
    return {name: on_and_off(trial, query) for name, query in QUERIES.items()}


def planning_ms(db: Database, query: str, setting: str) -> float:
    plan = db.run(f"SET ulid.enable_rewrites = {setting}; EXPLAIN (SUMMARY) {query}")
    return float(plan.rpartition("Planning Time:")[2].split()[0])


def planner_megabytes(db: Database, query: str, setting: str) -> float:
    """EXPLAIN shows this from PostgreSQL 17 on."""
    explain = f"SET ulid.enable_rewrites = {setting}; EXPLAIN (MEMORY) {query};"
    plan = db.run(explain * 2)  # the first fills the connection's caches
    return int(plan.rpartition("used=")[2].partition("kB")[0]) / 1024


def planning(trial: Trial) -> Figures:
    db, figures = trial.db, {}
    has_memory = db.numbers("SHOW server_version_num")[0] >= 170_000
    trial.create("plain", f"({COLUMNS}, PRIMARY KEY (id))")
    trial.create("daily", f"({COLUMNS}, PRIMARY KEY (id)) PARTITION BY RANGE (id)")
    fill = f"SELECT gen_ulid({START} + n * interval '1 hour') FROM generate_series(0, %d) AS n"
    db.run(f"INSERT INTO plain {fill % 20_000}; ANALYZE plain")

    def measure(name: str, query: str) -> None:
        figures[f"{name}: time"] = statistics.median(
            planning_ms(db, query, "on") / planning_ms(db, query, "off") for _ in range(7)
        )
        if has_memory:
            on, off = (planner_megabytes(db, query, value) for value in ("on", "off"))
            figures.update({f"{name}: memory": on / max(off, 1e-3), f"{name}: MB": on})

    most = max(trial.size // 1000, 10)
    for count in (most // 5, most * 2):
        times = (f"at = timestamptz '2026-01-01 00:00:{n / 100}+00'" for n in range(count))
        measure(f"{count} ORs", f"SELECT * FROM plain WHERE {' OR '.join(times)}")
    for count in (most // 10, most):
        db.run(
            f"SELECT count(*) FROM id_create_partitions('daily', '1 day', {START},"
            f" {START} + interval '{count - 1} days');"
            f"INSERT INTO daily {fill % (24 * count - 1)}; ANALYZE daily"
        )
        latest = "SELECT * FROM daily WHERE at < now() + '99 years' ORDER BY at DESC LIMIT 20"
        measure(f"{count} partitions", latest)

    lookup = f"SELECT * FROM daily WHERE at > '2020-01-01' AND id = ulid_floor({START})"
    with Database(db.dsn, db.search_path) as other, ThreadPoolExecutor() as pool:
        measured = pool.submit(on_and_off, trial, lookup)
        while not measured.done():
            other.run("CREATE TEMP TABLE passing (); DROP TABLE passing")
            time.sleep(0.005)
        figures[f"one of {most} partitions, beside other DDL: time"] = measured.result()
    return {**figures, "bytes kept for each dropped table": bytes_kept(db)}


def buffers(db: Database, query: str, setting: str) -> float:
    """Of the second run, which does not have to fill the caches of the catalogs."""
    explain = (
        f"SET ulid.enable_rewrites = {setting}; EXPLAIN (ANALYZE, BUFFERS, FORMAT JSON) {query}"
    )
    plan = [json.loads(db.run(explain))[0]["Plan"] for _ in range(2)][1]
    return float(plan["Shared Hit Blocks"] + plan["Shared Read Blocks"])


def burst(trial: Trial) -> Figures:
    """A hundredth more orders come within 30 s, a day after the last ANALYZE."""
    db, rows = trial.db, trial.size // 10
    unseen = "WITH (autovacuum_enabled = off)"
    trial.create("orders", f"(id uuid PRIMARY KEY, {UUID_TIME}) {unseen}")
    trial.create("lines", f"(order_id uuid, sku integer) {unseen}")
    end = f"({START} + interval '{5 * rows} min' + '1 day')"
    add = (
        "WITH made AS (INSERT INTO orders SELECT gen_uuidv7(%s) FROM generate_series(1, %d) AS n"
        " RETURNING id) INSERT INTO lines SELECT id, s FROM made, generate_series(1, 3) AS s"
    )
    db.run(add % (f"{START} + n * interval '5 min'", rows))
    db.run("CREATE INDEX ON lines (order_id); VACUUM ANALYZE orders, lines")
    db.run(add % (f"{end} + '1 s' + n * interval '30 s' / {rows // 100}", rows // 100))
    since, until = db.run(f"SELECT {end} + '1 s', {end} + '61 s'").split("|")
    query = (
        "SELECT count(sku) FROM orders LEFT JOIN lines ON order_id = id"
        f" WHERE at >= '{since}' AND at < '{until}'"
    )
    on, off = (buffers(db, query, setting) for setting in ("on", "off"))
    return {"buffers": on / off, "buffers, on": on}


def joins(trial: Trial) -> Figures:
    """Partitioned tables that are joined on their ids, with a window of time on the first.

    The window leaves out no partition, which is the worst case.
    """
    db, figures = trial.db, {}
    if db.numbers("SHOW server_version_num")[0] < 170_000:
        return {}
    for count, days in ((12, 12), (2, max(trial.size * 730 // 1_000_000, 2))):
        names = [f"joined_{count}_{number}" for number in range(count)]
        for name in names:
            trial.create(name, f"(id uuid PRIMARY KEY, {UUID_TIME}) PARTITION BY RANGE (id)")
            db.run(
                f"SELECT count(*) FROM id_create_partitions('{name}', '1 day', {START},"
                f" {START} + interval '{days - 1} days');"
                f"INSERT INTO {name} SELECT uuidv7_floor({START} + n * interval '1 hour')"
                f" FROM generate_series(0, {24 * days - 1}) AS n; ANALYZE {name}"
            )
        chain = "".join(f" JOIN {b} ON {b}.id = {a}.id" for a, b in pairwise(names))
        query = f"SELECT count(*) FROM {names[0]} {chain} WHERE {names[0]}.at >= "
        for spelling, since in {
            "": "'2026-01-01 06:00+00'",
            ", by now()": "now() - interval '99 years'",
        }.items():
            on, off = (planner_megabytes(db, query + since, value) for value in ("on", "off"))
            figures[f"{count} tables of {days} partitions{spelling}: memory"] = on / off
        trial.drop_tables()
    return figures


def without_time(trial: Trial) -> Figures:
    """The share of these queries whose plan and estimates are the same."""
    db = trial.db
    trial.create("orders", f"(id uuid PRIMARY KEY, {UUID_TIME})")
    db.run(
        f"INSERT INTO orders SELECT gen_uuidv7({START} + n * interval '1 min')"
        f" FROM generate_series(1, {trial.size // 10}) AS n"
    )
    trial.create("lines", "AS SELECT id AS order_id, s FROM orders, generate_series(1, 3) AS s")
    db.run("CREATE INDEX ON lines (order_id); ANALYZE orders, lines")
    first, last = (f"uuidv7_floor('2026-01-01 {hour}:00+00')" for hour in ("00", "01"))
    same = [
        len({db.run(f"SET ulid.enable_rewrites = {value}; {query}") for value in ("on", "off")})
        == 1
        for where in (f"id BETWEEN {first} AND {last}", f"order_id > {last}", f"id = {first}")
        for join in ("JOIN", "LEFT JOIN")
        for query in [f"EXPLAIN SELECT * FROM orders {join} lines ON order_id = id WHERE {where}"]
    ]
    return {"the same plan": statistics.mean(same)}


def bytes_kept(db: Database) -> float:
    cycle = (
        f"CREATE TABLE passing ({COLUMNS}) PARTITION BY RANGE (id);"
        "CREATE TABLE part PARTITION OF passing DEFAULT;"
        "SELECT * FROM passing WHERE at > '2020-01-01'; DROP TABLE passing;"
    )
    used = "SELECT sum(used_bytes) FROM pg_backend_memory_contexts WHERE name ~ '^(ulid t|TopMem)'"
    db.run("RESET ulid.enable_rewrites")
    before, after = (db.numbers(f"{cycle * 100} {used}")[0] for _ in range(2))
    return (after - before) / 100


CASES = [
    Case("rewrites", "on / off", queries, ("ulid",), once=True),
    Case("rewrites", "planning, on / off", planning, ("ulid",), once=True),
    Case("joins", "a burst, on / off", burst, ("ulid",), once=True),
    Case("joins", "planning, on / off", joins, ("ulid",), once=True),
    Case("joins", "with no time", without_time, ("ulid",), once=True),
]
