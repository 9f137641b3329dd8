"""Ways to remove the older half of a table."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

from database import Database
from scenarios.stalls import longest_beside
from trial import NO_AUTOVACUUM, Case, Figures, Meter, Trial

CUTOFF = "now() - interval '10 days'"
EXPIRE = "CALL id_expire('keyed', keep => '10 days'{})"
WAYS = {
    "one DELETE": f"DELETE FROM keyed WHERE id < {CUTOFF}",
    "the usual loop": f"""DO $$ BEGIN LOOP
        DELETE FROM keyed WHERE id IN (SELECT id FROM keyed WHERE id < {CUTOFF} LIMIT 1000);
        EXIT WHEN NOT FOUND; COMMIT;
    END LOOP; END $$""",
    "id_expire": EXPIRE.format(""),
    "a dropped partition": "CALL id_maintain_partitions('keyed', '1 day', '1 day', '10 days')",
}
# It adds a row, and changes one of the expired ones.
WRITE = """INSERT INTO keyed (body) VALUES ('new');
\\set ago random(1, 86400)
UPDATE keyed SET body = 'changed' WHERE id = (
    SELECT id FROM keyed WHERE id >= now() - interval '20 days' - make_interval(secs => :ago)
    AND id < now() - interval '19 days' ORDER BY id LIMIT 1);
"""
CHILDREN = f"""CREATE TABLE children (parent ulid REFERENCES keyed ON DELETE CASCADE, n integer)
    {NO_AUTOVACUUM}; CREATE INDEX ON children (parent);"""


def fill(trial: Trial, expired: int, is_partitioned: bool = False) -> None:
    """So many rows are from one day, three weeks ago, and as many from the last day."""
    trial.db.run("DROP TABLE IF EXISTS holders, children")
    trial.drop_tables()
    trial.create(
        "keyed",
        "(id ulid PRIMARY KEY DEFAULT gen_ulid(), at timestamptz DEFAULT now(), body text) "
        + ("PARTITION BY RANGE (id)" if is_partitioned else NO_AUTOVACUUM),
    )
    for days in (21, 1):
        start = f"now() - interval '{days} days'"
        if is_partitioned:
            trial.db.run(
                f"SELECT id_create_partitions('keyed', '1 day', {start}, {start} + '2 days')"
            )
        trial.db.run(
            f"""INSERT INTO keyed SELECT gen_ulid(at), at, repeat('x', 80) FROM (SELECT {start}
            + generate_series(1, {expired}) * interval '1 day' / {expired} AS at) AS times"""
        )
    trial.db.run("VACUUM ANALYZE keyed")


def cost(trial: Trial, statement: str) -> Figures:
    """With the server's own work_mem."""
    wal, meter = trial.start_wal_count(), Meter(trial.db)
    trial.db.run("SET work_mem = '4MB'")
    with meter.running():
        trial.db.run(statement)
    trial.db.run("RESET work_mem")
    return {"CPU s": meter.cpu, "s": meter.wall, "WAL MB": wal()}


def left(trial: Trial) -> float:
    return trial.db.numbers(f"SELECT count(*) FROM keyed WHERE id < {CUTOFF}")[0]


def by_way(way: str, trial: Trial) -> Figures:
    """It runs once alone, and once beside writers."""
    prepare = partial(fill, trial, trial.size, "partition" in way)
    prepare()
    alone = cost(trial, WAYS[way])
    prepare()
    longest = longest_beside(trial, WRITE, WAYS[way])
    return {**alone, "longest write, ms": longest, "rows left": left(trial)}


