"""What is shown of the three whole tables."""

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


OF_LOADS = [
    ("", "µs a row", "µs a row"),
    ("CPU, ", "µs a row", "CPU µs a row"),
    ("WAL, ", "bytes a row", "WAL bytes a row"),
    ("size, ", "bytes a row", "bytes a row"),
    ("buffers, ", "a row", "buffers a row"),
]
COSTS = [
    *(Cost(title + load, unit, load, figure) for title, unit, figure in OF_LOADS for load in LOADS),
    *(Cost(name, "CPU ms", "queries", name) for name in QUESTIONS),
]
