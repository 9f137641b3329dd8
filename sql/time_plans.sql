-- Time filters use the primary key and prune partitions.
\pset tuples_only on
\pset format unaligned
BEGIN;
SET LOCAL TimeZone = UTC;
CREATE ROLE regress_ulid_reader;

-- Four days of rows: in one table until now, and in one that is partitioned by day.
SELECT * FROM for_each_type($$
    CREATE TABLE %1$s_log (id %1$s PRIMARY KEY, tenant int);
    INSERT INTO %1$s_log SELECT gen_%1$s(now() - n * interval '1 min'), n %% 2 FROM generate_series(1, 5760) AS n;
    CREATE TABLE %1$s_days (LIKE %1$s_log) PARTITION BY RANGE (id);
    SELECT id_create_partitions('%1$s_days', '1 day', '2026-01-01', '2026-01-04');
    ANALYZE %1$s_log;
    ALTER TABLE %1$s_log ENABLE ROW LEVEL SECURITY;
    ALTER TABLE %1$s_days ENABLE ROW LEVEL SECURITY;
    CREATE POLICY own ON %1$s_log USING (tenant = 1);
    CREATE POLICY own ON %1$s_days USING (tenant = 1);
    GRANT SELECT ON %1$s_log, %1$s_days TO regress_ulid_reader;
    PREPARE %1$s_recent AS SELECT * FROM %1$s_log WHERE id BETWEEN $1::timestamptz AND $2::timestamptz;
    PREPARE %1$s_since AS SELECT * FROM %1$s_days WHERE id >= $1::timestamptz $$);
SET LOCAL plan_cache_mode = force_generic_plan;

CREATE VIEW answers AS
    SELECT * FROM for_each_type($$
        SELECT bool_and(uses_index('%1$s_log_pkey', query)) FROM unnest(ARRAY[
            'SELECT * FROM %1$s_log WHERE id >= now() - interval ''1 hour''',
            'SELECT * FROM %1$s_log WHERE now() - interval ''1 hour'' < id',
            'SELECT * FROM %1$s_log WHERE id < current_date - interval ''7 days''',
            'SELECT * FROM %1$s_log WHERE id BETWEEN current_date - 9 AND current_date - 8',
            'EXECUTE %1$s_recent(now() - interval ''1 hour'', now())']) AS query $$)
    UNION ALL SELECT * FROM for_each_type($$
        SELECT tables_read('SELECT FROM %1$s_days WHERE id < timestamptz ''2026-01-02''') ||
               tables_read('SELECT FROM %1$s_days WHERE id BETWEEN date ''2026-01-02'' AND timestamp ''2026-01-02 12:00''') ||
               tables_read('EXECUTE %1$s_since(''2026-01-04'')') $$)
    UNION ALL SELECT * FROM for_each_type($$
        SELECT count(*) FROM %1$s_log WHERE id >= now() - interval '1 hour' $$);
TABLE answers;

-- The same under row-level security, which hides half of the rows.
GRANT SELECT ON answers TO regress_ulid_reader;
SET LOCAL ROLE regress_ulid_reader;
TABLE answers;
RESET ROLE;

-- A plain uuid column takes a floor.
CREATE TABLE plain AS SELECT id::uuid, tenant FROM uuidv7_log;
ALTER TABLE plain ADD PRIMARY KEY (id);
ANALYZE plain;
SELECT uses_index('plain_pkey', $$SELECT * FROM plain WHERE id >= uuidv7_floor(now() - interval '1 hour')$$);
ROLLBACK;
