"""Checks the META.json of an unpacked archive against the PGXN Meta Spec, version 1.0.0."""

import json
import re
from pathlib import Path

REQUIRED = {"abstract", "license", "maintainer", "meta-spec", "name", "provides", "version"}
OPTIONAL = {
    "description",
    "generated_by",
    "no_index",
    "prereqs",
    "release_status",
    "resources",
    "tags",
}

meta = json.loads(Path("META.json").read_text())
assert REQUIRED <= set(meta) <= REQUIRED | OPTIONAL, set(meta)
assert meta["meta-spec"]["version"] == "1.0.0"
assert re.fullmatch(r"\d+\.\d+\.\d+", meta["version"]), meta["version"]

assert set(meta["provides"]) == {path.stem for path in Path().glob("*.control")}
for name, extension in meta["provides"].items():
    assert extension["version"] == meta["version"]
    assert Path(extension["docfile"]).is_file() and Path(extension["file"]).is_file()
    control = re.search(r"default_version = '(.*)'", Path(f"{name}.control").read_text())
    assert control and meta["version"] in (control[1], f"{control[1]}.0")
