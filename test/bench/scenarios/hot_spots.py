"""Where new keys land in a store that has split the old ones into 16 equal ranges."""

from functools import partial

from trial import Case, Figures, Trial

RANGES = 16

# The first of 1,000 tenants writes half of the rows.
TENANT = "floor(1000 * random() ^ 10)::int"
USER = "floor(100000 * random())::int"


def busiest_range(key: str, trial: Trial) -> Figures:
    key = key.format(id=trial.scheme.generator)
    count = max(trial.size // 10, 100)
    trial.db.run("SELECT setseed(0.5)")
    trial.create("old", f"AS SELECT {key} AS key FROM generate_series(1, {count})")
    cuts = ", ".join(str(n / RANGES) for n in range(1, RANGES))
    [busiest] = trial.db.numbers(
        f"WITH cuts AS MATERIALIZED (SELECT percentile_disc(ARRAY[{cuts}])"
        " WITHIN GROUP (ORDER BY key) AS at FROM old)"
        f" SELECT count(*) FROM cuts, generate_series(1, {count})"
        f" GROUP BY width_bucket({key}, at) ORDER BY 1 DESC LIMIT 1"
    )
    return {"% to the busiest": 100 * busiest / count}


def composite(name: str, key: str) -> Case:
    return Case("hot-spots", name, partial(busiest_range, key), ("ulid",), once=True)


CASES = [
    Case("hot-spots", "id", partial(busiest_range, "{id}"), once=True),
    composite("tenant, id", f"ROW({TENANT}, {{id}})::tenant_key"),
    composite("user, tenant, id", f"ROW({USER}, {TENANT}, {{id}})::user_key"),
]
