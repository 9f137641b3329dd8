# uuid_v7_last_ops serves a partition key, and changes nothing for a column that does not use it.
use strict;
use warnings;

use Plans qw(partitions_read reads_at_most);
use PostgreSQL::Test::Utils;
use Servers qw(start_planner_server query);
use Test::More;

my $node = start_planner_server('v7_last', "max_parallel_workers_per_gather = 0\nwal_level = logical\nmax_wal_senders = 4");
Plans::use_server($node);

query($node, <<~'SQL');
    CREATE TABLE a AS SELECT CASE WHEN n % 2 = 0 THEN md5(n::text)::uuid ELSE uuidv7_floor(to_timestamp(n * 1e5)) END AS id, n FROM generate_series(1, 5000) AS n;
    ALTER TABLE a ADD PRIMARY KEY (id);
    CREATE TABLE b AS SELECT id::ulid, n FROM a WHERE n % 3 = 0; CREATE INDEX ON b (id, n);
    CREATE TABLE c (LIKE a INCLUDING ALL) PARTITION BY RANGE (id);
    CREATE TABLE c1 PARTITION OF c FOR VALUES FROM (MINVALUE) TO ('80000000-0000-0000-0000-000000000000');
    CREATE TABLE c2 PARTITION OF c FOR VALUES FROM ('80000000-0000-0000-0000-000000000000') TO (MAXVALUE);
    INSERT INTO c TABLE a; VACUUM ANALYZE a, b, c;
    SQL
my $some = q{md5('2')::uuid};
my @queries = ('TABLE a ORDER BY id', 'TABLE c ORDER BY id DESC', 'SELECT DISTINCT id FROM c', 'SELECT id, count(*) FROM a GROUP BY id', 'SELECT id FROM a UNION SELECT id FROM c',
    'SELECT id FROM a EXCEPT SELECT id FROM c', 'SELECT * FROM a JOIN c USING (id) ORDER BY id', 'SELECT * FROM a FULL JOIN c USING (id)', 'SELECT * FROM a JOIN b ON a.id = b.id',
    'SELECT * FROM c JOIN c AS d USING (id)', 'SELECT * FROM a WHERE id IN (SELECT id FROM c WHERE n < 9)', "SELECT * FROM c WHERE id = $some",
    "SELECT * FROM c WHERE id >= $some", "SELECT * FROM c WHERE (id, n) > ($some, 1) AND id <> $some", "SELECT * FROM a JOIN c USING (id) WHERE id = $some",
    'SELECT id, rank() OVER (PARTITION BY id ORDER BY n) FROM c');
for my $settings ('', 'SET enable_hashjoin = off; SET enable_nestloop = off; SET enable_hashagg = off; SET enable_partitionwise_join = on;') {
    my $answers = join '', $settings, map { "EXPLAIN $_; SELECT md5(array_agg(r)::text) FROM ($_) AS r;" } @queries;
    my $without = 'BEGIN; ALTER EXTENSION ulid DROP OPERATOR FAMILY uuid_v7_last_ops USING btree; ALTER EXTENSION ulid DROP OPERATOR CLASS uuid_v7_last_ops USING btree;'
      . 'DROP OPERATOR FAMILY uuid_v7_last_ops USING btree;';
    is(query($node, $answers), query($node, "$without $answers"), "other tables have the plans and the rows that they have without the class: $settings");
}

# Ten days, of which the first partition has two, and the old keys.
my $table = <<~'SQL';
    CREATE TABLE orders (id uuid PRIMARY KEY, at timestamptz NOT NULL, up uuid REFERENCES orders, CHECK (id_time_within(id, at, '1 min', '2026-01-02')))
        PARTITION BY RANGE (id uuid_v7_last_ops);
    CREATE TABLE orders_first PARTITION OF orders FOR VALUES FROM (MINVALUE) TO (uuidv7_floor('2026-01-03'));
    SELECT id_create_partitions('orders', '1 day', '2026-01-01', '2026-01-10');
    SQL
