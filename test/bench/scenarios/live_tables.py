"""Partitioning a table that is in use, and going back."""

from scenarios.stalls import longest_beside
from trial import Case, Figures, Meter, Trial

WRITE_ORDER = """BEGIN;
INSERT INTO orders (total) VALUES (200) RETURNING id \\gset
INSERT INTO lines VALUES (:id, 1);
COMMIT;
"""
NOTE = """INSERT INTO noted SELECT extract(epoch FROM clock_timestamp() - now()) * 1000,
    sum(seq_tup_read + coalesce(idx_tup_fetch, 0)) FROM pg_stat_xact_user_tables"""
BY_CALL = "SELECT id_partition_table('orders', step => '1 month', ahead => '3 months')"
THERE_AND_BACK = {"there": BY_CALL, "back": "SELECT id_unpartition_table('orders')"}


def create_orders(trial: Trial, rows: int) -> None:
    """Half of the keys are of version 4, and a table as large refers to them."""
    trial.create("noted", "(ms float8, rows_read float8)")
    trial.create(
        "orders",
        f"AS SELECT CASE WHEN n <= {rows // 2} THEN gen_uuidv4() ELSE gen_uuidv7()::uuid END AS id,"
        f" 1 AS total FROM generate_series(1, {rows}) AS n",
    )
    trial.create("lines", "AS SELECT id AS order_id, 1 AS amount FROM orders")
    trial.db.run(
        """ALTER TABLE orders ADD PRIMARY KEY (id), ALTER id SET DEFAULT gen_uuidv7();
        CREATE INDEX ON orders (id) WHERE uuidv7_time(id) IS NOT NULL;
        ALTER TABLE lines ADD FOREIGN KEY (order_id) REFERENCES orders;
        VACUUM ANALYZE orders, lines; CHECKPOINT"""
    )


def under_writers(trial: Trial) -> Figures:
    db, rows = trial.db, 10 * trial.size
    create_orders(trial, rows)
    figures = {"rows": rows, "longest write, undisturbed": longest_beside(trial, WRITE_ORDER, "")}
    for name, change in THERE_AND_BACK.items():
        longest = longest_beside(trial, WRITE_ORDER, f"BEGIN; {change}; {NOTE}; COMMIT")
        took, read = db.numbers("DELETE FROM noted RETURNING *")
        figures |= {f"{name}: rows read": read, f"{name}: ms": took, f"{name}: longest ms": longest}
    [kept] = db.numbers("SELECT count(*) FROM orders WHERE total = 1")
    return {**figures, "rows lost": rows - kept}


def moving(trial: Trial) -> Figures:
    """The way back with rows in a later partition, against inserting them into a twin table."""
    db, ours, theirs = trial.db, Meter(trial.db), Meter(trial.db)
    create_orders(trial, 2 * trial.size)
    trial.create("twin", "(LIKE orders INCLUDING ALL)")
    later = "now() + interval '40 days'"
    db.run(
        f"""INSERT INTO twin TABLE orders; {BY_CALL};
        INSERT INTO orders SELECT gen_uuidv7({later} + n * interval '1 ms'), 2
        FROM generate_series(1, {trial.size}) AS n; VACUUM ANALYZE orders, twin"""
    )
    source = db.run("SELECT tableoid::regclass FROM orders WHERE total = 2 LIMIT 1")
    for meter, statement in (
        (theirs, f"INSERT INTO twin TABLE {source}"),
        (ours, "SELECT id_unpartition_table('orders', move_rows => true)"),
    ):
        db.run("CHECKPOINT")
        with meter.running():
            db.run(statement)
    return {
        "s": ours.wall,
        "time / INSERT": ours.wall / theirs.wall,
        "CPU / INSERT": ours.cpu / theirs.cpu,
    }


CASES = [
    Case("live", "one call", under_writers, ("ulid",), once=True),
    Case("live", "going back with rows to move", moving, ("ulid",)),
]
