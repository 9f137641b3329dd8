"""Where new keys land in a store that has split the old ones into 16 equal ranges."""

from trial import Case, Figures, Trial

RANGES = 16


def busiest_range(trial: Trial) -> Figures:
    key = trial.scheme.generator
    count = max(trial.size // 10, 100)
    trial.create("old", f"AS SELECT {key} AS key FROM generate_series(1, {count})")
    cuts = ", ".join(str(n / RANGES) for n in range(1, RANGES))
    [busiest] = trial.db.numbers(
        f"WITH cuts AS MATERIALIZED (SELECT percentile_disc(ARRAY[{cuts}])"
        " WITHIN GROUP (ORDER BY key) AS at FROM old)"
        f" SELECT count(*) FROM cuts, generate_series(1, {count})"
        f" GROUP BY width_bucket({key}, at) ORDER BY 1 DESC LIMIT 1"
    )
    return {"% to the busiest": 100 * busiest / count}


CASES = [Case("hot-spots", "id", busiest_range, once=True)]
