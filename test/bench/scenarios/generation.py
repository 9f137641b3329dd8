"""Making ids, with no table."""

from trial import Case, Meter, Trial, Turns


def generate(trial: Trial) -> Turns:
    meter, count = Meter(trial.db), trial.size // 5
    query = f"SELECT count({trial.scheme.generator}) FROM (SELECT generate_series(1, {count})) AS s"

    def turn() -> int:
        trial.db.run(query)
        return count

    yield from trial.take_turns(meter, 1, lambda: None, turn)
    return meter.rates("ids")


CASES = [Case("generate", "1 client", generate, headline=True)]
