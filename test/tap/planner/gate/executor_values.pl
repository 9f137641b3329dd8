# Bounds that hold the value of a subquery, or of an outer query's column.
use strict;
use warnings;

use Gate qw(start_gate_server plan_of uses_key is_pruned same_as_off);
use Servers 'query';
use Test::More;

my $node = start_gate_server('executor_values');
my $march = '(SELECT since FROM reports WHERE r = 1)';
my $sweep = 'SET enable_nestloop = off;';
my $parallel = join '', map { "SET $_; " } 'max_parallel_workers_per_gather = 2', 'parallel_leader_participation = off',
  map { "$_ = 0" } qw(parallel_setup_cost parallel_tuple_cost min_parallel_table_scan_size min_parallel_index_scan_size);

ok(is_pruned('events_p20260101', "SELECT FROM events WHERE at >= $march"), "a comparison of the table's own prunes");
ok(is_pruned('events_p20260101', 'SELECT (SELECT count(*) FROM events WHERE at >= t) FROM moments'), "with an outer query's column too");
ok(uses_key('SELECT (SELECT count(*) FROM orders WHERE at >= t) FROM moments'), 'and it bounds a scan');

# In a worker, the pruning would read a value that was never sent.
for my $bound ("at >= $march", 'id >= (SELECT ulid_floor(since) FROM reports WHERE r = 1)') {
    my $sql = "SELECT count(*) FROM orders WHERE $bound AND EXISTS (SELECT FROM lines WHERE order_id = id AND sku = 1)";
    like(plan_of($sql, "$parallel $sweep ALTER TABLE orders SET (parallel_workers = 0);"),
        qr/Workers Launched: [12].*Parallel Append/s, 'a worker reads the lines');
    same_as_off("$parallel $sweep ALTER TABLE orders SET (parallel_workers = 0); $sql", 176, "and $bound does not prune them");
}
same_as_off("$sweep SELECT (SELECT count(*) FROM orders WHERE at >= (SELECT since FROM reports WHERE r = g)"
      . ' AND NOT EXISTS (SELECT FROM lines WHERE order_id = id)) FROM generate_series(1, 2) AS g', "0\n0", "a second turn does not get the first one's partitions");
ok(is_pruned('lines_p20260101', 'EXECUTE p($$2026-03-10$$)',
    "$sweep SET plan_cache_mode = force_generic_plan; PREPARE p(timestamptz) AS SELECT FROM orders JOIN lines ON order_id = id WHERE at >= \$1;"),
    "a statement's parameter does prune across a join");
ok(!is_pruned('events_p20260201', "SELECT FROM events WHERE at >= $march OR at < '2026-01-05'"), "a subquery's value does not prune under an OR");
ok(uses_key("SELECT FROM orders WHERE at >= $march OR at < '2026-01-05'"), 'although it bounds a scan there');

query($node, 'CREATE TABLE notes AS SELECT id AS order_id FROM orders; CREATE INDEX ON notes (order_id); ANALYZE notes');
my $crossed = qr/Index Cond: \(order_id >=/;
like(plan_of("SELECT FROM orders JOIN notes ON order_id = id WHERE at >= $march", "$sweep SET enable_seqscan = off;"), $crossed, 'and across a join');
unlike(plan_of('SELECT (SELECT count(*) FROM orders JOIN notes ON order_id = id WHERE at >= t) FROM moments', "$sweep SET enable_seqscan = off;"), $crossed,
    "an outer query's column does not, since a worker may scan the other table");

# In winter, Berlin and Paris have the same days, and so the same keys for Memoize.
query($node, q{CREATE TABLE days AS SELECT date '2026-01-10' + g % 3 AS d FROM generate_series(1, 90) AS g; ANALYZE days});
my $loop = 'SET enable_hashjoin = off; SET enable_mergejoin = off; SET enable_material = off;';
same_as_off("$loop SELECT (SELECT count(*) FROM days JOIN events ON (at AT TIME ZONE z)::date BETWEEN d AND d + 1 WHERE (k = 0) = (z = 'Europe/Paris'))"
      . q{ FROM unnest('{Europe/Berlin,Europe/Paris}'::text[]) AS z}, "2880\n1440", 'a second turn does not get the cached rows of the first');
same_as_off("$loop SELECT (SELECT count(*) FROM days JOIN orders ON at >= d + n / 9 AND at < d + n / 9 + 1 WHERE k >= n) FROM generate_series(1, 2) AS n",
    "1440\n720", "nor with the server's own key");

my $version = query($node, 'SHOW server_version_num');
my $is_mended = $version >= ({ 14 => 140_025, 15 => 150_020, 16 => 160_016, 17 => 170_012, 18 => 180_007 }->{ int $version / 10_000 } // 190_001) ? 1 : 0;
query($node, q{CREATE TABLE marked AS SELECT d, row_number() OVER () AS mark FROM days; ANALYZE marked});
my $marks = 'SELECT count(DISTINCT seen) FROM marked LEFT JOIN LATERAL (SELECT at, coalesce(mark, k) AS seen FROM orders) AS o ON at >= d AND at < d + 1';
is(uses_key($marks, $loop), $version >= 180_000 ? 1 : 0, 'a lateral value that Memoize overlooks before 18 keeps our scans away');

my $in_march = q{at >= '2026-03-10'};
my %subqueries = (
    "SELECT count(*) FROM days JOIN orders ON k = d - date '2026-01-10' + n WHERE $in_march" => $is_mended,
    "SELECT count(*) FROM days, orders WHERE k = d - date '2026-01-10' + n AND $in_march" => $is_mended,
    "SELECT count(*) FROM days, (SELECT k FROM orders WHERE $in_march OFFSET 0) AS o WHERE k = d - date '2026-01-10' + n" => $is_mended,
    "SELECT count(*) FROM days JOIN orders ON k = d - date '2026-01-10' WHERE k > n AND $in_march" => 1,
    "SELECT count(*) FROM orders WHERE k + n > 1 AND $in_march" => 1);
is(uses_key("SELECT ($_) FROM generate_series(1, 2) AS n"), $subqueries{$_}, "bounds in the subquery $_") for sort keys %subqueries;
ok(uses_key("SELECT FROM days JOIN orders ON k = d - date '2026-01-10' + (SELECT 1) WHERE $in_march"), 'the top query always gets them');
is(plan_of(q{SELECT (SELECT at FROM orders JOIN days ON k = d - date '2026-01-10' + n ORDER BY at LIMIT 1) FROM generate_series(1, 2) AS n},
        'SET enable_sort = off;') =~ /Sort Key/ ? 0 : 1, $is_mended, 'the same holds for the order');

done_testing();
