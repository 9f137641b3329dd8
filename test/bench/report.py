"""A run's results as Markdown tables."""

import statistics

from comparison import COSTS, TITLES
from results import Results
from scenarios import CASES
from schemes import BASELINE, NATIVE, SCHEMES, TABLES, USUAL
from trial import Case

LEGEND = (
    "Medians; ± is half the range over the rounds, and ratios are taken within a round.\n"
    "CPU s is the server's CPU time. core-v4 is gen_random_uuid(), core-v7 is uuidv7() (from\n"
    "PostgreSQL 18 on), identity is a bigint sequence, and limit is a generator that does nothing."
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
    names = [name for name in next(iter(measured.values())) if " @ " not in name]
    title = f"{case.scenario}: {case.name}"
    if len(measured) == 1:
        [(scheme, figures)] = measured.items()
        return table(
            title, [["figure", scheme], *([name, with_spread(figures[name])] for name in names)]
        )
    rates = [name for name in names[:2] if name.endswith(("/s", "/CPU s")) and BASELINE in measured]
    rows = [["scheme", *names, *(f"{name} / {BASELINE}" for name in rates)]]
    for scheme, figures in measured.items():
        ratios = [
            results.ratios(case.scenario, case.name, scheme, BASELINE, name) for name in rates
        ]
        rows.append([scheme, *map(with_spread, [*(figures[name] for name in names), *ratios])])
    return table(title, rows)


def headline_table(results: Results, scheme: str) -> str:
    others = [name for name in USUAL if name not in NATIVE]
    rows = [["", *others]]
    for case in CASES:
        for figure in (
            list(results.figures(case.scenario, case.name, scheme))[:2] if case.headline else []
        ):
            ratios = [
                results.ratios(case.scenario, case.name, scheme, other, figure) for other in others
            ]
            if any(ratios):
                rows.append(
                    [
                        f"{case.scenario}, {case.name}: {figure}",
                        *(with_spread(r) if r else "" for r in ratios),
                    ]
                )
    return table(f"{scheme}, as a multiple of", rows) if rows[1:] else ""


def whole_tables(results: Results) -> str:
    rows = [["", *TITLES.values(), "uuid / first", "ulid / first"]]
    for cost in COSTS:
        if not cost.values(results, TABLES[0]):
            continue
        columns = [cost.values(results, column) for column in TITLES]
        columns += [
            results.ratios("tables", cost.case, ours, TABLES[0], cost.figure) for ours in TABLES[1:]
        ]
        rows.append([f"{cost.title}: {cost.unit}", *(with_spread(c) if c else "" for c in columns)])
    return table("Three whole tables; less is better", rows) if rows[1:] else ""


def report(results: Results) -> str:
    about = "\n".join(
        f"- {subject}: " + ", ".join(f"{name} {value}" for name, value in facts.items())
        for subject, facts in results.about.items()
    )
    parts = [about, LEGEND]
    parts += [case_table(results, case) for case in CASES if case.scenario != "tables"]
    parts += [*(headline_table(results, scheme) for scheme in NATIVE), whole_tables(results)]
    return "\n\n".join(part for part in parts if part) + "\n"
