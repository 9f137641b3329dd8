"""Partitioning a table that is in use, and what uuid_v7_last_ops costs afterwards."""

from functools import partial

from instructions import can_count, counter
from scenarios.stalls import longest_beside
from trial import Case, Figures, Trial

WRITE_ORDER = """BEGIN;
INSERT INTO orders (total) VALUES (200) RETURNING id \\gset
INSERT INTO lines VALUES (:id, 1);
COMMIT;
"""
COLUMNS = "id uuid NOT NULL DEFAULT gen_uuidv7(), total integer"
NOTE = """INSERT INTO noted SELECT extract(epoch FROM clock_timestamp() - now()) * 1000,
    sum(seq_tup_read + coalesce(idx_tup_fetch, 0)) FROM pg_stat_xact_user_tables"""
BY_CALL = "SELECT id_partition_table('orders', step => '1 month', ahead => '3 months')"
BY_COPY = f"""LOCK orders, lines;
    CREATE TABLE copied ({COLUMNS}) PARTITION BY RANGE (id uuid_v7_last_ops);
    CREATE TABLE copied_first PARTITION OF copied
        FOR VALUES FROM (MINVALUE) TO (uuidv7_floor(now() + '1 day'));
    INSERT INTO copied TABLE orders; DROP TABLE orders CASCADE; ALTER TABLE copied RENAME TO orders;
    ALTER TABLE orders ADD PRIMARY KEY (id);
    ALTER TABLE lines ADD FOREIGN KEY (order_id) REFERENCES orders"""


def under_writers(rows_per_size: int, conversion: str, trial: Trial) -> Figures:
    """Half of the keys are of version 4, and a table as large refers to them."""
    db, rows = trial.db, trial.size * rows_per_size
    trial.create("noted", "(ms float8, rows_read float8)")
    trial.create(
        "orders",
        f"AS SELECT CASE WHEN n <= {rows // 2} THEN gen_uuidv4() ELSE gen_uuidv7()::uuid END AS id,"
        f" 1 AS total FROM generate_series(1, {rows}) AS n",
    )
    trial.create("lines", "AS SELECT id AS order_id, 1 AS amount FROM orders")
    db.run(
        """ALTER TABLE orders ADD PRIMARY KEY (id), ALTER id SET DEFAULT gen_uuidv7();
        CREATE INDEX ON orders (id) WHERE uuidv7_time(id) IS NOT NULL;
        ALTER TABLE lines ADD FOREIGN KEY (order_id) REFERENCES orders;
        VACUUM ANALYZE orders, lines; CHECKPOINT"""
    )
    undisturbed = longest_beside(trial, WRITE_ORDER, "")
    longest = longest_beside(trial, WRITE_ORDER, f"BEGIN; {conversion}; {NOTE}; COMMIT")
    took, read = db.numbers("TABLE noted")
    return {
        "rows": rows,
        "rows read": read,
        "ms": took,
        "longest write, ms": longest,
        "longest write, undisturbed": undisturbed,
        "rows lost": rows - db.numbers("SELECT count(*) FROM orders WHERE total = 1")[0],
    }


def with_the_class(trial: Trial) -> Figures:
    """In instructions, as a multiple of the same with uuid's own class. There are 37 partitions."""
    db, tables = trial.db, {"v7_last": "uuid_v7_last_ops", "usual": ""}
    if not can_count(db):
        return {}
    for name, order in tables.items():
        trial.create(name, f"({COLUMNS}, PRIMARY KEY (id)) PARTITION BY RANGE (id {order})")
        db.run(
            f"""SELECT id_create_partitions('{name}', '1 day', now() - '35 days'::interval,
                                            now() + '1 day');
            INSERT INTO {name} SELECT uuidv7_floor(date_trunc('hour', now()) - n * interval '30 s')
            FROM generate_series(1, {min(trial.size // 10, 100_000)}) AS n; VACUUM ANALYZE {name}"""
        )
    key = db.run("SELECT id FROM usual INTERSECT SELECT id FROM v7_last ORDER BY 1 LIMIT 1")
    statements = {
        "a lookup": f"SELECT * FROM {{}} WHERE id = '{key}'",
        "an INSERT of one row": "INSERT INTO {} (total) VALUES (1)",
        "an INSERT of 1,000 rows": "INSERT INTO {} (total) SELECT generate_series(1, 1000)",
    }
    with counter(db) as backend:
        ours, theirs = (
            backend.count("LOAD 'ulid'", {n: s.format(table) for n, s in statements.items()})
            for table in tables
        )
    return {name: ours[name] / theirs[name] for name in statements}


CASES = [
    *(
        Case("live", name, partial(under_writers, *how), ("ulid",), once=True)
        for name, how in {
            "one call": (10, BY_CALL),
            "one call, at a tenth of the size": (1, BY_CALL),
            "copying the rows": (10, BY_COPY),
        }.items()
    ),
    Case("live", "uuid_v7_last_ops", with_the_class, ("ulid",), once=True),
]
