"""A run's results as PNG charts."""

import statistics
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from results import Results
from scenarios.expiry import WAYS
from scenarios.growth import STEPS
from scenarios.ties import PARTITION_COUNTS
from schemes import BASELINE, SCHEMES, USUAL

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

PARTITION_KEYS = {"by_id": ("by the id", "ulid"), "by_time": ("by created_at", "core-v7")}
EXPIRY_PANELS = ["CPU s", "WAL MB", "longest write, ms"]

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


def short(value: float) -> str:
    return f"{value:,.0f}" if value >= 10 else f"{value:#.2g}"


def partitions_chart(results: Results) -> Figure | None:
    measured = {n: results.figures("ties", f"{n} partitions", "ulid") for n in PARTITION_COUNTS}
    if not all(measured.values()):
        return None
    figure, all_axes = new_figure(len(measured), 5, share_y=True)
    for axes, (count, figures) in zip(all_axes, measured.items(), strict=True):
        names = [name.removeprefix("by_id: ") for name in figures if name.startswith("by_id")]
        for side, (table, (label, colour)) in enumerate(PARTITION_KEYS.items()):
            costs = [figures[f"{table}: {name}"][0] for name in names]
            places = [place + 0.4 * side - 0.2 for place in range(len(names))]
            widths = [cost - 1 for cost in costs]
            bars = axes.barh(places, widths, 0.4, left=1, color=COLOURS[colour], label=label)
            axes.bar_label(bars, list(map(short, costs)), padding=3, fontsize=8)
        axes.set(xscale="log", xlim=(0.3, 1000), yticks=range(len(names)), yticklabels=names)
        axes.set_xticks([1, 10, 100], ["1", "10", "100"])
        axes.minorticks_off()
        axes.set_title(f"{count} partitions", fontsize=10)
    all_axes[0].invert_yaxis()
    all_axes[0].legend(frameon=False, loc="center right")
    figure.supxlabel(
        "The server's instructions or buffers, as a multiple of the plain table's. Less is better.",
        fontsize=10,
    )
    return figure


def expiry_chart(results: Results) -> Figure | None:
    measured = [results.figures("expiry", way, "ulid") for way in WAYS]
    if not all(measured):
        return None
    figure, all_axes = new_figure(len(EXPIRY_PANELS), 2.2, share_y=True)
    colours = [COLOURS["ulid"] if way == "id_expire" else OTHERS for way in WAYS]
    for axes, name in zip(all_axes, EXPIRY_PANELS, strict=True):
        values = [figures[name][0] for figures in measured]
        bars = axes.barh(list(WAYS), values, color=colours)
        axes.bar_label(bars, list(map(short, values)), padding=3)
        axes.set_title(name, fontsize=10)
        axes.margins(x=0.22)
    all_axes[0].invert_yaxis()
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
    charts["partitions"] = partitions_chart(results)
    charts["expiry"] = expiry_chart(results)
    charts["growth"] = growth_chart(results)
    for name, figure in charts.items():
        if figure:
            figure.savefig(directory / f"{name}.png")
