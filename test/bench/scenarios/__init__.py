"""Every case, in the order of the report."""

from scenarios import (
    by_time,
    expiry,
    generation,
    growth,
    hot_spots,
    inserts,
    live_tables,
    planning,
    polling,
    stalls,
    tables,
    ties,
    weak_points,
)

CASES = [
    *tables.CASES,
    *generation.CASES,
    *inserts.CASES,
    *by_time.CASES,
    *planning.CASES,
    *ties.CASES,
    *polling.CASES,
    *stalls.CASES,
    *live_tables.CASES,
    *expiry.CASES,
    *hot_spots.CASES,
    *weak_points.CASES,
    *growth.CASES,
]

NAMES = list(dict.fromkeys(case.scenario for case in CASES))
