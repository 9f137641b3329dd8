"""With the planner's additions, as a multiple of the same with ulid.enable_rewrites off."""

import statistics
import time
from concurrent.futures import ThreadPoolExecutor

from database import Database
from trial import Case, Figures, Trial

COLUMNS = (
    "id ulid, tenant integer, k integer, n integer,"
    " at timestamptz GENERATED ALWAYS AS (id::timestamptz) STORED"
)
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
    plan = db.run(f"SET ulid.enable_rewrites = {setting}; EXPLAIN (MEMORY) {query}")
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
]
