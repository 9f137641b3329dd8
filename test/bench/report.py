"""A run's results as Markdown tables."""

import statistics

from results import Results
from scenarios import CASES
from scenarios.inserts import GROWTH_STEPS
from schemes import BASELINE, SCHEMES
from targets import TARGETS
from trial import NATIVE, Case

LEGEND = (
    "Medians; ± is half the range over the rounds. core-v4 is gen_random_uuid(), core-v7 is\n"
    "uuidv7() (PostgreSQL 18 and later), identity is a bigint sequence. With one row a\n"
    "transaction and an index that fits in memory, the key hardly matters."
)


def number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


def with_spread(values: list[float]) -> str:
    median = statistics.median(values)
    spread = 50 * (max(values) - min(values)) / median if median else 0
    return number(median) + (f" ±{spread:.0f}%" if spread >= 0.5 else "")


def table(title: str, rows: list[list[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    rule = ["-" * widths[0]] + ["-" * (width - 1) + ":" for width in widths[1:]]
    lines = [
        [row[0].ljust(widths[0])]
        + [cell.rjust(w) for cell, w in zip(row[1:], widths[1:], strict=True)]
        for row in (rows[0], rule, *rows[1:])
    ]
    return f"## {title}\n\n" + "\n".join(f"| {' | '.join(line)} |" for line in lines)


def case_table(results: Results, case: Case) -> str:
    measured = {s.name: results.figures(case.scenario, case.name, s.name) for s in SCHEMES}
    measured = {scheme: figures for scheme, figures in measured.items() if figures}
    if not measured:
        return ""
    names = [
        name
        for name in next(iter(measured.values()))
        if " @ " not in name or name.endswith(f" @ {GROWTH_STEPS}")
    ]
    baseline = results.median(case.scenario, case.name, BASELINE, names[0])
    rows = [["scheme", names[0], *([f"/ {BASELINE}"] if baseline else []), *names[1:]]]
    for scheme, figures in measured.items():
        cells = [with_spread(figures[name]) for name in names]
        ratio = [f"{statistics.median(figures[names[0]]) / baseline:.2f}"] if baseline else []
        rows.append([scheme, cells[0], *ratio, *cells[1:]])
    return table(f"{case.scenario}: {case.name}", rows)


def targets_table(results: Results) -> str:
    rows = [["figure", "target", *NATIVE]]
    for target in TARGETS:
        reached = [target.reached(results, scheme) for scheme in NATIVE]
        if reached == [None] * len(NATIVE):
            continue
        name = f"{target.scenario}, {target.case}: {target.figure}"
        cells = [
            "" if value is None else f"{value:.3f}" + (" (missed)" if value < target.least else "")
            for value in reached
        ]
        against = f" / {target.against}" if target.against else ""
        rows.append([name + against, number(target.least), *cells])
    return table("targets, set for the usual size on PostgreSQL 18", rows) if rows[1:] else ""


def report(results: Results, with_targets: bool) -> str:
    about = "\n".join(
        f"- {subject}: " + ", ".join(f"{name} {value}" for name, value in facts.items())
        for subject, facts in results.about.items()
    )
    parts = [about, LEGEND, *(case_table(results, case) for case in CASES)]
    if with_targets:
        parts.append(targets_table(results))
    return "\n\n".join(part for part in parts if part) + "\n"
