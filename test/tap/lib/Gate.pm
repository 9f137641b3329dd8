# A server with small tables for the gate's tests, and questions about what the planner did with them.
package Gate;

use strict;
use warnings;

use Exporter 'import';
use Plans;
use PostgreSQL::Test::Utils;
use Servers qw(start_planner_server query);
use Test::More;

our @EXPORT_OK = qw(start_gate_server plan_of uses_key is_pruned same_as_off);

my $node;

# `orders` is plain. `events` and `lines` have three monthly partitions. All have the same ids, one an hour.
sub start_gate_server {
    my ($name) = @_;
    $node = start_planner_server($name, "session_preload_libraries = ulid\nmax_parallel_workers_per_gather = 0");
    Plans::use_server($node);
    query($node, <<~'SQL');
        CREATE TABLE orders (id ulid PRIMARY KEY, k int NOT NULL, at timestamptz GENERATED ALWAYS AS (id::timestamptz) STORED);
        INSERT INTO orders SELECT gen_ulid(timestamptz '2026-01-01' + n * interval '1 hour'), n % 3 FROM generate_series(0, 2159) AS n;
        CREATE TABLE events (LIKE orders INCLUDING ALL) PARTITION BY RANGE (id);
        CREATE TABLE lines (order_id ulid, sku int) PARTITION BY RANGE (order_id);
        SELECT id_create_partitions(unnest('{events,lines}'::regclass[]), '1 month', '2026-01-01', '2026-03-01');
        INSERT INTO events SELECT id, k FROM orders;
        INSERT INTO lines SELECT id, k FROM orders;
        CREATE TABLE reports (r, since) AS VALUES (1, timestamptz '2026-03-10'), (2, '2026-01-01'), (3, '2026-03-20');
        CREATE TABLE moments (k, t) AS VALUES (1, timestamptz '2026-03-10 01:00');
        VACUUM ANALYZE;
        SQL
    return $node;
}

# The statement is run, in a transaction that is rolled back. `before` is SQL to run first.
sub plan_of {
    my ($sql, $before) = @_;
    return query($node, 'BEGIN; ' . ($before // '') . "EXPLAIN (ANALYZE, COSTS OFF, TIMING OFF, SUMMARY OFF) $sql");
}

# Whether an index is searched for a range of ids. Gives 1 or 0.
sub uses_key {
    my ($sql, $before) = @_;
    return plan_of($sql, 'SET enable_seqscan = off; ' . ($before // '')) =~ /Index Cond: .*id\)?(::\w+)? [<>]=/ ? 1 : 0;
}

# Whether the partition or child of that name is left unread. It dies if there is none.
sub is_pruned {
    my ($partition, $sql, $before) = @_;
    query($node, "SELECT regclass '$partition'");
    return plan_of($sql, $before) =~ / on $partition\b.*\(actual/ ? 0 : 1;
}

# Tests that the SQL prints what it does with the rewrites off, which must be `expected`.
sub same_as_off {
    my ($sql, $expected, $name) = @_;
    local $Test::Builder::Level = $Test::Builder::Level + 1;
    my @answers = map { join '', ($node->psql('postgres', "BEGIN; SET ulid.enable_rewrites = $_; $sql"))[1, 2] } qw(off on);
    return is_deeply(\@answers, [$expected, $expected], $name);
}

1;
