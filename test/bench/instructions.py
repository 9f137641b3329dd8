"""Counts the server's instructions with callgrind, where time would be too noisy."""

import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from database import SETTINGS, BenchError, Database

# The last run counts. By then the caches are filled, and a prepared statement has its lasting plan.
RUNS = 7


@dataclass(frozen=True)
class Counter:
    """A backend in single-user mode, on a copy of the throwaway server's files."""

    data: Path
    search_path: str

    def count(self, first: str, statements: dict[str, str]) -> dict[str, float]:
        """Planning is included. `first` is run before the statements, and is not counted."""
        lines = [first, *(statement for statement in statements.values() for _ in range(RUNS))]
        settings = {**SETTINGS, "search_path": self.search_path}
        done = subprocess.run(
            ["valgrind", "-q", "--tool=callgrind", "--callgrind-out-file=counts"]
            + ["--dump-after=ReadyForQuery", "postgres", "--single", "-D."]
            + [f"-c{name}={value}" for name, value in settings.items()]
            + ["postgres"],
            input="".join(" ".join(line.split()) + "\n" for line in lines),
            capture_output=True,
            text=True,
            check=False,
            cwd=self.data,
            user=self.data.stat().st_uid if os.geteuid() == 0 else None,
        )
        if done.returncode != 0 or "ERROR" in done.stderr:
            raise BenchError(f"counting instructions failed: {done.stderr}")
        # The first two files are of the start and of `first`.
        return {name: self.total(2 + RUNS * n) for n, name in enumerate(statements, 1)}

    def total(self, number: int) -> float:
        dump = (self.data / f"counts.{number}").read_text()
        return float(re.findall(r"^(?:summary|totals): (\d+)", dump, re.MULTILINE)[0])


def can_count(db: Database) -> bool:
    return not db.dsn and "SCRATCH" in os.environ


@contextmanager
def counter(db: Database) -> Iterator[Counter]:
    """It has the tables as they are now, apart from the rows of unlogged ones."""
    db.run("CHECKPOINT")
    data = Path(os.environ["SCRATCH"]) / "counted"
    subprocess.run(["cp", "-a", db.run("SHOW data_directory"), data], check=True)
    try:
        (data / "postmaster.pid").unlink()
        yield Counter(data, db.search_path)
    finally:
        shutil.rmtree(data)
