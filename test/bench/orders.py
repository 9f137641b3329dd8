"""A year of orders with three lines each, twice: keyed by time, and with an indexed created_at."""

from datetime import datetime, timezone

from trial import NO_AUTOVACUUM, Trial

# The newest order was made as the run began.
END = f"timestamptz '{datetime.now(timezone.utc):%Y-%m-%d %H:00+00}'"


def create_orders(trial: Trial) -> None:
    """Makes the views by_key and by_column. The oldest tenth of the keys are of version 4, and the
    last day's rows are newer than the statistics."""
    size = trial.size
    columns = "id uuid PRIMARY KEY, tenant integer, customer integer, total integer"
    for name, definition in {
        "keyed": f"({columns}) {NO_AUTOVACUUM}",
        "indexed": f"({columns}, created_at timestamptz) {NO_AUTOVACUUM}",
        "lines": "(order_id uuid, n integer, amount integer, PRIMARY KEY (order_id, n))"
        f" {NO_AUTOVACUUM}",
        "customers": f"AS SELECT n AS id, 'name' AS name FROM generate_series(0, {size // 10}) n",
    }.items():
        trial.create(name, definition, "UNLOGGED")
    trial.db.run(
        """LOAD 'ulid'; ALTER TABLE customers ADD PRIMARY KEY (id);
        CREATE INDEX ON keyed (tenant, id);
        CREATE INDEX ON indexed (created_at); CREATE INDEX ON indexed (tenant, created_at);
        CREATE VIEW by_key AS SELECT *, uuidv7_time(id) AS created_at FROM keyed;
        CREATE VIEW by_column AS TABLE indexed"""
    )
    analyzed = size - size // 365
    for first, last, afterwards in ((1, analyzed, "ANALYZE"), (analyzed + 1, size, "VACUUM")):
        trial.db.run(
            f"""WITH new AS MATERIALIZED (
                    SELECT CASE WHEN n <= {size // 10} THEN gen_uuidv4()
                                ELSE gen_uuidv7(at)::uuid END AS id,
                           n % 20 AS tenant, abs(hashint4(n) % {size // 10}) AS customer,
                           n % 100 AS total, at
                    FROM generate_series({first}, {last}) AS n, float8(n * 365.0 / {size}) AS day,
                         date_trunc('milliseconds', {END} + interval '24 hours' * (day - 365))
                         AS at),
                ours AS (INSERT INTO keyed SELECT id, tenant, customer, total FROM new),
                theirs AS (INSERT INTO indexed TABLE new)
            INSERT INTO lines SELECT id, unnest(ARRAY[1, 2, 3]), total FROM new;
            {afterwards} keyed, indexed, lines, customers"""
        )
