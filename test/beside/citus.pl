# A coordinator and two workers, set up by the SQL in docs/sharding.md. PG_CONFIG's server must have Citus.
use strict;
use warnings;

use Manual 'code_blocks';
use Servers qw(new_server query error_of);
use Test::More;

my $conf = "shared_preload_libraries = citus\ncitus.enable_statistics_collection = off\nlisten_addresses = '127.0.0.1'\n"
  . "citus.local_hostname = '127.0.0.1'\nmax_connections = 100\nmax_prepared_transactions = 100\nwal_level = logical\nmax_wal_senders = 10\ncitus.shard_count = 4";
my ($coordinator, @workers) = map { new_server($_, conf => $conf) } qw(coordinator first second);
for my $node ($coordinator, @workers) {
    $node->start;
    query($node, 'CREATE EXTENSION citus');
}
query($coordinator, "SELECT citus_set_coordinator_host('127.0.0.1', " . $coordinator->port . ')');
query($coordinator, "SELECT citus_add_node('127.0.0.1', " . $_->port . ')') for @workers;
sub on_citus { my ($sql) = @_; return query($coordinator, $sql) }

# The tables are made and filled at 1.0.
on_citus(join('', code_blocks('docs/sharding.md', 'sql', 'Citus')) =~ s/CREATE EXTENSION ulid/$& VERSION '1.0'/r);
on_citus(<<~'SQL');
    INSERT INTO orders SELECT gen_ulid(timestamptz '2026-01-01' + n * interval '1 min'), n FROM generate_series(1, 20000) AS n;
    INSERT INTO events (id, order_id) SELECT gen_ulid(now()), id FROM orders LIMIT 1000;
    ANALYZE orders;
    ALTER EXTENSION ulid UPDATE;
    CREATE EXTENSION ulid_typeid;
    SQL
is(query($_, q{SELECT string_agg(extversion, ' ') FROM pg_extension WHERE extname ~ '^ulid'}), '1.4 1.4', 'the update reaches ' . $_->name)
  for @workers;
is(on_citus('SELECT count(*) FROM orders JOIN events ON order_id = orders.id'), 1000, 'the rows are there, and join');
like(error_of($coordinator, 'INSERT INTO events (order_id) VALUES (gen_ulid())'), qr/23503/, 'the foreign key holds');

