"""A run's results as PNG charts."""

import statistics
from dataclasses import replace
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure

import comparison
from results import Results
from scenarios.growth import STEPS
from schemes import BASELINE, SCHEMES, TABLES, USUAL

COLOURS = {
    "ulid": "#0b5cad",
    "uuidv7": "#56b4e9",
    "core-v4": "#d55e00",
    "core-v7": "#e69f00",
    "identity": "#009e73",
}
LABELS = {
    "core-v4": "gen_random_uuid()",
    "core-v7": "core uuidv7()",
    "identity": "bigint identity",
    "v1": "v1 (ordered for 7 minutes only)",
}
OTHERS = "#a6a6a6"
ALL = tuple(scheme.name for scheme in SCHEMES)

# A panel is a title, a scenario, a case and a figure.
Panel = tuple[str, str, str, str]
GENERATE: Panel = ("Generating ids", "generate", "1 client", "ids/s")
BULK: Panel = ("Bulk INSERT", "bulk", "INSERT", "rows/s")
BATCH: Panel = ("100 rows, 8 clients", "batch", "100 rows, 8 clients", "rows/s")

BAR_CHARTS: dict[str, tuple[tuple[str, ...], list[Panel]]] = {
    "speed": (ALL, [GENERATE, BULK, BATCH]),
    "index-size": (
        ALL,
        [
            ("Key (id)\nindex MB", "tenants", "key (id)", "index MB"),
            ("Key (tenant, id)\nindex MB", "tenants", "key (tenant, id)", "index MB"),
            ("95% deleted\nindex MB", "churn", "95% deleted", "index MB"),
            ("Busiest of 16 ranges\n% of writes", "hot-spots", "id", "% to the busiest"),
        ],
    ),
}

HEADLINE = [
    [
        *(comparison.TIME[load] for load in ("bulk INSERT", "COPY", "1 row, 8 clients")),
        replace(comparison.WAL["1 row, 8 clients"], title="WAL"),
        replace(comparison.SIZE["1 row, 8 clients"], title="size on disk"),
    ],
    list(comparison.QUERIES.values()),
]
HEADLINE_COLOURS = [COLOURS["core-v7"], "#f3d391", COLOURS["uuidv7"], COLOURS["ulid"]]

GROWTH_PANELS = [
    ("thousand rows/s", "rows/s", 1e3),
    ("WAL GB in the step", "WAL MB", 1024),
    ("million blocks read in the step", "blocks read", 1e6),
]


def new_figure(panels: int, height: float, share_y: bool) -> tuple[Figure, list[Axes]]:
    figure = Figure(figsize=(10, height), dpi=100, layout="constrained")
    all_axes = list(figure.subplots(1, panels, sharey=share_y, squeeze=False)[0])
    for axes in all_axes:
        axes.spines[["top", "right"]].set_visible(False)
    return figure, all_axes


def is_speed(panel: Panel) -> bool:
    return panel[-1].endswith("/s")


def panel_value(results: Results, panel: Panel, scheme: str, base: str) -> float | None:
    """A speed is a multiple of the base's in the same round."""
    _, scenario, case, name = panel
    values = (
        results.ratios(scenario, case, scheme, base, name)
        if is_speed(panel)
        else results.figures(scenario, case, scheme).get(name)
    )
    return statistics.median(values) if values else None


