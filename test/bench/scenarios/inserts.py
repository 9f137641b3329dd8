"""Inserting into a table with a primary key."""

import json
from functools import partial

from database import PgbenchResult
from trial import MEGABYTE, Case, Figures, Trial, insert_rows

GROWTH_STEPS = 10


def bulk(trial: Trial) -> Figures:
    rows = 2 * trial.size
    trial.create_keyed()
    wal = trial.start_wal_count()
    seconds = trial.db.seconds(insert_rows(rows))
    return {"rows/s": rows / seconds, "WAL MB": wal(), **trial.index_figures()}


def rates(result: PgbenchResult, rows: int) -> Figures:
    return {"rows/s": result.tps * rows, "p50 ms": result.median_ms, "p99 ms": result.p99_ms}


def for_a_time(rows: int, clients: int, synchronous_commit: str, trial: Trial) -> Figures:
    trial.create_keyed()
    trial.db.run("VACUUM tickets; CHECKPOINT")
    script = "insert_one.sql" if rows == 1 else "insert_many.sql"
    length = "-T1" if trial.size >= 100_000 else "-t5"
    result = trial.db.pgbench(script, clients, ["-Mprepared", length], synchronous_commit)
    return rates(result, rows)


def to_a_count(clients: int, sizes: int, trial: Trial) -> Figures:
    """Every scheme ends with as many rows, so the indexes can be compared."""
    trial.create_keyed()
    wal = trial.start_wal_count()
    transactions = max(sizes * trial.size // (100 * clients), 1)
    result = trial.db.pgbench("insert_many.sql", clients, ["-Mprepared", f"-t{transactions}"])
    return {**rates(result, 100), "WAL MB": wal(), **trial.index_figures()}


def growth(trial: Trial) -> Figures:
    """Each figure is named "what @ step"."""
    trial.create_keyed()
    figures: Figures = {}
    for step in range(1, GROWTH_STEPS + 1):
        explain = "EXPLAIN (ANALYZE, BUFFERS, WAL, TIMING OFF, FORMAT JSON)"
        [run] = json.loads(trial.db.run(f"CHECKPOINT; {explain} {insert_rows(trial.size)}"))
        measured = {
            "rows/s": trial.size / run["Execution Time"] * 1000,
            "WAL MB": run["Plan"]["WAL Bytes"] / MEGABYTE,
            "full-page images": run["Plan"]["WAL FPI"],
            "blocks read": run["Plan"]["Shared Read Blocks"],
            **trial.index_figures(),
        }
        figures.update({f"{name} @ {step}": value for name, value in measured.items()})
    first, last = (
        sum(figures[f"rows/s @ {step}"] for step in steps)
        for steps in ((1, 2), (GROWTH_STEPS - 1, GROWTH_STEPS))
    )
    return {"rows/s at the end": last / 2, "end / start": last / first, **figures}


CASES = [
    Case("bulk", "one statement", bulk),
    Case("batch", "100 rows, 1 client", partial(to_a_count, 1, 1)),
    Case("batch", "100 rows, 8 clients", partial(to_a_count, 8, 2)),
    Case("insert", "1 row, 1 client", partial(for_a_time, 1, 1, "off")),
    Case("insert", "1 row, 8 clients", partial(for_a_time, 1, 8, "off")),
    Case("insert", "1 row, 1 client, synchronous", partial(for_a_time, 1, 1, "on")),
    Case("insert", "1 row, 8 clients, synchronous", partial(for_a_time, 1, 8, "on")),
    Case("insert", "100 rows, 1 client, synchronous", partial(for_a_time, 100, 1, "on")),
    Case("insert", "100 rows, 8 clients, synchronous", partial(for_a_time, 100, 8, "on")),
    Case("growth", "ten steps", growth, once=True),
]
