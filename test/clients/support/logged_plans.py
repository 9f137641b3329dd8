"""auto_explain's part of a server's log."""

import json
import re


def scans(plan):
    yield from [plan] if "Relation Name" in plan and plan["Node Type"] != "ModifyTable" else []
    for part in plan.get("Plans", []):
        yield from scans(part)


def queries_and_scans(log):
    for entry in re.findall(r"plan:\n((?:\t.*\n)+)", log):
        logged = json.loads(entry)
        yield logged["Query Text"], list(scans(logged["Plan"]))