def against_delete(trial: Trial) -> Figures:
    """id_expire's CPU time, as a multiple of one DELETE's."""

    def cpu(column: str, rows: int, more: str, is_ours: bool) -> float:
        fill(trial, rows)
        trial.db.run(more)
        ours = EXPIRE.format(f", time_column => '{column}'")
        theirs = f"DELETE FROM keyed WHERE {column} < {CUTOFF}"
        return cost(trial, ours if is_ours else theirs)["CPU s"]

    children = (
        f"{CHILDREN} INSERT INTO children SELECT id, generate_series(1, 2) FROM keyed;"
        " VACUUM ANALYZE children"
    )
    figures = {
        name: cpu(*how, True) / cpu(*how, False)
        for name, how in {
            "by the key": ("id", trial.size, ""),
            "by a column with no index": ("at", trial.size, ""),
            "a tenth, with two cascading children each": ("id", trial.size // 10, children),
        }.items()
    }
    trial.db.run("DROP TABLE children")
    return figures


def growth(trial: Trial) -> Figures:
    """Each call has a new backend, whose private memory is watched from outside."""
    figures = {}
    for name, rows in {"the size": trial.size, "ten times": 10 * trial.size}.items():
        fill(trial, rows)
        with Database(trial.db.dsn, trial.db.search_path) as db:
            status = f"pg_read_file('/proc/{db.run('SELECT pg_backend_pid()')}/status')"
            watch = rf"SELECT substring({status} FROM 'RssAnon:\s*(\d+)'), pg_sleep(0.05) IS NULL"
            job = Trial(db, trial.scheme, trial.size, trial.seconds, trial.growth)
            with ThreadPoolExecutor() as pool:
                running, most = pool.submit(cost, job, WAYS["id_expire"]), 0.0
                while not running.done():
                    most = max(most, float(trial.db.run(watch).partition("|")[0]))
        figures.update({f"CPU s, {name}": running.result()["CPU s"], f"MB, {name}": most / 1024})
    return figures


def held(is_below_cascade: bool, trial: Trial) -> Figures:
    """A foreign key holds the first three quarters of the expired rows."""
    db, free = trial.db, trial.size // 100
    fill(trial, 4 * free)
    db.run(
        f"""{CHILDREN} ALTER TABLE children ADD UNIQUE (parent);
        INSERT INTO children SELECT id FROM keyed;
        CREATE TABLE holders AS SELECT id FROM keyed ORDER BY id LIMIT {3 * free};
        ALTER TABLE holders ADD PRIMARY KEY (id), ADD FOREIGN KEY (id)
            REFERENCES {"children (parent)" if is_below_cascade else "keyed"};
        ANALYZE children, holders; SET client_min_messages = error"""
    )
    [before] = db.numbers("SELECT txid_current()")
    seconds = cost(trial, WAYS["id_expire"])["s"]
    [after] = db.numbers("RESET client_min_messages; SELECT txid_current()")
    db.run("DROP TABLE holders, children")
    return {
        "free rows left": left(trial) - 3 * free,
        "transaction ids": after - before,
        "s": seconds,
    }


def quiet_night(trial: Trial) -> Figures:
    """Of the table and its index. A backend reports its counts when it ends."""
    fill(trial, trial.size)
    read = """SELECT FROM pg_sleep(1.1); SELECT heap_blks_read + heap_blks_hit + idx_blks_read
        + idx_blks_hit FROM pg_statio_user_tables WHERE relid = 'keyed'::regclass"""
    [before] = trial.db.numbers(f"SELECT FROM pg_sleep(1.1); {read}")
    with Database(trial.db.dsn, trial.db.search_path) as db:
        db.run("CALL id_expire('keyed', keep => '1 year')")
    return {"buffers": trial.db.numbers(read)[0] - before}


CASES = [
    *(Case("expiry", way, partial(by_way, way), ("ulid",), once=True) for way in WAYS),
    Case("expiry", "against one DELETE", against_delete, ("ulid",)),
    Case("expiry", "ten times the rows", growth, ("ulid",), once=True),
    Case("expiry", "rows that are held", partial(held, False), ("ulid",), once=True),
    Case("expiry", "held below a cascade", partial(held, True), ("ulid",), once=True),
    Case("expiry", "nothing to do", quiet_night, ("ulid",), once=True),
]
