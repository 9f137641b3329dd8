# The server plans our scans with its own code, which must find all that it expects in what we lend it.
use strict;
use warnings;

use Gate qw(start_gate_server plan_of same_as_off);
use Servers 'query';
use Test::More;

my $node = start_gate_server('lent_scans');
query($node, <<~'SQL');
    CREATE TABLE posts (id ulid PRIMARY KEY, tenant int, name text COLLATE "C", address inet,
                        at timestamptz GENERATED ALWAYS AS (id::timestamptz) STORED);
    INSERT INTO posts SELECT gen_ulid(timestamptz '2026-03-07 00:00Z' + i * interval '10 s'), i, md5(i::text), inet '10.0.0.0' + i
    FROM generate_series(0, 20000) AS i;
    CREATE INDEX ON posts (tenant, id);
    CREATE INDEX ON posts (name, id);
    CREATE INDEX ON posts (address, id);
    ANALYZE posts;
    SQL

# The server expands each of these by itself, and then looks in the index for the end of a histogram.
same_as_off("SELECT tenant FROM posts WHERE $_->[0], at LIMIT 2", $_->[1], $_->[0])
  for [q{(tenant, at) > (19990, '2020-01-01') ORDER BY tenant}, "19990\n19991"], [q{name LIKE 'ff%' ORDER BY name}, "18418\n7089"],
  [q{address <<= '10.0.78.0/24' ORDER BY address}, "19968\n19969"];

my $parallel = join '', 'SET max_parallel_workers_per_gather = 1;', map { "SET $_ = 0;" } qw(parallel_setup_cost min_parallel_table_scan_size);
like(plan_of(q{SELECT count(*) FROM orders WHERE k NOT IN (SELECT tenant FROM posts WHERE at > '2026-03-08' ORDER BY at LIMIT 5)}, $parallel),
    qr/Gather.*Index Scan using posts_pkey/s, 'a scan in order can run in a worker');

done_testing();
