# The planner only adds: schemas on which replacing a condition lost rows, failed, or cost a good plan.
use strict;
use warnings;

use Plans qw(ask reads_at_most);
use Servers qw(start_planner_server query error_of);
use Test::More;
use Traffic;

my $node = start_planner_server('only_adds', "max_parallel_workers_per_gather = 0\nsession_preload_libraries = ulid");
Plans::use_server($node);
my $columns = 'tenant int, k int, id ulid, at timestamptz GENERATED ALWAYS AS (id::timestamptz) STORED';

# A row every ten minutes.
query($node, <<~"SQL");
    CREATE TABLE orders ($columns, n int, PRIMARY KEY (id));
    INSERT INTO orders (tenant, k, id, n) SELECT n % 50, n % 7, gen_ulid(timestamptz '2026-01-01' + n * interval '10 min'), n FROM generate_series(1, 20000) AS n;
    CREATE TABLE covered (LIKE orders INCLUDING ALL) PARTITION BY RANGE (id);
    SELECT id_create_partitions('covered', '1 month', '2026-01-01', '2026-05-31');
    CREATE INDEX ON covered (tenant) INCLUDE (at);
    CREATE INDEX ON covered (k, at);
    CREATE TABLE partly (LIKE orders INCLUDING ALL);
    CREATE INDEX ON partly (at) WHERE at > '2026-01-01';
    CREATE TABLE by_cast (LIKE orders INCLUDING GENERATED) PARTITION BY RANGE ((id::timestamptz));
    CREATE TABLE early PARTITION OF by_cast FOR VALUES FROM (MINVALUE) TO ('2026-01-02');
    CREATE TABLE late PARTITION OF by_cast FOR VALUES FROM ('2026-01-02') TO (MAXVALUE);
    CREATE INDEX ON by_cast (tenant);
    CREATE TABLE fresh (LIKE orders INCLUDING ALL);
    CREATE INDEX ON fresh (at); CREATE INDEX ON fresh (n);
    SELECT format('INSERT INTO %s (tenant, k, id, n) SELECT tenant, k, id, n FROM orders', unnest('{covered,partly,by_cast,fresh}'::text[])) \\gexec
    CREATE TABLE events AS SELECT at, n FROM orders;
    CREATE INDEX ON events (at);
    CREATE TABLE probes AS SELECT n % 3 AS k, timestamptz '2026-05-19' + n % 2 * interval '1 hour' AS t FROM generate_series(1, 3000) AS n;
    VACUUM ANALYZE orders, covered, partly, by_cast, events, probes; ANALYZE fresh;
    SQL
my $hours = q{generate_series(timestamptz '2026-02-01', '2026-02-02', '1 hour') AS h};
my $in_hour = q{at >= h AND at < h + '1 hour'};
is(query($node, "SELECT count(at) FROM $hours JOIN partly ON $in_hour WHERE at > '2026-01-02'"), 150, 'a partial index on the time serves a join');
is(query($node, "SET enable_bitmapscan = off; DROP INDEX covered_k_at_idx; SELECT count(at) FROM $hours JOIN covered ON $in_hour AND tenant = extract(hour FROM h)::int;"
      . 'CREATE INDEX ON covered (k, at)'), query($node, "SELECT count(*) FROM $hours JOIN events ON $in_hour AND n % 50 = extract(hour FROM h)"),
    'so does an index that includes the time');

