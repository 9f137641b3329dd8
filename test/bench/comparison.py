"""What is shown of the three whole tables, in the report and in the chart alike."""

import statistics
from dataclasses import dataclass

from results import Results
from scenarios.tables import BY_HAND, LOADS, QUESTIONS
from schemes import TABLES

TITLES = {
    TABLES[0]: "uuidv7() and an index",
    TABLES[0] + BY_HAND: "the same, by hand",
    TABLES[1]: "uuid, gen_uuidv7()",
    TABLES[2]: "ulid, gen_ulid()",
}


@dataclass(frozen=True)
class Cost:
    """Something of which less is better."""

    title: str
    unit: str
    case: str
    figure: str

    def values(self, results: Results, column: str) -> list[float]:
        """One for each round. A column is a key of TITLES."""
        table = column.removesuffix(BY_HAND)
        figure = self.figure + column.removeprefix(table)
        return results.figures("tables", self.case, table).get(figure, [])

    def median(self, results: Results, column: str) -> float | None:
        values = self.values(results, column)
        return statistics.median(values) if values else None


def costs_of_loads(title: str, unit: str, figure: str) -> dict[str, Cost]:
    return {load: Cost(f"{title}{load}", unit, load, figure) for load in LOADS}


TIME = costs_of_loads("", "µs a row", "µs a row")
CPU = costs_of_loads("CPU, ", "µs a row", "CPU µs a row")
WAL = costs_of_loads("WAL, ", "bytes a row", "WAL bytes a row")
SIZE = costs_of_loads("size, ", "bytes a row", "bytes a row")
QUERIES = {name: Cost(name, "CPU ms", "queries", name) for name in QUESTIONS}
COSTS = [cost for group in (TIME, CPU, WAL, SIZE, QUERIES) for cost in group.values()]
