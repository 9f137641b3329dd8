# The key serves the further forms that an index on a generated column would, and some more.
use strict;
use warnings;

use Plans qw(ask reads_at_most partitions_read);
use Servers qw(start_planner_server query);
use Test::More;

my $node = start_planner_server('generated_plans', 'max_parallel_workers_per_gather = 0');
Plans::use_server($node);

# The manual's table, with a row a minute for 20 days. Summer time began in New York on the 8th.
query($node, <<~'SQL');
    CREATE ROLE owner; GRANT CREATE ON SCHEMA public TO owner; SET ROLE owner;
    CREATE TABLE orders (id uuid PRIMARY KEY, n int, at timestamptz NOT NULL GENERATED ALWAYS AS (uuidv7_time(id)) STORED,
                         utc timestamp(6) GENERATED ALWAYS AS (uuidv7_time(id) AT TIME ZONE 'UTC') STORED,
                         tokyo timestamp GENERATED ALWAYS AS (uuidv7_time(id) AT TIME ZONE 'Asia/Tokyo') STORED);
    CREATE STATISTICS orders_time ON (uuidv7_time(id)) FROM orders;
    INSERT INTO orders SELECT gen_uuidv7(timestamptz '2026-03-05' + n * interval '1 min'), n FROM generate_series(0, 28799) AS n;
    CREATE TABLE days (LIKE orders INCLUDING ALL) PARTITION BY RANGE (id);
    SELECT id_create_partitions('days', '1 day', '2026-03-05', '2026-03-24');
    INSERT INTO days SELECT id, n FROM orders;
    CREATE TABLE optional (id ulid UNIQUE);
    INSERT INTO optional SELECT id FROM orders UNION ALL SELECT NULL;
    VACUUM ANALYZE orders, days, optional;
    SQL
my $generic = 'SET plan_cache_mode = force_generic_plan;';

for my $table (qw(orders days)) {
    reads_at_most(40, "SELECT * FROM $table ORDER BY $_ LIMIT 20") for 'at DESC NULLS LAST', 'at NULLS FIRST', 'utc DESC', 'at DESC NULLS LAST, id DESC';
    my $times = q{'2026-03-06 10:00', '2026-03-20 10:00'};
    reads_at_most(2, "SELECT * FROM $table WHERE $_") for "at IN ($times)", "at = ANY (ARRAY[$times]::timestamptz[])", "utc IN ($times)";
    reads_at_most(2, "EXECUTE p($times)", "$generic PREPARE p AS SELECT * FROM $table WHERE at IN (\$1, \$2);");
    reads_at_most($table eq 'days' ? 2880 : 2, "EXECUTE p(ARRAY[$times]::timestamptz[])", "$generic PREPARE p AS SELECT * FROM $table WHERE at = ANY (\$1);");
    reads_at_most(2880, "SELECT * FROM $table WHERE at::date IN ('2026-03-06', '2026-03-20')");
    reads_at_most(61, "SELECT * FROM $table WHERE utc BETWEEN '2026-03-06 10:00' AND '2026-03-06 11:00'", q{SET TimeZone = 'Asia/Tokyo';});
    reads_at_most(16, "SELECT * FROM $table WHERE date_bin('15 min', at, '2000-01-01') = '2026-03-06 10:00'");
    reads_at_most(200, "SELECT $_, count(*) FROM $table GROUP BY 1 ORDER BY 1 DESC LIMIT 3")
      for q{date_trunc('hour', at, 'UTC')}, q{date_trunc('hour', utc)}, q{date_trunc('second', at)}, q{date_bin('15 min', at, '2000-01-01')};
}
is(scalar(partitions_read(q{SELECT FROM days WHERE at IN ('2026-03-06 10:00', '2026-03-20 10:00')})), 2, 'a list prunes');
is(ask(q{uses_node('Sort',}, "SELECT $_ FROM orders ORDER BY 1 LIMIT 1"), 't', "$_ is sorted") for q{date_trunc('hour', at)}, q{date_trunc('day', at, 'Asia/Tokyo')}, 'tokyo';
is(query($node, 'SELECT id IS NULL FROM optional ORDER BY id::timestamptz NULLS FIRST LIMIT 1'), 't', 'an id that may be null keeps its place');
reads_at_most(1, 'SELECT * FROM optional ORDER BY id::timestamptz NULLS FIRST LIMIT 1', 'BEGIN; DELETE FROM optional WHERE id IS NULL; ALTER TABLE optional ALTER id SET NOT NULL;');
reads_at_most(1, q{SELECT * FROM optional WHERE id::timestamptz > 'epoch' ORDER BY id::timestamptz NULLS FIRST LIMIT 1});

# The filter is skipped where the bounds are exact.
my $in_new_york = q{SET TimeZone = 'America/New_York';};
for my $day (q{at::date = '%s'}, q{date_trunc('day', at) = '%s'}, q{(at AT TIME ZONE 'America/New_York')::date = '%s'}) {
    my $count = "SELECT count(n) FROM orders WHERE $day";
    is(query($node, $in_new_york . join '', map { sprintf "$count;", $_ } '2026-03-08', '2026-03-20'), "1380\n1440", "$day has the rows of a short day and of a whole one");
    like(query($node, "$in_new_york EXPLAIN " . sprintf $count, '2026-03-20'), qr/Filter: \(id_zone_is_steady\(.*\) OR /, 'and asks first whether the clocks change');
}
is(query($node, "$in_new_york SELECT id_zone_is_steady(date '$_->[0]', '$_->[1]', NULL)"), $_->[2], "steady near the $_->[1] of $_->[0]: $_->[2]")
  for [qw(2026-03-08 day f)], [qw(2026-03-20 day t)], [qw(2026-03-20 month f)], [qw(2026-07-01 month t)], [qw(infinity day f)];

done_testing();
