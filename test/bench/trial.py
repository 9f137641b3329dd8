"""One measurement of one scheme, and the steps that scenarios have in common."""

from collections.abc import Callable
from dataclasses import dataclass, field

from database import Database
from schemes import Scheme

Figures = dict[str, float]

MEGABYTE = 1024 * 1024


@dataclass
class Trial:
    db: Database
    scheme: Scheme
    size: int
    tables: list[str] = field(default_factory=list)

    def create(self, name: str, definition: str, kind: str = "") -> None:
        """Makes a table that lasts as long as the trial."""
        self.db.run(f"CREATE {kind} TABLE {name} {definition}")
        self.tables.append(name)

    def create_keyed(self, key: str = "id", kind: str = "") -> None:
        self.create(
            "keyed",
            f"({self.scheme.column}, payload integer, PRIMARY KEY ({key}))"
            " WITH (autovacuum_enabled = off)",
            kind,
        )

    def drop_tables(self) -> None:
        while self.tables:
            self.db.run(f"DROP TABLE {self.tables.pop()}")

    def start_wal_count(self) -> Callable[[], float]:
        """Starts from a checkpoint. The function returned gives the megabytes written since."""
        start = self.db.run("CHECKPOINT; SELECT pg_current_wal_insert_lsn()")
        query = f"SELECT pg_current_wal_insert_lsn() - '{start}'"
        return lambda: self.db.numbers(query)[0] / MEGABYTE

    def index_figures(self, suffix: str = "") -> Figures:
        size, density, fragmentation = self.db.numbers(
            "SELECT index_size, avg_leaf_density, leaf_fragmentation FROM pgstatindex('keyed_pkey')"
        )
        return {
            f"index MB{suffix}": size / MEGABYTE,
            f"leaves % full{suffix}": density,
            f"% fragmented{suffix}": fragmentation,
        }


def insert_rows(count: int) -> str:
    return f"INSERT INTO keyed (payload) SELECT generate_series(1, {count})"


@dataclass(frozen=True)
class Case:
    """What is measured. The first figure is the one that the report gives ratios for."""

    scenario: str
    name: str
    measure: Callable[[Trial], Figures]
    schemes: tuple[str, ...] = ()  # if it applies to some only
    once: bool = False  # for what hardly varies, or takes too long to repeat

    def applies_to(self, scheme: Scheme) -> bool:
        return (not self.schemes or scheme.name in self.schemes) and (
            not scheme.only or self.scenario in scheme.only
        )


NATIVE = ("ulid", "uuidv7")
