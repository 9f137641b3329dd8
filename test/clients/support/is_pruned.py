"""Reads auto_explain's log, and fails unless so many queries have each read one partition."""

import re
import sys

from logged_plans import queries_and_scans

queries = 0
for query, scans in queries_and_scans(sys.stdin.read()):
    read = {s["Relation Name"] for s in scans if s["Actual Loops"] > 0}
    partitions = [name for name in read if re.search(r"_(first|p\d+)$", name)]
    queries += bool(partitions)
    assert len(partitions) <= 1, f"{partitions} were read for: {query}"
assert queries >= int(sys.argv[1]), f"only {queries} queries were found"
