"""What the project aims for, at the usual size on PostgreSQL 18."""

from dataclasses import dataclass

from results import Results


@dataclass(frozen=True)
class Target:
    scenario: str
    case: str
    figure: str
    least: float
    against: str = ""  # the figure is divided by this scheme's

    def reached(self, results: Results, scheme: str) -> float | None:
        ours = results.median(self.scenario, self.case, scheme, self.figure)
        if ours is None or not self.against:
            return ours
        theirs = results.median(self.scenario, self.case, self.against, self.figure)
        return ours / theirs if theirs else None


TARGETS = [
    Target("generate", "1 client", "ids/s", 13, "core-v4"),
    Target("generate", "1 client", "ids/s", 10, "core-v7"),
    Target("bulk", "one statement", "rows/s", 3, "core-v4"),
    Target("bulk", "one statement", "rows/s", 1.7, "core-v7"),
    Target("bulk", "one statement", "rows/s", 1.1, "identity"),
    Target("batch", "100 rows, 8 clients", "rows/s", 1.7, "core-v4"),
    Target("batch", "100 rows, 8 clients", "rows/s", 1, "identity"),
    Target("batch", "100 rows, 1 client", "leaves % full", 89),
    Target("batch", "100 rows, 8 clients", "leaves % full", 89),
    Target("growth", "ten steps", "end / start", 0.9),
    Target("versus-uuid", "text", "COPY FROM", 2.5),
    Target("versus-uuid", "text", "COPY TO", 1.2),
    Target("versus-uuid", "generated ids", "sort", 1.2),
    Target("versus-uuid", "generated ids", "index build", 1.2),
    Target("versus-uuid", "one millisecond", "sort", 1),
    Target("versus-uuid", "one millisecond", "index build", 1),
]
