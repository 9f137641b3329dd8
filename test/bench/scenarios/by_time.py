"""Queries by time: through the key, and on a table with an indexed created_at."""

import json
import statistics
from functools import partial

from orders import END, LAYOUTS, Layout, create_orders
from trial import Case, Figures, Trial


def window(days_ago: float, length: str, column: str = "created_at") -> str:
    start = f"{END} - interval '{days_ago} days'"
    return f"{column} >= {start} AND {column} < {start} + interval '{length}'"


def lines_of(length: str) -> str:
    return f"SELECT sum(amount) FROM orders JOIN lines ON order_id = id WHERE {window(100, length)}"


# What an ordinary index serves too. "timed" leaves out rows of version 4, where there are any.
QUERIES = {
    "an hour": f"SELECT sum(total) FROM orders WHERE {window(100, '1 hour')}",
    "a day": f"SELECT sum(total) FROM orders WHERE {window(100, '1 day')}",
    "a month's count": f"SELECT count(*) FROM orders WHERE {window(100, '30 days')}",
    "15 minutes, joined": "SELECT count(name) FROM orders JOIN customers ON customers.id = customer"
    f" WHERE created_at >= {END} - interval '15 minutes'",
    "two windows, joined": "SELECT count(*) FROM orders a JOIN orders b USING (customer)"
    f" WHERE {window(9, '12 hours', 'a.created_at')} AND {window(2, '12 hours', 'b.created_at')}",
    "latest 20": "SELECT * FROM orders WHERE {timed} ORDER BY created_at DESC LIMIT 20",
    "latest 20 of a tenant": "SELECT * FROM orders WHERE tenant = 7 AND {timed}"
    " ORDER BY created_at DESC LIMIT 20",
    "a page before a time": f"SELECT * FROM orders WHERE created_at < {END} - interval '50 days'"
    " ORDER BY created_at DESC, id DESC LIMIT 20",
    "min and max": "SELECT min(created_at), max(created_at) FROM orders",
    "hourly sums of a day": "SELECT date_trunc('hour', created_at), sum(total) FROM orders"
    f" WHERE {window(100, '1 day')} GROUP BY 1",
    "hourly counts of a day": "SELECT date_trunc('hour', created_at), count(*) FROM orders"
    f" WHERE {window(100, '1 day')} GROUP BY 1",
    "hourly sums by a join": "SELECT hour, sum(total) FROM generate_series"
    f"({END} - interval '1 day', {END}, '1 hour') AS hour LEFT JOIN orders"
    " ON created_at >= hour AND created_at < hour + interval '1 hour' GROUP BY 1",
    "a window frame": "SELECT max(sum) FROM (SELECT sum(total) OVER (ORDER BY created_at RANGE '1"
    " hour' PRECEDING)"
    f" FROM orders WHERE {window(100, '1 day')}) AS frames",
    "a page by cursor": "SELECT * FROM orders WHERE (created_at, id) < ({time}, {id})"
    " ORDER BY created_at DESC, id DESC LIMIT 20",
    # What it does not serve, or not as well.
    "the cursor with OR": "SELECT * FROM orders"
    " WHERE created_at < {time} OR created_at = {time} AND id < {id}"
    " ORDER BY created_at DESC, id DESC LIMIT 20",
    "a day by ::date": "SELECT sum(total) FROM orders WHERE created_at::date = {time}::date",
    "a day by date_trunc": "SELECT sum(total) FROM orders"
    " WHERE date_trunc('day', created_at) = date_trunc('day', {time})",
    "the lines of a day": lines_of("1 day"),
    "the lines of a month": lines_of("30 days"),
}

# Their row estimates are compared with the true counts.
ESTIMATED = [
    *(
        f"orders WHERE {window(days_ago, length)}"
        for days_ago in (300, 100, 31, 0.5)
        for length in ("1 hour", "1 day", "30 days")
    ),
    *(f"orders WHERE created_at >= {END} - interval '{length}'" for length in ("1 hour", "1 day")),
    "orders WHERE (created_at, id) < ({time}, {id})",
    "orders WHERE created_at < {time} OR created_at = {time} AND id < {id}",
    "orders WHERE created_at::date = {time}::date",
    "orders WHERE date_trunc('day', created_at) = date_trunc('day', {time})",
    *(lines_of(length).partition(" FROM ")[2] for length in ("1 day", "30 days")),
]


def placeholders(trial: Trial, layout: Layout) -> dict[str, str]:
    """The cursor is in the middle of the table."""
    time, key = trial.db.run(
        f"SELECT created_at, id FROM by_column WHERE created_at >= {END} - interval '180 days'"
        " ORDER BY created_at LIMIT 1"
    ).split("|")
    timed = "created_at IS NOT NULL" if layout.may_lack_time else "true"
    return {"time": f"timestamptz '{time}'", "id": f"'{key}'", "timed": timed}


def estimate_factor(trial: Trial, rows: str, layout: Layout) -> float:
    """Against the true count. No histogram shows bursts, so there it is against the column's."""

    def plan(table: str) -> dict[str, float]:
        query = f"EXPLAIN (ANALYZE, FORMAT JSON) SELECT * FROM {rows.replace('orders', table)}"
        return dict(json.loads(trial.db.run(query))[0]["Plan"])

    ours = plan("by_key")
    if layout.partitioned and "'1 hour'" in rows:
        return ours["Plan Rows"] / plan("by_column")["Plan Rows"]
    return ours["Plan Rows"] / max(ours["Actual Rows"], 1)


def by_time(layout: Layout, trial: Trial) -> Figures:
    """The server's CPU time, planning included, as a multiple of the indexed table's."""
    db = trial.db
    if db.run(f"SELECT {layout.needs}") != "t":
        return {}
    create_orders(trial, layout)
    values = placeholders(trial, layout)
    figures: Figures = {}
    for name, query in QUERIES.items():
        text = query.format(**values)
        ours, theirs = trial.cpu_in_turns(
            *(text.replace("orders", table) for table in ("by_key", "by_column"))
        )
        figures[name] = statistics.median(a / b for a, b in zip(ours, theirs, strict=True))
    factors = [estimate_factor(trial, rows.format(**values), layout) for rows in ESTIMATED]
    db.run("DROP VIEW by_key, by_column")
    return {**figures, "lowest estimate": min(factors), "highest estimate": max(factors)}


CASES = [
    Case("time", name, partial(by_time, layout), ("ulid",), once=True)
    for name, layout in LAYOUTS.items()
]
