"""Every case, in the order of the report."""

from scenarios import generation, hot_spots, inserts, reads, versus_uuid, weak_points

CASES = [
    *generation.CASES,
    *inserts.CASES,
    *reads.CASES,
    *versus_uuid.CASES,
    *hot_spots.CASES,
    *weak_points.CASES,
]

NAMES = list(dict.fromkeys(case.scenario for case in CASES))
