# Row estimates by the key are within a factor of 2 of those for a timestamptz column with the same times,
# or of the true count, or between the two. For rows that are newer than the statistics, ours are the better ones.
use strict;
use warnings;

use Plans 'reads_at_most';
use Servers qw(start_planner_server id_types query);
use Test::More;

my $node = start_planner_server('estimates', 'max_parallel_workers_per_gather = 0');
query($node, <<~'SQL');
    CREATE FUNCTION estimate(query text) RETURNS float8 RETURN (plan_values(query, '$[0].Plan."Plan Rows"'))[1]::float8;
    CREATE FUNCTION true_count(query text) RETURNS float8 LANGUAGE plpgsql AS $$
    DECLARE n float8; BEGIN EXECUTE format('SELECT count(*) FROM (%s) AS q', query) INTO n; RETURN greatest(n, 1); END $$;

    -- Ninety days, of which the last three are newer than the statistics. The bursts are office hours.
    SELECT setseed(0.5);
    CREATE TABLE even AS SELECT timestamptz '2026-01-01' + n * interval '270 s' AS t FROM generate_series(0, 28799) AS n;
    CREATE TABLE bursty AS
        SELECT date_trunc('second', timestamptz '2026-01-01 12:00' + floor(random() * 90) * interval '1 day'
                                    + (random() - random()) ^ 3 * interval '12 hours') AS t FROM even;
    CREATE TABLE sparse AS SELECT CASE WHEN random() < 0.3 THEN NULL WHEN random() < 0.2 THEN '2026-02-10 12:00:30' ELSE t END AS t FROM even;

    -- % stands for the column. There are closed and open windows, redundant bounds, and ORs.
    CREATE TABLE conditions AS
        SELECT format(shape, quote_literal(start) || '::timestamptz', quote_literal(start + length) || '::timestamptz') AS condition
        FROM unnest('{2026-01-01, 2026-02-10 12:00, 2026-03-20 11:00, 2026-03-30 12:00}'::timestamptz[]) AS start,
             unnest('{1 min, 1 hour, 1 day, 1 month}'::interval[]) AS length,
             unnest(ARRAY['%% >= %1$s AND %% < %2$s', '%2$s > %% AND n >= 0 AND %1$s <= %%', '%% >= %2$s', '%% < %2$s',
                          '%% >= %1$s - interval ''9 days'' AND %% >= %1$s AND %% < %2$s AND %% < %2$s + interval ''1 day''',
                          '%% >= %1$s AND %% < %2$s OR %% >= %1$s - interval ''1 week'' AND %% < %2$s - interval ''1 week''',
                          '%% >= (SELECT %1$s) AND %% < (SELECT %2$s)', '%% >= (SELECT %1$s)']) AS shape;
    SQL

for my $type (id_types) {
    for my $traffic (qw(even bursty sparse)) {
        for my $partitioning ('', $traffic eq 'sparse' ? () : 'PARTITION BY RANGE') {
            # Equal times share an id, as in a column that refers to a key.
            my $fill = sub { "INSERT INTO ours SELECT id, 0 FROM $traffic LEFT JOIN ids USING (t) WHERE $_[0] ORDER BY t;"
                  . "INSERT INTO indexed SELECT t, 0 FROM $traffic WHERE $_[0] ORDER BY t;" };
            my $misses = query($node, <<~"SQL");
                BEGIN;
                CREATE TABLE ours (id $type, n int, at timestamptz GENERATED ALWAYS AS (id::timestamptz) STORED) @{[ $partitioning && "$partitioning (id)" ]};
                CREATE TABLE indexed (at timestamptz, n int) @{[ $partitioning && "$partitioning (at)" ]};
                SELECT format('CREATE TABLE ours_%s PARTITION OF ours FOR VALUES FROM (${type}_floor(%L)) TO (${type}_floor(%L));
                               CREATE TABLE indexed_%1\$s PARTITION OF indexed FOR VALUES FROM (%2\$L) TO (%3\$L)',
                              m, make_date(2026, m, 1), make_date(2026, m + 1, 1))
                FROM generate_series(1, 3) AS m WHERE '$partitioning' <> '' \\gexec
                CREATE TABLE ids AS SELECT t, gen_$type(t) AS id FROM $traffic GROUP BY t;
                @{[ $fill->(q{(t < '2026-03-29') IS NOT FALSE}) ]}
                CREATE INDEX ON ours (id); CREATE INDEX ON indexed (at); ANALYZE ours, indexed;
                @{[ $fill->(q{t >= '2026-03-29'}) ]}
                SELECT count(*), string_agg(concat_ws(' ', spelling, condition, ours, theirs), E'\\n')
                                 FILTER (WHERE ours NOT BETWEEN least(theirs, truth) / 2 AND greatest(theirs, truth) * 2)
                FROM conditions, estimate('SELECT * FROM indexed WHERE ' || replace(condition, '%', 'at')) AS theirs,
                     true_count('SELECT * FROM indexed WHERE ' || replace(condition, '%', 'at')) AS truth,
                     unnest('{id, id::timestamptz, at}'::text[]) AS spelling,
                     estimate('SELECT * FROM ours WHERE ' || replace(condition, '%', spelling)) AS ours;
                SQL
            is($misses, '384|', "$type, $traffic $partitioning");
        }
    }
}

# A burst after the last ANALYZE. The join must not take it for a few rows, or scan its range for each.
query($node, <<~'SQL');
    CREATE TABLE orders (id uuid PRIMARY KEY, at timestamptz NOT NULL GENERATED ALWAYS AS (uuidv7_time(id)) STORED);
    INSERT INTO orders SELECT gen_uuidv7(timestamptz '2026-01-01' + n * interval '1 min') FROM generate_series(1, 20000) AS n;
    CREATE TABLE lines AS SELECT id AS order_id, n FROM orders, generate_series(1, 3) AS n;
    CREATE INDEX ON lines (order_id);
    VACUUM ANALYZE orders, lines;
    WITH burst AS (INSERT INTO orders SELECT gen_uuidv7(timestamptz '2026-01-14 21:20:01' + n * interval '30 ms') FROM generate_series(1, 1000) AS n RETURNING id)
    INSERT INTO lines SELECT id, n FROM burst, generate_series(1, 3) AS n;
    SQL
my $burst = q{at BETWEEN '2026-01-14 21:20:01' AND '2026-01-14 21:21'};
is(query($node, "LOAD 'ulid'; SELECT estimate(\$\$SELECT * FROM orders WHERE $burst\$\$) BETWEEN 500 AND 2000"), 't', 'a burst of new rows is seen');
Plans::use_server($node);
reads_at_most(4001, "SELECT * FROM orders LEFT JOIN lines ON order_id = id WHERE $burst", q{LOAD 'ulid';});

done_testing();
