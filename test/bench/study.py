"""Runs the trials on one server."""

import os
import platform
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from database import SETTINGS, Database, scratch_schema
from results import Results
from schemes import Scheme
from trial import Case, Figures, Trial, Turns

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


@dataclass(frozen=True)
class Plan:
    size: int
    rounds: int  # of a headline
    seconds: int  # likewise; the others get at most one
    growth: int

    def seconds_of(self, case: Case, scheme: Scheme) -> int:
        return self.seconds if case.is_headline_for(scheme) else min(self.seconds, 1)


def server_kind(case: Case) -> str:
    if case.scenario == "growth":
        return "server for growth"
    if case.scenario in ("stalls", "live", "expiry"):
        return "server with the defaults"
    return "server for turns" if case.takes_turns else "server"


def schedule(
    cases: list[Case], schemes: list[Scheme], rounds: int
) -> Iterator[tuple[Case, int, list[Scheme]]]:
    """Each round starts with another scheme. Short turns make a second round needless."""
    for case in cases:
        for number in range(1 if case.once else rounds):
            takers = [
                scheme
                for scheme in schemes
                if case.applies_to(scheme)
                and (number < (1 if case.takes_turns else 2) or case.is_headline_for(scheme))
            ]
            if takers:
                first = number % len(takers)
                yield case, number + 1, takers[first:] + takers[:first]


def run_round(case: Case, trials: list[Trial]) -> Iterator[tuple[str, Figures]]:
    """Of the trials that take turns, the least advanced goes next, so all span the same time."""
    figures: dict[str, Figures] = {}
    running: dict[str, Turns] = {}
    trials[0].db.run("CHECKPOINT")
    for trial in trials:
        measured = case.measure(trial)
        if isinstance(measured, dict):
            yield trial.scheme.name, measured
            trial.drop_tables()
        else:
            trial.table += str(len(running))
            running[trial.scheme.name] = measured
    progress = dict.fromkeys(running, 0.0)
    while progress:
        name = min(progress, key=progress.__getitem__)
        try:
            progress[name] = next(running[name])
        except StopIteration as end:
            figures[name] = end.value
            del progress[name]
    for trial in trials:
        trial.drop_tables()
    yield from figures.items()  # together, so that a resumed run never splits such a round


def run_study(
    dsn: str, cases: list[Case], schemes: list[Scheme], plan: Plan, results: Results
) -> None:
    with scratch_schema(dsn) as search_path, Database(dsn, search_path) as db:
        results.describe("run", {"size": str(plan.size), "growth": str(plan.growth)})
        results.describe("machine" if not dsn else "client machine", machine())
        kinds = {server_kind(case) for case in cases}
        results.describe(
            kinds.pop() if len(kinds) == 1 else "server",
            {name: db.run(f"SHOW {name}") for name in SERVER_SETTINGS},
        )
        results.describe("connection", SETTINGS)
        possible = [scheme for scheme in schemes if db.run(f"SELECT {scheme.needs}") == "t"]
        rounds = list(schedule(cases, possible, plan.rounds))
        for done, (case, number, takers) in enumerate(rounds, 1):
            trials = [
                Trial(db, scheme, plan.size, plan.seconds_of(case, scheme), plan.growth)
                for scheme in takers
                if (case.scenario, case.name, scheme.name, str(number)) not in results.trials
            ]
            if not trials:
                continue
            print(
                f"[{done}/{len(rounds)}] {case.scenario}: {case.name}, round {number}",
                file=sys.stderr,
            )
            for scheme, figures in run_round(case, trials):
                key = [case.scenario, case.name, scheme, str(number)]
                results.append([[*key, name, f"{value:.6g}"] for name, value in figures.items()])
