"""Compares kinds of primary key. With make: make bench ARGS='--size 100000'."""

import argparse
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

import scenarios
from database import HERE, BenchError
from report import report
from results import Results
from schemes import SCHEMES, TABLES, USUAL
from study import Plan, run_study, server_kind

WITH_SERVER = HERE.parent.parent / "scripts" / "with-server"

# A tenth of the grown table's smallest index, a bigint's, takes 22 bytes a row.
GROWTH_BUFFER_BYTES_PER_ROW = 16


def names_among(allowed: list[str]) -> Callable[[str], list[str]]:
    def parse(text: str) -> list[str]:
        names = allowed if text == "all" else text.split(",")
        if unknown := [name for name in names if name not in allowed]:
            raise argparse.ArgumentTypeError(
                f"{unknown[0]} is not one of: all, {', '.join(allowed)}"
            )
        return names

    return parse


def at_least(least: int) -> Callable[[str], int]:
    def integer(text: str) -> int:
        if int(text) < least:
            raise argparse.ArgumentTypeError(f"must be at least {least}")
        return int(text)

    return integer


def parse_arguments() -> argparse.Namespace:
    schemes = [scheme.name for scheme in SCHEMES]
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add(
        "--schemes", type=names_among(schemes), default=USUAL + TABLES, help=f"all, or of {schemes}"
    )
    add(
        "--scenarios",
        type=names_among(scenarios.NAMES),
        default="all",
        help=f"of {scenarios.NAMES}",
    )
    add("--size", type=at_least(1000), default=1_000_000, help="rows in the usual table")
    add("--rounds", type=at_least(1), default=5, help="of a headline; others get 1 or 2")
    add("--seconds", type=at_least(0), default=5, help="the least length of a headline's trial")
    add("--growth", type=at_least(1), default=10, help="the grown table, as a multiple of the size")
    add("--dsn", help="a server of your own, as a superuser (default: a throwaway one)")
    add("--output", type=Path, default=Path("build/bench"), help="for the CSV, tables and charts")
    add("--resume", action="store_true", help="keep the trials that the CSV already has")
    add("--report", choices=["full", "tables", "none"], default="full", help="full adds charts")
    return parser.parse_args()


def run_on_throwaway_servers(arguments: argparse.Namespace) -> None:
    """Runs this program again beside each kind of server."""
    tenth = arguments.size * arguments.growth // 10
    few = max(tenth * GROWTH_BUFFER_BYTES_PER_ROW // 1024, 1024)
    servers: dict[str, list[str]] = {
        # Room for the usual schemes' tables at once, and for their WAL without a checkpoint.
        "server for turns": ["shared_buffers=1GB", "max_wal_size=10GB", "checkpoint_timeout=1h"],
        "server": ["shared_buffers=128MB", "max_locks_per_transaction=256"],
        "server with the defaults": [],
        "server for growth": [f"shared_buffers={few}kB"],
    }
    for kind, settings in servers.items():
        names = {case.scenario for case in scenarios.CASES if server_kind(case) == kind}
        names &= set(arguments.scenarios)
        if not names:
            continue
        server = [str(WITH_SERVER), *(word for setting in settings for word in ("-c", setting))]
        again = [sys.executable, str(HERE / "bench.py"), *sys.argv[1:], "--dsn=", "--resume"]
        overrides = ["--report=none", f"--scenarios={','.join(names)}"]
        with subprocess.Popen([*server, *again, *overrides]) as child:
            try:
                child.wait()
            finally:
                child.wait()  # after Ctrl-C, until it has stopped its server
        if child.returncode != 0:
            raise BenchError("the run did not finish; --resume continues it")


def main() -> None:
    arguments = parse_arguments()
    csv_path = arguments.output / "results.csv"
    arguments.output.mkdir(parents=True, exist_ok=True)
    if not arguments.resume:
        csv_path.unlink(missing_ok=True)

    if arguments.dsn is None:
        run_on_throwaway_servers(arguments)
    else:
        cases = [case for case in scenarios.CASES if case.scenario in arguments.scenarios]
        schemes = [scheme for scheme in SCHEMES if scheme.name in arguments.schemes]
        plan = Plan(arguments.size, arguments.rounds, arguments.seconds, arguments.growth)
        run_study(arguments.dsn, cases, schemes, plan, Results(csv_path))

    if arguments.report == "none":
        return
    results = Results(csv_path)
    tables = report(results)
    (arguments.output / "report.md").write_text(tables)
    print(f"\n{tables}")
    if arguments.report == "full":
        from charts import draw_charts  # matplotlib is needed only here

        draw_charts(results, arguments.output)
        print(f"The CSV, the tables and the charts are in {arguments.output}")


if __name__ == "__main__":
    try:
        main()
    except BenchError as error:
        sys.exit(f"bench: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
