"""Reads gcov's JSON, and lists the lines under a folder with a branch that was never taken."""

import json
import sys
from pathlib import Path


def main(folder: str) -> None:
    # A template or an inline function is compiled many times. A branch counts if any copy took it.
    taken: dict[tuple[str, int, int], bool] = {}
    for report in map(json.loads, sys.stdin):
        for source in report["files"]:
            for line in source["lines"] if folder in source["file"] else []:
                for number, branch in enumerate(line["branches"]):
                    place = (source["file"], line["line_number"], number)
                    taken[place] = taken.get(place, False) or branch["count"] > 0
    for file, row in sorted({place[:2] for place, is_taken in taken.items() if not is_taken}):
        text = Path(file).read_text().splitlines()[row - 1].strip()
        print(f"{file[file.index(folder) :]}:{row}: {text}")
    count = sum(taken.values())
    print(f"{count} of {len(taken)} branches were taken: {count / len(taken):.1%}")


if __name__ == "__main__":
    main(sys.argv[1])
