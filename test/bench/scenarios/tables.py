"""Three whole tables that serve the same application. The first has nothing of ours."""

import statistics
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from database import BenchError
from orders import END
from scenarios.by_time import QUERIES, lines_of
from scenarios.inserts import bulk, load, transactions
from scenarios.wide_table import load_wide
from schemes import TABLES
from trial import MEGABYTE, TURNS, Case, Figures, Trial, Turns

BY_HAND = ", by hand"


def fill(measure: Callable[[Trial], Turns], trial: Trial) -> Turns:
    figures = yield from measure(trial)
    rows, size = trial.db.numbers(
        f"SELECT count(*), pg_total_relation_size('{trial.table}') FROM {trial.table}"
    )
    return {
        "µs a row": 1e6 / figures["rows/s"],
        "CPU µs a row": 1e6 / figures["rows/CPU s"],
        "WAL bytes a row": figures["WAL MB"] * MEGABYTE / rows,
        "bytes a row": size / rows,
        **{name: value for name, value in figures.items() if name.endswith(" a row")},
    }


@dataclass(frozen=True)
class Question:
    usual: str
    by_hand: str = ""  # a spelling that is faster on the first table, if there is one


QUESTIONS = {
    "an hour": Question(QUERIES["an hour"]),
    "latest 20": Question(QUERIES["latest 20"]),
    "a page by cursor": Question(QUERIES["the cursor with OR"], QUERIES["a page by cursor"]),
    "one day": Question(
        QUERIES["a day by ::date"],
        "SELECT sum(total) FROM orders"
        " WHERE created_at >= {time}::date AND created_at < {time}::date + 1",
    ),
    # The application has worked out between which ids the month lies.
    "the lines of a month": Question(
        lines_of("30 days"), lines_of("30 days") + " AND order_id BETWEEN {first} AND {last}"
    ),
}


def create_year(trial: Trial) -> dict[str, str]:
    """A year of orders with three lines each. Returns what the queries' placeholders stand for."""
    orders, lines, size = trial.table, f"{trial.table}_lines", trial.size
    trial.create_keyed(kind="UNLOGGED")
    trial.create(
        lines,
        f"(order_id {trial.scheme.type}, n integer, amount integer, PRIMARY KEY (order_id, n))",
        "UNLOGGED",
    )
    time = ", at" if trial.scheme.index else ""
    trial.db.run(
        f"""ALTER TABLE {orders} RENAME payload TO total;
        INSERT INTO {orders} SELECT gen_uuidv7(at), n % 100 {time}
        FROM generate_series(1, {size}) AS n,
             date_trunc('milliseconds', {END} - interval '8760 hours' * (1 - n / {size}.0)) AS at;
        INSERT INTO {lines} SELECT id, unnest(ARRAY[1, 2, 3]), total FROM {orders};
        VACUUM ANALYZE {orders}, {lines}"""
    )
    at, key, first, last = trial.db.run(
        f"""SELECT created_at, id, uuidv7_floor({END} - interval '100 days'),
                   uuidv7_floor({END} - interval '70 days')
        FROM {orders} WHERE created_at >= {END} - interval '180 days' ORDER BY 1 LIMIT 1"""
    ).split("|")
    quoted = {"id": f"'{key}'", "first": f"'{first}'", "last": f"'{last}'"}
    return {**quoted, "time": f"timestamptz '{at}'", "timed": "true"}


def ask(trial: Trial) -> Turns:
    """The server's CPU time for each question, in milliseconds, with the planning."""
    db, is_first = trial.db, trial.scheme.name == TABLES[0]
    values = create_year(trial)
    use_rewrites = f"LOAD 'ulid'; SET ulid.enable_rewrites = {not is_first}"
    figures: Figures = {}
    for done, (name, question) in enumerate(QUESTIONS.items()):
        spellings = {name: question.usual}
        if is_first and question.by_hand:
            spellings[name + BY_HAND] = question.by_hand
        queries = [
            text.format(**values)
            .replace("orders", trial.table)
            .replace("JOIN lines", f"JOIN {trial.table}_lines")
            for text in spellings.values()
        ]
        db.run(use_rewrites)
        if len({db.run(query) for query in queries}) > 1:
            raise BenchError(f"the spellings of {name} give different rows")
        counts = [trial.runs_in_a_turn(trial.cpu_of(query, 1)) for query in queries]
        turns = []
        for turn in range(TURNS):
            db.run(use_rewrites)
            turns.append(list(map(trial.cpu_of, queries, counts)))
            db.run("RESET ulid.enable_rewrites")
            yield (done + (turn + 1) / TURNS) / len(QUESTIONS)
        for spelling, seconds in zip(spellings, zip(*turns, strict=True), strict=True):
            figures[spelling] = 1000 * statistics.median(seconds)
    return figures


LOADS: dict[str, Callable[[Trial], Turns]] = {
    "bulk INSERT": bulk,
    "COPY": load,
    "1 row, 8 clients": partial(transactions, 1, 0.2),
    "a wide table": load_wide,
}

CASES = [
    *(
        Case("tables", name, partial(fill, how), TABLES, headline=True)
        for name, how in LOADS.items()
    ),
    Case("tables", "queries", ask, TABLES, headline=True),
]
