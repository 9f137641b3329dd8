"""A scratch schema on a server, and psql and pgbench pointed at it."""

import os
import re
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from schemes import PORTABLE

HERE = Path(__file__).parent

# One process does each query's work, in memory, so that the key is what differs.
SETTINGS = {
    "jit": "off",
    "max_parallel_workers_per_gather": "0",
    "max_parallel_maintenance_workers": "0",
    "work_mem": "256MB",
    "maintenance_work_mem": "256MB",
    "synchronous_commit": "off",
    "client_min_messages": "warning",
    "ulid.snowflake_node": "1",
}


class BenchError(Exception):
    """A failure that needs no traceback."""


@dataclass(frozen=True)
class PgbenchResult:
    seconds: float  # without the connecting
    latencies_ms: list[float]  # one for each transaction


class Database:
    """One connection, kept open so that timings leave out the connecting."""

    END = "-- end of output --"

    def __init__(self, dsn: str, search_path: str = "pg_catalog") -> None:
        self.dsn = dsn
        self.search_path = search_path
        self.ran_pgbench = False
        self.psql = subprocess.Popen(
            ["psql", "-XAtq", "-v", "ON_ERROR_STOP=1", "-d", dsn],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            env=self.environment(),
        )

    def __enter__(self) -> "Database":
        return self

    def __exit__(self, *_: object) -> None:
        self.psql.communicate()

    def environment(self) -> dict[str, str]:
        merged = {**SETTINGS, "search_path": self.search_path}
        escaped = {name: re.sub(r"([\\ ])", r"\\\1", value) for name, value in merged.items()}
        options = " ".join(f"-c {name}={value}" for name, value in escaped.items())
        return {**os.environ, "PGOPTIONS": options}

    def run(self, sql: str) -> str:
        assert self.psql.stdin and self.psql.stdout
        self.psql.stdin.write(f"{sql}\n;\n\\echo {self.END}\n")
        self.psql.stdin.flush()
        lines: list[str] = []
        for line in self.psql.stdout:
            if line.rstrip() == self.END:
                return "".join(lines).strip()
            lines.append(line)
        raise BenchError(f"psql failed at: {sql}")

    def numbers(self, sql: str) -> list[float]:
        return [float(field) for field in self.run(sql).split("|")]

    def seconds(self, sql: str) -> float:
        start = time.perf_counter()
        self.run(sql)
        return time.perf_counter() - start

    def cpu_seconds(self) -> float:
        """Of this connection, and of all that have ended, as Linux counts it."""
        if self.ran_pgbench:
            # Until its connections have ended, and the postmaster has collected them.
            time.sleep(0.1)
        self.ran_pgbench = False

        def read(file: str) -> list[str]:
            return self.run(f"SELECT pg_read_file('/proc/{file}')").rpartition(")")[2].split()

        ended = read(f"{read('self/stat')[1]}/stat")[13:15]
        return int(read("self/schedstat")[0]) / 1e9 + sum(map(int, ended)) / 100

    def pgbench(self, script: str, clients: int, length: str) -> PgbenchResult:
        self.ran_pgbench = True
        threads = min(clients, os.cpu_count() or 1)
        with tempfile.TemporaryDirectory() as logs:
            done = subprocess.run(
                ["pgbench", "-n", "-Mprepared", f"-c{clients}", f"-j{threads}", "-f-"]
                + ["--log", f"--log-prefix={logs}/log", length, self.dsn],
                input=script,
                capture_output=True,
                text=True,
                check=False,
                env=self.environment(),
            )
            tps = re.search(r"^tps = ([\d.]+)", done.stdout, re.MULTILINE)
            if done.returncode != 0 or not tps:
                raise BenchError(f"pgbench failed: {done.stderr}")
            latencies = [
                int(line.split()[2]) / 1000
                for log in Path(logs).iterdir()
                for line in log.read_text().splitlines()
            ]
        return PgbenchResult(len(latencies) / float(tps[1]), latencies)


@contextmanager
def scratch_schema(dsn: str) -> Iterator[str]:
    """Gives the search path. Extensions that are missing go into the schema, and go with it."""
    schema = f"ulid_bench_{os.getpid()}"
    with Database(dsn) as database:
        database.run(f"BEGIN; CREATE SCHEMA {schema}; CREATE SCHEMA {PORTABLE}; COMMIT")
    try:
        with Database(dsn) as database:
            for extension in ("ulid", "pgstattuple"):
                database.run(f"CREATE EXTENSION IF NOT EXISTS {extension} SCHEMA {schema}")
            home = database.run(
                "SELECT extnamespace::regnamespace FROM pg_extension WHERE extname = 'ulid'"
            )
            database.run(f"CREATE EXTENSION IF NOT EXISTS ulid_typeid SCHEMA {home}")
            homes = database.run(
                "SELECT string_agg(extnamespace::regnamespace::text, ',') FROM pg_extension"
                " WHERE extname IN ('ulid', 'pgstattuple')"
            )
        with Database(dsn, f"{schema},{homes}") as database:
            database.run("CREATE SEQUENCE counter")
            if not dsn and "LIMIT_LIBRARY" in os.environ:
                library = shutil.copy(os.environ["LIMIT_LIBRARY"], os.environ["SCRATCH"])
                database.run(
                    f"CREATE FUNCTION gen_limit() RETURNS ulid AS '{library}',"
                    " 'ulidext_bench_limit' LANGUAGE C"
                )
        with Database(dsn, PORTABLE) as database:
            database.run((HERE.parent.parent / "src/portable/ulid_portable.sql").read_text())
        yield f"{schema},{homes}"
    finally:
        with Database(dsn) as database:
            database.run(f"DROP SCHEMA {schema}, {PORTABLE} CASCADE")
