"""Reads auto_explain's log, and fails unless four queries have read the table, all by its key."""

import re
import sys

from logged_plans import queries_and_scans

queries = 0
for query, scans in queries_and_scans(sys.stdin.read()):
    found = [scan for scan in scans if scan["Relation Name"] == sys.argv[1]]
    if not found or not re.search(r"(WHERE|ORDER BY).*created_?at", query, re.I | re.S):
        continue
    queries += 1
    read = sum(s["Actual Rows"] + s.get("Rows Removed by Filter", 0) for s in found)
    assert read <= 1500, f"{read} rows were read for: {query}"
assert queries >= 4, f"only {queries} queries by time were found"