def bar_chart(results: Results, schemes: tuple[str, ...], panels: list[Panel]) -> Figure | None:
    def ran(panel: Panel, scheme: str) -> bool:
        return bool(results.figures(panel[1], panel[2], scheme))

    panels = [panel for panel in panels if any(ran(panel, scheme) for scheme in schemes)]
    # A scheme that has run in only some of the panels would leave gaps.
    shown = [s for s in schemes if s != "limit" and all(ran(panel, s) for panel in panels)]
    if not panels or not shown:
        return None
    base = BASELINE if BASELINE in shown else shown[0]
    figure, all_axes = new_figure(len(panels), 1.2 + 0.27 * len(shown), share_y=True)
    for axes, panel in zip(all_axes, panels, strict=True):
        values = [panel_value(results, panel, scheme, base) or 0 for scheme in shown]
        colours = [COLOURS.get(scheme, OTHERS) for scheme in shown]
        bars = axes.barh([LABELS.get(scheme, scheme) for scheme in shown], values, color=colours)
        labels = [f"{v:.0f}" if v >= 100 else f"{v:.1f}" for v in values]
        axes.bar_label(bars, labels, padding=2, bbox={"color": "white", "pad": 0})
        if is_speed(panel) and (limit := panel_value(results, panel, "limit", base)):
            axes.axvline(limit, color="black", linestyle=":", linewidth=1)
        axes.set_title(panel[0], fontsize=10)
        axes.margins(x=0.22)
    all_axes[0].invert_yaxis()
    if is_speed(panels[0]):
        caption = f"Times as fast as {LABELS.get(base, base)}."
        if any(ran(panel, "limit") for panel in panels):
            caption += " The dotted line is the limit: a generator that does nothing."
        figure.supxlabel(caption, fontsize=10)
    return figure


def headline_chart(results: Results) -> Figure | None:
    if not all(cost.values(results, TABLES[0]) for row in HEADLINE for cost in row):
        return None
    figure = Figure(figsize=(10, 4), dpi=100, layout="constrained")
    grid = figure.subplots(2, len(HEADLINE[0]), sharey="row", height_ratios=[3, 4])
    colours = dict(zip(comparison.TITLES, HEADLINE_COLOURS, strict=True))
    for costs, row in zip(HEADLINE, grid, strict=True):
        columns = [c for c in colours if any(cost.values(results, c) for cost in costs)]
        for cost, axes in zip(costs, row, strict=True):
            # Where no spelling is better, the usual one stands for both.
            usual = cost.median(results, TABLES[0]) or 0
            values = [cost.median(results, column) or usual for column in columns]
            bars = axes.barh(
                [comparison.TITLES[column] for column in columns],
                values,
                color=[colours[column] for column in columns],
            )
            axes.bar_label(
                bars, [f"{v:.0f}" if v >= 10 else f"{v:#.2g}" for v in values], padding=2
            )
            axes.set_title(f"{cost.title}\n{cost.unit}", fontsize=10)
            axes.set_xticks([])
            axes.spines[["top", "right", "bottom"]].set_visible(False)
            axes.margins(x=0.25)
        row[0].invert_yaxis()
    figure.supxlabel(
        "Shorter is better, and each panel has its own scale."
        " WAL and size are with one row in each transaction.",
        fontsize=10,
    )
    return figure


def growth_chart(results: Results) -> Figure | None:
    measured = {scheme: results.figures("growth", "ten steps", scheme) for scheme in USUAL}
    measured = {scheme: figures for scheme, figures in measured.items() if figures}
    if not measured:
        return None
    figure, all_axes = new_figure(len(GROWTH_PANELS), 3.4, share_y=False)
    for axes, (title, name, unit) in zip(all_axes, GROWTH_PANELS, strict=True):
        for scheme, figures in measured.items():
            values = [
                value[0] / unit for key, value in figures.items() if key.startswith(f"{name} @")
            ]
            step = figures["million rows reached"][0] / len(values)
            label = LABELS.get(scheme, scheme) + (", cut short" if len(values) < STEPS else "")
            # The ordered keys' lines coincide, so ours is wide and the others are dashed.
            line, width = ("-", 4) if scheme == "ulid" else (".--", 1.5)
            axes.plot(
                [step * (n + 1) for n in range(len(values))],
                values,
                line,
                label=label,
                color=COLOURS[scheme],
                linewidth=width,
            )
        axes.set_title(title, fontsize=10)
        axes.set_xlabel("million rows in the table")
        axes.set_ylim(bottom=-0.03 * axes.get_ylim()[1])  # so that a line at 0 shows
    all_axes[-1].legend(frameon=False, loc="center right", fontsize=8)
    return figure


def draw_charts(results: Results, directory: Path) -> None:
    charts = {name: bar_chart(results, *chart) for name, chart in BAR_CHARTS.items()}
    charts["headline"] = headline_chart(results)
    charts["growth"] = growth_chart(results)
    for name, figure in charts.items():
        if figure:
            figure.savefig(directory / f"{name}.png")
