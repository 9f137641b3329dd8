"""Reads auto_explain's log, and fails unless four queries have read the table, all by its key."""

import json
import re
import sys


def scans(plan):
    yield from [plan] if plan.get("Relation Name") == sys.argv[1] else []
    for part in plan.get("Plans", []):
        yield from scans(part)


queries = 0
for entry in re.findall(r"plan:\n((?:\t.*\n)+)", sys.stdin.read()):
    logged = json.loads(entry)
    found = list(scans(logged["Plan"]))
    if not found or not re.search(
        r"(WHERE|ORDER BY).*created_?at", logged["Query Text"], re.I | re.S
    ):
        continue
    queries += 1
    read = sum(s["Actual Rows"] + s.get("Rows Removed by Filter", 0) for s in found)
    assert read <= 1500, f"{read} rows were read for: {logged['Query Text']}"
assert queries >= 4, f"only {queries} queries by time were found"