my $among_the_fourth = q{'019b8800-0000-4000-8000-000000000000'};
query($node, <<~"SQL");
    $table
    CREATE INDEX ON orders (up);
    INSERT INTO orders SELECT gen_uuidv7(t)::uuid, t FROM generate_series(timestamptz '2026-01-01', '2026-01-10 23:00', '5 min') AS t;
    INSERT INTO orders VALUES ($among_the_fourth, '2025-01-01', $among_the_fourth), ('ffffffff-ffff-ffff-ffff-ffffffffffff', '2025-01-01', NULL);
    ANALYZE orders;
    SQL
my $generic = q{LOAD 'ulid'; SET plan_cache_mode = force_generic_plan;};
sub reads { my ($expected, $sql, $before) = @_; return is(join(' ', partitions_read($sql, $before // $generic)) =~ s/orders_(p202601)?//gr, $expected, $sql) }
reads('first', "SELECT FROM orders WHERE id = $among_the_fourth");
reads('05', "SELECT FROM orders WHERE $_") for q{at BETWEEN '2026-01-05 10:00' AND '2026-01-05 14:00'}, q{uuidv7_time(id)::date = '2026-01-05'};
reads('10', "SELECT FROM orders WHERE $_") for q{uuidv7_time(id) BETWEEN '2026-01-10' AND 'infinity'}, qq{(at, id) > ('2026-01-10 12:00', $among_the_fourth)};
reads('05', q{EXECUTE p('2026-01-05 10:00')}, "$generic PREPARE p(timestamptz) AS SELECT FROM orders WHERE at >= \$1 AND at < \$1 + '1 hour';");
reads_at_most(20, q{SELECT * FROM orders WHERE uuidv7_time(id) < '2026-02-01' ORDER BY uuidv7_time(id) DESC LIMIT 20});

# A copy by a dump, and one by a subscription.
query($node, q{CREATE DATABASE restored; CREATE DATABASE subscriber; CREATE PUBLICATION shop FOR TABLE orders WITH (publish_via_partition_root);
    SELECT pg_create_logical_replication_slot('shop', 'pgoutput')});
query($node, 'CREATE EXTENSION ulid', $_) for qw(restored subscriber);
query($node, (run_command(['pg_dump', '--table=orders*', '--no-publications', $node->connstr('postgres')]))[0], 'restored');
query($node, "$table CREATE SUBSCRIPTION shop CONNECTION '@{[ $node->connstr ]} dbname=postgres' PUBLICATION shop WITH (create_slot = false)", 'subscriber');
$node->wait_for_subscription_sync($node, 'shop', 'subscriber');
query($node, 'UPDATE orders SET up = up');
$node->wait_for_catchup('shop');
my $places = 'SELECT tableoid::regclass::text, md5(array_agg(o ORDER BY id)::text) FROM orders AS o GROUP BY 1 ORDER BY 1';
is(query($node, $places, $_), query($node, $places), "$_: each row is in the same partition") for qw(restored subscriber);

# The routines.
is(query($node, q{SELECT since, until FROM id_partitions('orders') LIMIT 1}), '-infinity|2026-01-03 00:00:00+00', 'the partitions are listed');
my ($status, $dropped, $warnings) = $node->psql('postgres', <<~'SQL');
    BEGIN; SELECT string_agg(name, ' ') FROM id_drop_partitions('orders', '2026-01-05') AS name; COMMIT;
    SQL
is($dropped, 'orders_p20260103 orders_p20260104', 'later ones expire, although a reference to an old key lies among their keys');
like($warnings, qr/keeping partition "orders_first"/, 'and the first stays');
is(query($node, q{DELETE FROM orders WHERE uuidv7_time(id) IS NULL; SELECT id_drop_partitions('orders', '2026-01-05')}), 'orders_first', 'until its old keys have gone');
is(query($node, <<~"SQL"), 'orders_p20260104', 'an old key in a default partition is in no new range');
    CREATE TABLE strays PARTITION OF orders DEFAULT; INSERT INTO orders VALUES ($among_the_fourth, '2025-01-01');
    SELECT id_create_partitions('orders', '1 day', '2026-01-04', '2026-01-04');
    SQL

done_testing();
