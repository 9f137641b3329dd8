"""One measurement of one scheme, and the steps that scenarios have in common."""

import inspect
import math
import os
import tempfile
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from database import Database
from schemes import USUAL, Scheme

Figures = dict[str, float]
# A trial that lets other schemes have a turn whenever it yields, which it does with the share of
# its work that is done.
Turns = Generator[float, None, Figures]

MEGABYTE = 1024 * 1024
NO_AUTOVACUUM = "WITH (autovacuum_enabled = off)"
TURNS = 11
TURN_SECONDS = 0.04


@dataclass
class Meter:
    """Adds up the wall time, and the CPU time of the server's processes that do the work."""

    db: Database
    wall: float = 0
    cpu: float = 0
    count: float = 0
    reported: float | None = None

    @contextmanager
    def running(self) -> Iterator[None]:
        cpu, wall, self.reported = self.db.cpu_seconds(), time.perf_counter(), None
        yield
        self.wall += self.reported or time.perf_counter() - wall
        self.cpu += self.db.cpu_seconds() - cpu

    def pgbench(self, script: str, clients: int, length: str) -> list[float]:
        """While running. The wall time is pgbench's own, which leaves out its start."""
        result = self.db.pgbench(script, clients, length)
        self.reported = result.seconds
        return result.latencies_ms

    def rates(self, unit: str = "rows") -> Figures:
        return {
            f"{unit}/s": self.count / self.wall,
            f"{unit}/CPU s": self.count / max(self.cpu, 1e-3),
        }


@dataclass
class Trial:
    db: Database
    scheme: Scheme
    size: int
    seconds: int  # the least time for which a speed is measured
    growth: int  # the grown table, in sizes
    table: str = "keyed"  # trials that take turns each have another
    tables: list[str] = field(default_factory=list)

    def create(self, name: str, definition: str, kind: str = "") -> None:
        """Makes a table that lasts as long as the trial."""
        self.db.run(f"CREATE {kind} TABLE {name} {definition}")
        self.tables.append(name)

    def create_keyed(self, key: str = "id", kind: str = "") -> None:
        time = (
            self.scheme.created_at and f"created_at timestamptz NOT NULL {self.scheme.created_at},"
        )
        self.create(
            self.table,
            f"({self.scheme.column}, payload integer, {time} PRIMARY KEY ({key})) {NO_AUTOVACUUM}",
            kind,
        )
        if self.scheme.index:
            self.db.run(f"CREATE INDEX ON {self.table} ({self.scheme.index})")

    def drop_tables(self) -> None:
        while self.tables:
            self.db.run(f"DROP TABLE {self.tables.pop()}")

    def take_turns(
        self, meter: Meter, turns: int, prepare: Callable[[], None], turn: Callable[[], int]
    ) -> Turns:
        """Repeats prepare() and so many turns for the trial's length. A turn counts its rows."""
        done, wal = 0, 0.0
        while done % turns or not done or meter.wall < self.seconds:
            if done % turns == 0:
                self.drop_tables()
                prepare()
            written = self.start_wal_count(checkpoint=False)
            with meter.running():
                meter.count += turn()
            done, wal = done + 1, wal + written()
            passes = max(math.ceil(self.seconds / meter.wall * done / turns), 1)
            yield done / (passes * turns)
        return {"WAL MB": wal * turns / done}

    def cpu_of(self, query: str, runs: int) -> float:
        """The CPU seconds of one run, on average."""
        meter = Meter(self.db)
        with meter.running():
            self.db.run(f"{query};" * runs)
        return meter.cpu / runs

    def runs_in_a_turn(self, cpu_of_one: float) -> int:
        return max(1, min(round(TURN_SECONDS * self.seconds / cpu_of_one), 200))

    def cpu_in_turns(self, *queries: str) -> list[list[float]]:
        """For each query, the CPU seconds of one run, in each of several turns."""
        # The first runs fill the caches. Slow queries get fewer turns, and fast ones many runs.
        costs = [min(self.cpu_of(query, 1) for _ in range(2)) for query in queries]
        counts = list(map(self.runs_in_a_turn, costs))
        turns = TURNS if self.seconds and max(costs) < TURN_SECONDS else 3
        measured = [list(map(self.cpu_of, queries, counts)) for _ in range(turns)]
        return [list(column) for column in zip(*measured, strict=True)]

    @contextmanager
    def copy_file(self) -> Iterator[tuple[str, str]]:
        """Gives the command and a quoted path. A throwaway server uses the file itself."""
        scratch = None if self.db.dsn else os.environ.get("SCRATCH")
        with tempfile.TemporaryDirectory(dir=scratch) as directory:
            if scratch:
                os.chmod(directory, 0o777)
            yield "COPY" if scratch else "\\copy", f"'{directory}/rows'"

    def start_wal_count(self, checkpoint: bool = True) -> Callable[[], float]:
        """The function returned gives the megabytes written since."""
        if checkpoint:
            self.db.run("CHECKPOINT")
        start = self.db.run("SELECT pg_current_wal_insert_lsn()")
        query = f"SELECT pg_current_wal_insert_lsn() - '{start}'"
        return lambda: self.db.numbers(query)[0] / MEGABYTE

    def index_figures(self, suffix: str = "") -> Figures:
        size, density, fragmentation = self.db.numbers(
            "SELECT index_size, avg_leaf_density, leaf_fragmentation"
            f" FROM pgstatindex('{self.table}_pkey')"
        )
        return {
            f"index MB{suffix}": size / MEGABYTE,
            f"leaves % full{suffix}": density,
            f"% fragmented{suffix}": fragmentation,
        }


def insert_rows(count: int, table: str = "keyed") -> str:
    rows = "VALUES (1)" if count == 1 else f"SELECT generate_series(1, {count})"
    return f"INSERT INTO {table} (payload) {rows}"


@dataclass(frozen=True)
class Case:
    """What is measured. The report gives ratios for the rates among its figures."""

    scenario: str
    name: str
    measure: Callable[[Trial], Figures | Turns]
    schemes: tuple[str, ...] = ()  # if it applies to some only
    once: bool = False  # for what hardly varies, or takes too long to repeat
    headline: bool = False

    @property
    def takes_turns(self) -> bool:
        return inspect.isgeneratorfunction(self.measure)

    def applies_to(self, scheme: Scheme) -> bool:
        return (not self.schemes or scheme.name in self.schemes) and (
            not scheme.only or self.scenario in scheme.only
        )

    def is_headline_for(self, scheme: Scheme) -> bool:
        return self.headline and (scheme.name in USUAL or self.scenario in scheme.featured)