for my $case (['ulid', 'gen_ulid()', 'uuid'], ['uuidv7', 'gen_uuidv7()', 'uuid'], ['objectid', 'gen_objectid()'], ['typeid', q{gen_typeid('a')}]) {
    my ($type, $generator, @others) = @$case;
    on_citus("CREATE TABLE by_$type (id $type PRIMARY KEY DEFAULT $generator, n int); SELECT create_distributed_table('by_$type', 'id');"
          . "COPY by_$type (n) FROM stdin;\n" . join('', map { "$_\n" } 1 .. 200) . "\\.\n");
    is(on_citus("SELECT count(DISTINCT id) FROM by_$type"), 200, "a table is distributed by $type, and takes a COPY");
    for my $as ('text', @others) {
        my $lookup = "SELECT n FROM by_$type WHERE id = $as '" . on_citus("SELECT id::$as FROM by_$type WHERE n = 7") . q{'};
        like(on_citus("$lookup; EXPLAIN $lookup"), qr/^7\n.*Task Count: 1\n/s, "a $as value goes to one shard");
        is(on_citus("PREPARE p($as) AS SELECT n FROM by_$type WHERE id = \$1;" . ('EXECUTE p(' . ($lookup =~ s/.* = //r) . ');') x 7),
            join("\n", (7) x 7), 'so does a parameter');
    }
}

for my $time ('created_at', 'id::timestamptz') {
    for my $case ([61, q{BETWEEN '2026-01-05 10:00' AND '2026-01-05 11:00'}], [1439, q{< date '2026-01-02'}], [0, q{> '2030-01-01'}]) {
        my $sql = "SELECT count(total) FROM orders WHERE $time $case->[1]";
        is(on_citus($sql), $case->[0], $sql);
        like(on_citus("EXPLAIN $sql"), qr/Index Cond: \(+id [<>]=/, 'the workers use the key');
    }
    like(on_citus("EXPLAIN SELECT * FROM orders ORDER BY $time DESC LIMIT 5"), qr/Index Scan Backward using orders_pkey/, 'also for the order');
    is(on_citus("PREPARE p(timestamptz) AS SELECT count(*) FROM orders WHERE $time < \$1;" . q{EXECUTE p('2026-01-01 00:11');} x 7),
        join("\n", (10) x 7), 'and with a parameter');
}

is(on_citus(q{SELECT count(*) FROM id_create_partitions('events', '1 day', '2020-01-01', '2020-01-03')}), 3, 'partitions are made');
my $old_shards = q{SET citus.show_shards_for_app_name_prefixes = '*'; SELECT count(*) FROM pg_class WHERE relkind = 'r' AND relname ~ '^events_p2020\d+_\d+$'};
is(query($_, $old_shards), 6, 'with their shards on ' . $_->name) for @workers;
on_citus(q{INSERT INTO events SELECT gen_ulid('2020-01-02 12:00'), id FROM orders LIMIT 10});
is(on_citus(q{SELECT count(*) FROM id_drop_partitions('events', '2020-01-03'); SELECT count(*) FROM events}), "2\n1000", 'and dropped');
is(query($_, $old_shards), 2, 'on ' . $_->name . ' too') for @workers;

on_citus(<<~'SQL');
    CREATE TABLE plain (id uuid) PARTITION BY RANGE (id);
    SELECT create_distributed_table('plain', 'id');
    SELECT id_create_partitions('plain', '1 day', '2020-01-01', '2020-01-01');
    SQL
like(error_of($coordinator, q{SELECT id_drop_partitions('plain', now())}), qr/0A000: cannot check the UUID versions/, 'but not on a plain uuid key');
like(error_of($_, q{CALL id_horizon('orders', gen_ulid())}), qr/42809.*Citus manages it/s, 'the horizon is refused on ' . $_->name)
  for $coordinator, $workers[0];
like(error_of($_, q{CALL id_expire('orders', keep => '1 day')}), qr/42809.*Citus/s, 'id_expire is refused on ' . $_->name)
  for $coordinator, $workers[0];
like(error_of($coordinator, q{SELECT id_partition_table('orders', '1 month', '1 month')}), qr/42809/, 'and so is partitioning a distributed table');
on_citus(q{INSERT INTO events SELECT gen_ulid('2020-01-03 12:00'), id FROM orders LIMIT 10});
like(error_of($coordinator, "SELECT id_unpartition_table('events', move_rows => $_)"), qr/42809.*no partitions on this server/,
    "or going back, with move_rows $_") for qw(false true);
is(on_citus('SELECT count(*) FROM events'), 1010, 'which keeps the rows of every partition');

my $shard = on_citus(q{SELECT min(shardid) FROM pg_dist_shard_placement JOIN pg_dist_shard USING (shardid)}
      . q{WHERE logicalrelid = 'by_typeid'::regclass AND nodeport = } . $workers[0]->port);
on_citus(sprintf q{SELECT citus_move_shard_placement(%d, '127.0.0.1', %d, '127.0.0.1', %d, 'block_writes')}, $shard, map { $_->port } @workers);
is(on_citus('SELECT count(*) FROM by_typeid'), 200, 'a shard moves');

on_citus(q{CREATE TABLE flakes (id ulid, flake bigint); SELECT create_distributed_table('flakes', 'id')});
like(error_of($coordinator, 'SET ulid.snowflake_node = 1; INSERT INTO flakes SELECT id, gen_snowflake() FROM orders'),
    qr/ulid.snowflake_node is not set/, 'Snowflake ids can be drawn on the workers, which need node numbers');

done_testing();
