"""The longest transaction of an application while its table is maintained."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

from database import Database
from trial import NO_AUTOVACUUM, Case, Figures, Trial, insert_rows

BYTES_PER_SIZE = 400  # of the expired partition
MANY_PARTITIONS = 1500
KEYED = "id ulid PRIMARY KEY DEFAULT gen_ulid(), payload integer"
MAINTAIN = "CALL id_maintain_partitions('keyed', '1 day', ahead => '1 day', keep => '1 year')"


def longest_beside(trial: Trial, script: str, maintenance: str) -> float:
    """Of 4 writers, from before the maintenance starts until after it has ended."""
    db, length = trial.db, "-T5" if trial.seconds else "-t100"
    with Database(db.dsn, db.search_path) as other, ThreadPoolExecutor() as pool:
        job = pool.submit(other.run, f"SELECT pg_sleep(0.5);\n{maintenance}")
        longest = 0.0
        while not job.done():
            longest = max(longest, *db.pgbench(script, 4, length).latencies_ms)
        job.result()
        return longest


def large_drop(trial: Trial) -> Figures:
    """None of the expired partition's pages is marked as visible to all."""
    db = trial.db
    trial.create(
        "keyed",
        "(id uuid PRIMARY KEY DEFAULT gen_uuidv7(), payload integer) PARTITION BY RANGE (id)",
    )
    db.run(
        f"""SELECT id_create_partitions('keyed', '1 day', now(), now() + interval '1 day');
        SELECT id_create_partitions('keyed', '1 day', '2020-01-01 12:00', '2020-01-01 12:00');
        ALTER TABLE keyed_p20200101 SET (autovacuum_enabled = off);
        INSERT INTO keyed
        SELECT gen_uuidv7(timestamptz '2020-01-01 00:00+00' + n * interval '1 ms')
        FROM generate_series(1, {trial.size * BYTES_PER_SIZE // 44}) AS n;
        CHECKPOINT"""
    )
    [megabytes] = db.numbers("SELECT pg_relation_size('keyed_p20200101') / 2 ^ 20")
    return {
        "partition MB": megabytes,
        "longest ms, undisturbed": longest_beside(trial, insert_rows(1), ""),
        "longest ms": longest_beside(trial, insert_rows(1), MAINTAIN),
    }


def many_expired(trial: Trial) -> Figures:
    """Each partition has 4 indexes. The server has the default max_locks_per_transaction."""
    db, count = trial.db, min(MANY_PARTITIONS, trial.size // 100)
    trial.create("keyed", f"({KEYED}, a integer, b integer) PARTITION BY RANGE (id)")
    db.run("".join(f"CREATE INDEX ON keyed ({column});" for column in ("payload", "a", "b")))
    db.run(
        f"""SELECT id_create_partitions('keyed', '1 day', now(), now() + interval '1 day');
        SELECT format($$SELECT FROM id_create_partitions('keyed', '1 day', %L, %L)$$,
                      date '2015-01-01' + n, date '2015-01-01' + least(n + 49, {count - 1}))
        FROM generate_series(0, {count - 1}, 50) AS n \\gexec
        CHECKPOINT"""
    )
    return {
        "partitions": count,
        "longest ms, undisturbed": longest_beside(trial, insert_rows(1), ""),
        "longest ms": longest_beside(trial, insert_rows(1), MAINTAIN),
        "left": db.numbers("SELECT count(*) FROM id_partitions('keyed') WHERE until < now()")[0],
    }


def beside_default(is_indexed: bool, trial: Trial) -> Figures:
    """30 partitions are made while the default one has rows of other times."""
    db = trial.db
    columns = KEYED if is_indexed else KEYED.replace("PRIMARY KEY", "")
    trial.create("keyed", f"({columns}) PARTITION BY RANGE (id)")
    db.run(
        f"""SELECT id_create_partitions('keyed', '1 day', now(), now() + interval '1 day');
        CREATE TABLE strays PARTITION OF keyed DEFAULT {NO_AUTOVACUUM};
        INSERT INTO keyed SELECT gen_ulid(timestamptz '2020-01-01 00:00+00' + n * interval '1 s')
        FROM generate_series(1, {trial.size}) AS n;
        VACUUM strays; CHECKPOINT"""
    )
    job = "CALL id_maintain_partitions('keyed', step => '1 day', ahead => '31 days')"
    read = "SELECT seq_tup_read FROM pg_stat_user_tables WHERE relid = 'strays'::regclass"
    before = db.numbers(read)[0]
    return {
        "longest ms, undisturbed": longest_beside(trial, insert_rows(1), ""),
        "longest ms": longest_beside(trial, insert_rows(1), job),
        # The job's connection has ended, and so has sent its counts.
        "reads of it": (db.numbers(f"SELECT FROM pg_sleep(1); {read}")[0] - before) / trial.size,
    }


CASES = [
    Case("stalls", "a large drop", large_drop, ("ulid",), once=True),
    Case("stalls", "many expired partitions", many_expired, ("ulid",), once=True),
    *(
        Case(
            "stalls",
            f"a default partition {name}",
            partial(beside_default, is_indexed),
            ("ulid",),
            once=True,
        )
        for name, is_indexed in {"with an index": True, "without one": False}.items()
    ),
]
