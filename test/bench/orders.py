"""A year of orders with three lines each, twice: keyed by time, and with an indexed created_at."""

from dataclasses import dataclass
from datetime import datetime, timezone

from schemes import HAS_CORE_V7
from trial import Trial

# The newest order was made as the run began.
END = f"timestamptz '{datetime.now(timezone.utc):%Y-%m-%d %H:00+00}'"


@dataclass(frozen=True)
class Layout:
    key: str = "ulid"
    time: str = "id::timestamptz"
    storage: str = "STORED"  # or VIRTUAL, or empty for a column of a view
    constraint: str = ""
    partitioned: bool = False  # by month, and with half of a day's rows in three hours
    version_4: bool = False  # a tenth of the rows, which are the oldest
    partial_index: bool = False
    needs: str = "true"

    @property
    def may_lack_time(self) -> bool:
        return self.key == "uuid" and not self.constraint


LAYOUTS = {
    "uuid with a CHECK": Layout(
        "uuid",
        "uuid_extract_timestamp(id)",
        "VIRTUAL",
        "CHECK (uuid_extract_version(id) = 7)",
        needs=HAS_CORE_V7,
    ),
    "uuidv7_time": Layout("uuid", "uuidv7_time(id)", ""),
    "uuidv7_time, a tenth in version 4": Layout("uuid", "uuidv7_time(id)", "", version_4=True),
    "the same with a partial index": Layout(
        "uuid", "uuidv7_time(id)", "", version_4=True, partial_index=True
    ),
    "ulid with a generated column": Layout(),
    "ulid with the cast": Layout(storage=""),
    "ulid on 13 partitions": Layout(partitioned=True),
}


def create_table(trial: Trial, name: str, columns: str, monthly_by: str) -> None:
    options = "WITH (autovacuum_enabled = off)"
    if not monthly_by:
        trial.create(name, f"({columns}) {options}", "UNLOGGED")
        return
    trial.create(name, f"({columns}) PARTITION BY RANGE ({monthly_by})")
    bound = "ulid_floor" if monthly_by == "id" else ""
    for month in range(13):
        start, end = (
            f"{bound}(date_trunc('month', {END}) + interval '{month + n - 12} months')"
            for n in (0, 1)
        )
        trial.db.run(
            f"CREATE UNLOGGED TABLE {name}{month} PARTITION OF {name}"
            f" FOR VALUES FROM ({start}) TO ({end}) {options}"
        )


def create_orders(trial: Trial, layout: Layout) -> None:
    """Makes the views by_key and by_column. The last day's rows are newer than the statistics."""
    size, monthly = trial.size, layout.partitioned
    columns = "tenant integer, customer integer, total integer"
    generated = (
        f", created_at timestamptz {'NOT NULL' if layout.constraint else ''}"
        f" GENERATED ALWAYS AS ({layout.time}) {layout.storage}"
    )
    create_table(
        trial,
        "keyed",
        f"id {layout.key} {layout.constraint}, {columns}{generated if layout.storage else ''}",
        "id" if monthly else "",
    )
    create_table(
        trial,
        "indexed",
        f"id {layout.key}, {columns}, created_at timestamptz",
        "created_at" if monthly else "",
    )
    create_table(trial, "lines", f"order_id {layout.key}, n integer, amount integer", "")
    trial.create(
        "customers",
        f"AS SELECT n AS id, 'name' AS name FROM generate_series(0, {size // 10}) AS n",
        "UNLOGGED",
    )
    in_view = "" if layout.storage else f", {layout.time} AS created_at"
    trial.db.run(
        f"""LOAD 'ulid'; ALTER TABLE customers ADD PRIMARY KEY (id);
        ALTER TABLE lines ADD PRIMARY KEY (order_id, n);
        ALTER TABLE keyed ADD PRIMARY KEY (id); CREATE INDEX ON keyed (tenant, id);
        CREATE {"" if monthly else "UNIQUE"} INDEX ON indexed (id);
        CREATE INDEX ON indexed (created_at); CREATE INDEX ON indexed (tenant, created_at);
        CREATE VIEW by_key AS SELECT *{in_view} FROM keyed;
        CREATE VIEW by_column AS TABLE indexed"""
    )
    for key in ("id", "tenant, id") if layout.partial_index else ():
        trial.db.run(f"CREATE INDEX ON keyed ({key}) WHERE {layout.time} IS NOT NULL")

    days = "floor(day) + 0.5 + 4 * (day - floor(day) - 0.5) ^ 3" if monthly else "day"
    random_rows = size // 10 if layout.version_4 else 0
    analyzed = size - size // 365
    for first, last, afterwards in ((1, analyzed, "ANALYZE"), (analyzed + 1, size, "VACUUM")):
        trial.db.run(
            f"""WITH new AS MATERIALIZED (
                    SELECT CASE WHEN n <= {random_rows} THEN gen_uuidv4()
                                ELSE gen_uuidv7(at)::uuid END AS id,
                           n % 20 AS tenant, abs(hashint4(n) % {size // 10}) AS customer,
                           n % 100 AS total, at
                    FROM generate_series({first}, {last}) AS n, float8(n * 365.0 / {size}) AS day,
                         date_trunc('milliseconds', {END} + interval '24 hours' * ({days} - 365))
                         AS at),
                ours AS (INSERT INTO keyed SELECT id, tenant, customer, total FROM new),
                theirs AS (INSERT INTO indexed TABLE new)
            INSERT INTO lines SELECT id, unnest(ARRAY[1, 2, 3]), total FROM new;
            {afterwards} keyed, indexed, lines, customers"""
        )
