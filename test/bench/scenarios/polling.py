"""What the horizon costs an application that is writing."""

import time
from concurrent.futures import ThreadPoolExecutor

from database import Database
from trial import Case, Figures, Meter, Trial, insert_rows

POLLS_PER_SECOND = 100


def polling(trial: Trial) -> Figures:
    """The writers' CPU time for a row. The reader's own is not in it."""
    db, polls = trial.db, 0
    quiet, polled = Meter(db), Meter(db)
    trial.create_keyed()
    with Database(db.dsn, db.search_path) as reader, ThreadPoolExecutor() as pool:
        while not polled.wall or polled.wall < trial.seconds:
            for meter in (quiet, polled, polled, quiet):  # a steady drift cancels out
                with meter.running():
                    writers = pool.submit(db.pgbench, insert_rows(1), 8, f"-t{trial.size // 250}")
                    due = time.monotonic()
                    while meter is polled and not writers.done():
                        reader.run(f"CALL id_horizon('keyed', {trial.scheme.generator})")
                        polls, due = polls + 1, due + 1 / POLLS_PER_SECOND
                        time.sleep(max(due - time.monotonic(), 0))
                    writers.result()
    return {"CPU for a row, polled / not": polled.cpu / quiet.cpu, "polls/s": polls / polled.wall}


CASES = [Case("horizon", "polling", polling, ("ulid",), headline=True)]
