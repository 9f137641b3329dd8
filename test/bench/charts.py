"""A run's results as PNG charts."""

from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from results import Results
from scenarios.inserts import GROWTH_STEPS
from schemes import SCHEMES, USUAL

COLOURS = {
    "ulid": "#0b5cad",
    "uuidv7": "#56b4e9",
    "core-v4": "#d55e00",
    "core-v7": "#e69f00",
    "identity": "#009e73",
}
LABELS = {"core-v4": "gen_random_uuid()", "core-v7": "core uuidv7()", "identity": "bigint identity"}
OTHERS = "#a6a6a6"
ALL = [scheme.name for scheme in SCHEMES]

# A panel is a title, a scenario, a case, a figure, and what the figure is divided by.
Panel = tuple[str, str, str, str, float]
GENERATE: Panel = ("Generate\nmillion ids/s", "generate", "1 client", "ids/s", 1e6)
BULK: Panel = ("Bulk insert\nthousand rows/s", "bulk", "one statement", "rows/s", 1e3)
BATCH: Panel = (
    "100 rows, 8 clients\nthousand rows/s",
    "batch",
    "100 rows, 8 clients",
    "rows/s",
    1e3,
)
SINGLE: Panel = ("1 row, 8 clients\nthousand rows/s", "insert", "1 row, 8 clients", "rows/s", 1e3)

BAR_CHARTS: dict[str, tuple[list[str], list[Panel]]] = {
    "headline": (USUAL, [GENERATE, BULK, BATCH, SINGLE]),
    "speed": (ALL, [GENERATE, BULK, BATCH, SINGLE]),
    "index-size": (
        ALL,
        [
            ("After a bulk insert\nindex MB", "bulk", "one statement", "index MB", 1),
            ("Key (tenant, id)\nindex MB", "tenants", "key (tenant, id)", "index MB", 1),
            ("95% deleted\nindex MB", "churn", "95% deleted", "index MB", 1),
            ("Busiest of 16 ranges\n% of writes", "hot-spots", "id", "% to the busiest", 1),
        ],
    ),
}

GROWTH_PANELS = [
    ("thousand rows/s", "rows/s", 1e3),
    ("WAL MB in the step", "WAL MB", 1),
    ("thousand blocks read in the step", "blocks read", 1e3),
]


def new_figure(panels: int, height: float, share_y: bool) -> tuple[Figure, list[Axes]]:
    figure = Figure(figsize=(10, height), dpi=100, layout="constrained")
    all_axes = list(figure.subplots(1, panels, sharey=share_y, squeeze=False)[0])
    for axes in all_axes:
        axes.spines[["top", "right"]].set_visible(False)
    return figure, all_axes


def bar_chart(results: Results, schemes: list[str], panels: list[Panel]) -> Figure | None:
    columns = {
        title: {
            scheme: value / unit
            for scheme in schemes
            if (value := results.median(scenario, case, scheme, name)) is not None
        }
        for title, scenario, case, name, unit in panels
    }
    columns = {title: values for title, values in columns.items() if values}
    shown = [scheme for scheme in schemes if any(scheme in values for values in columns.values())]
    if not shown:
        return None
    figure, all_axes = new_figure(len(columns), 1.1 + 0.27 * len(shown), share_y=True)
    for axes, (title, values) in zip(all_axes, columns.items(), strict=True):
        bars = axes.barh(
            [shown.index(scheme) for scheme in values],
            list(values.values()),
            color=[COLOURS.get(scheme, OTHERS) for scheme in values],
        )
        axes.bar_label(
            bars, [f"{v:.0f}" if v >= 100 else f"{v:.1f}" for v in values.values()], padding=2
        )
        axes.set_title(title, fontsize=10)
        axes.margins(x=0.22)
    all_axes[0].set_yticks(range(len(shown)), [LABELS.get(name, name) for name in shown])
    all_axes[0].invert_yaxis()
    return figure


def growth_chart(results: Results) -> Figure | None:
    steps = range(1, GROWTH_STEPS + 1)
    measured = {scheme: results.figures("growth", "ten steps", scheme) for scheme in USUAL}
    measured = {scheme: figures for scheme, figures in measured.items() if figures}
    if not measured:
        return None
    size = int(results.about["run"]["size"])
    figure, all_axes = new_figure(len(GROWTH_PANELS), 3.4, share_y=False)
    for axes, (title, name, unit) in zip(all_axes, GROWTH_PANELS, strict=True):
        for scheme, figures in measured.items():
            values = [figures[f"{name} @ {step}"][0] / unit for step in steps]
            rows = [step * size / 1e6 for step in steps]
            axes.plot(
                rows, values, marker=".", label=LABELS.get(scheme, scheme), color=COLOURS[scheme]
            )
        axes.set_title(title, fontsize=10)
        axes.set_xlabel("million rows in the table")
        axes.set_ylim(bottom=0)
    all_axes[-1].legend(frameon=False)
    return figure


def draw_charts(results: Results, directory: Path) -> None:
    charts = {name: bar_chart(results, *chart) for name, chart in BAR_CHARTS.items()}
    charts["growth"] = growth_chart(results)
    for name, figure in charts.items():
        if figure:
            figure.savefig(directory / f"{name}.png")
