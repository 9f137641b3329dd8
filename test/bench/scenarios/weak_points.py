"""Where ordered keys leave an index emptier than random ones, and what helps."""

from functools import partial

from schemes import USUAL
from trial import Case, Figures, Trial, insert_rows

ROUNDS = 8


def before_and_after_reindex(trial: Trial) -> Figures:
    before = trial.index_figures()
    trial.db.run("REINDEX INDEX CONCURRENTLY keyed_pkey")
    return {**before, **trial.index_figures(", reindexed")}


def tenants(key: str, trial: Trial) -> Figures:
    """The payload is the tenant: 1,000 of them take turns."""
    trial.create_keyed(key, "UNLOGGED")
    trial.db.run(
        f"INSERT INTO keyed (payload) SELECT n % 1000 FROM generate_series(1, {trial.size}) AS n"
    )
    return before_and_after_reindex(trial)


def churn(trial: Trial) -> Figures:
    """Each round adds rows, deletes 95% of them and vacuums."""
    trial.create_keyed()
    wal = trial.start_wal_count()
    for _ in range(ROUNDS):
        trial.db.run(insert_rows(max(trial.size // 10, 20)))
        trial.db.run("DELETE FROM keyed WHERE payload % 20 <> 0; VACUUM keyed")
    written = wal()
    return {**before_and_after_reindex(trial), "WAL MB": written}


SIZED = (*USUAL, "typeid", "nanoid", "objectid", "snowflake", "scattered")

CASES = [
    Case("tenants", "key (tenant, id)", partial(tenants, "payload, id"), SIZED, once=True),
    Case("tenants", "key (id)", partial(tenants, "id"), SIZED, once=True),
    Case("churn", "95% deleted", churn, SIZED, once=True),
]
