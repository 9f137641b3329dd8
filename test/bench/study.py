"""Runs the trials on one server."""

import os
import platform
import re
import sys
import time
from pathlib import Path

from database import SETTINGS, Database, scratch_schema
from results import Results
from schemes import Scheme
from trial import Case, Trial

SERVER_SETTINGS = ["server_version", "shared_buffers", "max_wal_size", "fsync", "full_page_writes"]


def machine() -> dict[str, str]:
    cpu_info = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", cpu_info.read_text()) if cpu_info.exists() else None
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")
    return {
        "CPU": model[1] if model else platform.machine(),
        "cores": str(os.cpu_count()),
        "memory": f"{memory / 2**30:.0f} GiB",
        "system": platform.system(),
    }


def schedule(
    cases: list[Case], schemes: list[Scheme], rounds: int
) -> list[tuple[Case, Scheme, int]]:
    """The schemes take turns, and each round starts with another one."""
    trials = []
    for case in cases:
        takers = [scheme for scheme in schemes if case.applies_to(scheme)]
        for number in range(1 if case.once else rounds):
            first = number % max(len(takers), 1)
            trials += [(case, scheme, number + 1) for scheme in takers[first:] + takers[:first]]
    return trials


def run_study(
    dsn: str, cases: list[Case], schemes: list[Scheme], size: int, rounds: int, results: Results
) -> None:
    with scratch_schema(dsn) as search_path, Database(dsn, search_path) as db:
        only_growth = all(case.scenario == "growth" for case in cases)
        results.describe("run", {"size": str(size)})
        results.describe("machine" if not dsn else "client machine", machine())
        results.describe(
            "server for growth" if only_growth else "server",
            {name: db.run(f"SHOW {name}") for name in SERVER_SETTINGS},
        )
        results.describe("connection", SETTINGS)
        major = int(db.run("SHOW server_version_num")) // 10000
        trials = schedule(cases, [s for s in schemes if s.min_server <= major], rounds)
        for done, (case, scheme, number) in enumerate(trials, 1):
            key = (case.scenario, case.name, scheme.name, str(number))
            if key in results.trials:
                continue
            start = time.monotonic()
            trial = Trial(db, scheme, size)
            figures = case.measure(trial)
            trial.drop_tables()
            results.append([[*key, name, f"{value:.6g}"] for name, value in figures.items()])
            print(
                f"[{done}/{len(trials)}] {case.scenario}: {case.name}, round {number}:"
                f" {scheme.name} ({time.monotonic() - start:.1f} s)",
                file=sys.stderr,
            )
