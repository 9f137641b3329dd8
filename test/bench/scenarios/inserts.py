"""Inserting into a table with a primary key."""

from functools import partial

from schemes import USUAL
from trial import Case, Meter, Trial, Turns, insert_rows

STATEMENTS = 20


def bulk(trial: Trial) -> Turns:
    meter, rows = Meter(trial.db), 2 * trial.size // STATEMENTS

    def insert() -> int:
        trial.db.run(insert_rows(rows, trial.table))
        return rows

    wal = yield from trial.take_turns(meter, STATEMENTS, trial.create_keyed, insert)
    return {**meter.rates(), **wal, **trial.index_figures()}


def load(trial: Trial) -> Turns:
    """COPY from a file, with the key left to its default."""
    meter, rows = Meter(trial.db), 2 * trial.size // STATEMENTS
    with trial.copy_file() as (copy, file):
        trial.db.run(f"{copy} (SELECT generate_series(1, {rows})) TO {file}")

        def copy_in() -> int:
            trial.db.run(f"{copy} {trial.table} (payload) FROM {file}")
            return rows

        wal = yield from trial.take_turns(meter, STATEMENTS, trial.create_keyed, copy_in)
    return {**meter.rates(), **wal}


def transactions(rows: int, sizes: float, trial: Trial) -> Turns:
    """Eight clients fill a table of so many sizes, with so many rows a transaction."""
    meter, turns, clients = Meter(trial.db), 5, 8
    each = max(round(sizes * trial.size / (turns * clients * rows)), 1)
    script = insert_rows(rows, trial.table)
    latencies: list[float] = []

    def write() -> int:
        latencies.extend(meter.pgbench(script, clients, f"-t{each}"))
        return clients * each * rows

    wal = yield from trial.take_turns(meter, turns, trial.create_keyed, write)
    latencies.sort()
    percentiles = {f"p{n} ms": latencies[len(latencies) * n // 100] for n in (50, 99)}
    return {**meter.rates(), **percentiles, **wal, **trial.index_figures()}


CASES = [
    Case("bulk", "INSERT", bulk, headline=True),
    Case("load", "COPY", load, USUAL, headline=True),
    Case("batch", "100 rows, 8 clients", partial(transactions, 100, 2), headline=True),
    Case("insert", "1 row, 8 clients", partial(transactions, 1, 0.2), USUAL, headline=True),
]
