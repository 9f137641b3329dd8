"""Every case, in the order of the report."""

from scenarios import (
    by_time,
    generation,
    growth,
    hot_spots,
    inserts,
    live_tables,
    no_worse,
    reads,
    stalls,
    tables,
    ties,
    traffic,
    versus_uuid,
    weak_points,
)

CASES = [
    *tables.CASES,
    *generation.CASES,
    *inserts.CASES,
    *by_time.CASES,
    *no_worse.CASES,
    *ties.CASES,
    *traffic.CASES,
    *stalls.CASES,
    *live_tables.CASES,
    *reads.CASES,
    *versus_uuid.CASES,
    *hot_spots.CASES,
    *weak_points.CASES,
    *growth.CASES,
]

NAMES = list(dict.fromkeys(case.scenario for case in CASES))