is(ask(q{plan_values(path => 'strict $.** ? (exists (@."Relation Name"))."Node Type"', query =>},
        q{SELECT count(*) FROM covered WHERE tenant = 1 AND at > '2026-02-15'}), '{"Index Only Scan"}', "the user's covering index stays covering");
is(ask('tables_read(', q{SELECT count(*) FROM covered WHERE tenant = 1 AND at > '2026-04-15'}), '{covered_p20260401,covered_p20260501}', 'beside pruning');
is(ask(q{uses_node('Index Only Scan',}, q{SELECT count(*) FROM orders WHERE at BETWEEN '2026-02-01' AND '2026-02-10'}), 't',
    'with exact bounds, the time need not be read');
is(ask(q{plan_values(path => 'strict $.**.Filter', query =>}, q{SELECT * FROM orders WHERE at > now() - interval '99 years' AND at < '2026-01-05'},
        'SET enable_indexscan = off;'), '{}', 'nor be checked for each row of a bitmap scan');
reads_at_most(2, q{SELECT * FROM orders JOIN (SELECT at AS t, sum(n) FROM events GROUP BY 1) s ON t = at WHERE at = '2026-02-01'});
reads_at_most(3, 'SELECT min(n) FROM fresh WHERE at = (SELECT max(at) FROM fresh)');
reads_at_most(200, q{SELECT * FROM generate_series(timestamptz '2026-01-01', '2026-01-01', '1 hour') AS h, by_cast}
      . q{ WHERE tenant = 1 + extract(hour FROM h)::int AND id::timestamptz >= h AND id::timestamptz < h + '1 hour'},
    'SET enable_hashjoin = off; SET enable_mergejoin = off; SET enable_material = off;');
my $probed = 'SELECT count(n) FROM probes p JOIN covered c ON c.k = p.k AND at > t';
is(ask(q{uses_node('Memoize',}, $probed, 'SET enable_hashjoin = off; SET enable_mergejoin = off;'), 't', 'Memoize survives pruning by a join');
like(query($node, "EXPLAIN ANALYZE SELECT count(n) FROM $hours JOIN covered ON $in_hour"), qr/covered_p20260501.*never executed/, 'which skips partitions');

# Three shares of a third add up to more than 1 in the statistics.
is(query($node, <<~'SQL'), 6, 'an id with few values can be estimated');
    CREATE TABLE thirds AS SELECT id FROM (SELECT gen_ulid() AS id FROM generate_series(1, 3)) AS s, generate_series(1, 2);
    ANALYZE thirds;
    SELECT count(*) FROM thirds WHERE id > ulid_floor('2020-01-01')
    SQL

query($node, <<~"SQL");
    CREATE TABLE tree ($columns) PARTITION BY LIST (tenant);
    CREATE TABLE calm PARTITION OF tree FOR VALUES IN (1) PARTITION BY RANGE (id);
    CREATE TABLE busy PARTITION OF tree FOR VALUES IN (2) PARTITION BY RANGE (id);
    SELECT id_create_partitions('calm', '1 month', '2026-01-01', '2026-05-31');
    INSERT INTO tree SELECT 1, k, id FROM orders WHERE n % 100 = 0;
    CREATE INDEX ON tree (id);
    SQL
my $recent = q{SELECT count(*) FROM tree WHERE tenant = 1 AND at >= '2026-04-01'};
my $count = query($node, $recent);
is(query($node, "$recent; ALTER TABLE tree DROP at, ADD at timestamptz GENERATED ALWAYS AS (id::timestamptz) STORED; $recent"),
    "$count\n$count", 'the time can be dropped and added again');

# A wrong count divides by zero.
my $check = "SELECT 1 / (count(*) = $count)::int FROM tree WHERE tenant = 1 AND at >= '2026-04-01'";
my $readers = Traffic->start($node, 3, $check, "DO \$\$ BEGIN EXECUTE \$q\$$check\$q\$; END \$\$");
my $own_expression = query($node, 'SHOW server_version_num') >= 170_000 ? q{ALTER TABLE leaf ALTER at SET EXPRESSION AS (timestamptz 'epoch');} : '';
is(error_of($node, <<~"SQL" x 100), '', 'another connection attaches, alters, detaches and drops partitions');
    CREATE TABLE twig (LIKE tree INCLUDING GENERATED) PARTITION BY HASH (k);
    CREATE TABLE leaf PARTITION OF twig FOR VALUES WITH (MODULUS 1, REMAINDER 0);
    ALTER TABLE busy ATTACH PARTITION twig FOR VALUES FROM (MINVALUE) TO (ulid_floor('2026-01-01'));
    CREATE TABLE rest PARTITION OF busy DEFAULT;
    ALTER TABLE leaf ADD CHECK (id > ulid_floor('2020-01-01')); $own_expression
    DROP TABLE rest;
    ALTER TABLE busy DETACH PARTITION twig;
    CREATE TABLE later PARTITION OF calm FOR VALUES FROM (ulid_floor('2027-01-01')) TO (MAXVALUE);
    DROP TABLE twig, later;
    SQL
$readers->none_failed('and no query fails, or counts wrongly');

done_testing();
