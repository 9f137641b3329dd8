"""Queries by time where some keys have no time, against a table with an indexed created_at."""

import statistics
from functools import partial

from orders import END, create_orders
from trial import Case, Figures, Trial


def window(days_ago: float, length: str, column: str = "created_at") -> str:
    start = f"{END} - interval '{days_ago} days'"
    return f"{column} >= {start} AND {column} < {start} + interval '{length}'"


def lines_of(length: str) -> str:
    return f"SELECT sum(amount) FROM orders JOIN lines ON order_id = id WHERE {window(100, length)}"


# What an ordinary index serves too. "timed" leaves out the rows of version 4, if there are any.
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


def placeholders(trial: Trial) -> dict[str, str]:
    """The cursor is in the middle of the table."""
    time, key = trial.db.run(
        f"SELECT created_at, id FROM by_column WHERE created_at >= {END} - interval '180 days'"
        " ORDER BY created_at LIMIT 1"
    ).split("|")
    return {"time": f"timestamptz '{time}'", "id": f"'{key}'", "timed": "created_at IS NOT NULL"}


def by_time(has_partial_index: bool, trial: Trial) -> Figures:
    """The server's CPU time, planning included, as a multiple of the indexed table's."""
    create_orders(trial)
    for key in ("id", "tenant, id") if has_partial_index else ():
        trial.db.run(f"CREATE INDEX ON keyed ({key}) WHERE uuidv7_time(id) IS NOT NULL")
    values = placeholders(trial)
    figures: Figures = {}
    for name, query in QUERIES.items():
        text = query.format(**values)
        ours, theirs = trial.cpu_in_turns(
            *(text.replace("orders", table) for table in ("by_key", "by_column"))
        )
        figures[name] = statistics.median(a / b for a, b in zip(ours, theirs, strict=True))
    trial.db.run("DROP VIEW by_key, by_column")
    return figures


CASES = [
    Case("time", name, partial(by_time, has_index), ("ulid",), once=True)
    for name, has_index in {"a tenth in version 4": False, "with a partial index": True}.items()
]
