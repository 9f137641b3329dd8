"""Planning time with the planner's additions, as a multiple of that without them."""

import statistics

from database import Database
from trial import Case, Figures, Trial

COLUMNS = "id ulid PRIMARY KEY, at timestamptz GENERATED ALWAYS AS (id::timestamptz) STORED"
START = "timestamptz '2026-01-01 00:00+00'"


def planning_ms(db: Database, query: str, setting: str) -> float:
    plan = db.run(f"SET ulid.enable_rewrites = {setting}; EXPLAIN (SUMMARY) {query}")
    return float(plan.rpartition("Planning Time:")[2].split()[0])


def planning(trial: Trial) -> Figures:
    db, days = trial.db, max(trial.size // 10_000, 1)
    trial.create("plain", f"({COLUMNS})")
    trial.create("daily", f"({COLUMNS}) PARTITION BY RANGE (id)")
    fill = f"SELECT gen_ulid({START} + n * interval '1 hour') FROM generate_series(0, %d) AS n"
    db.run(
        f"""SELECT id_create_partitions('daily', '1 day', {START}, {START} + '{days - 1} days');
        INSERT INTO plain {fill % 20_000}; INSERT INTO daily {fill % (24 * days - 1)};
        ANALYZE plain, daily"""
    )
    times = [f"at = timestamptz '2026-01-01 00:00:{n / 100}+00'" for n in range(20 * days)]
    queries = {
        f"{len(times)} ORs": f"SELECT * FROM plain WHERE {' OR '.join(times)}",
        f"{days} partitions": "SELECT * FROM daily WHERE at < now() + '99 years'"
        " ORDER BY at DESC LIMIT 20",
    }
    figures = {
        name: statistics.median(
            planning_ms(db, query, "on") / planning_ms(db, query, "off") for _ in range(7)
        )
        for name, query in queries.items()
    }
    db.run("RESET ulid.enable_rewrites")
    return figures


CASES = [Case("planning", "on / off", planning, ("ulid",), once=True)]
