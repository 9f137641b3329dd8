# A table over three servers with postgres_fdw, set up as docs/sharding.md says.
use strict;
use warnings;

use FakeClock;
use List::Util 'uniq';
use Manual 'code_blocks';
use PostgreSQL::Test::Utils;
use Servers qw(new_server query);
use Test::More;

my ($on_shards, $on_coordinator) = map { slurp_file("examples/postgres_fdw/$_.sql") } qw(shard coordinator);
my ($queries) = code_blocks('docs/sharding.md', 'sql', 'postgres_fdw');
my $coordinator = new_server('coordinator');
my @shards = map { new_server("shard$_") } 0 .. 2;
my $clock = FakeClock->new;
$coordinator->start;
$clock->start($_) for @shards;
query($_, $on_shards) for @shards;
for my $number (0 .. 2) {
    my ($host, $port) = ($shards[$number]->host, $shards[$number]->port);
    $on_coordinator =~ s/host 'shard$number', dbname 'shop'/host '$host', port '$port', dbname 'postgres'/;
}
query($coordinator, "$on_coordinator $queries");

query($coordinator, 'INSERT INTO orders (total) SELECT generate_series(1, 3000)');
cmp_ok(query($_, 'SELECT count(*) FROM orders'), '>', 800, $_->name . ' has its share') for @shards;

# What each shard that is asked gets as its WHERE clause.
sub remote_filters {
    my ($statement, $before) = @_;
    my $plan = query($coordinator, ($before // '') . "EXPLAIN (VERBOSE) $statement");
    $plan =~ s/::public\.ulid//g;    # only 14 spells out a constant's type
    return [map { / WHERE (.*)/ ? $1 : 'none' } $plan =~ /Remote SQL: (.*)/g];
}

my $id = query($shards[1], 'SELECT max(id) FROM orders');
is_deeply(remote_filters("SELECT * FROM orders WHERE id = '$id'"), ["((id = '$id'))"], 'a lookup goes to one shard');
is(query($coordinator, "SELECT count(*) FROM orders WHERE id = '$id'"), 1, 'and finds the row');

my $since = 'SELECT count(total) FROM orders WHERE id >=';
is_deeply(remote_filters("$since timestamptz '2026-01-01'"),
    [("((id >= '01KDVDNA000000000000000000'))") x 3], 'a constant time is pushed down');
my $bound = [('((id >= public.ulid_lower_bound($1::timestamp with time zone)))') x 3];
my $prepare = "SET plan_cache_mode = force_generic_plan; PREPARE since AS $since \$1::timestamptz;";
is_deeply(remote_filters('EXECUTE since(now())', $prepare), $bound, 'so is a bound one');
is(query($coordinator, "$prepare EXECUTE since(now() - interval '1 hour')"), 3000, 'which finds the rows');
is_deeply(remote_filters("$since now()"), [('none') x 3], 'now() is not');
is_deeply(remote_filters("$since (SELECT now() - interval '1 hour')"), $bound, 'unless it is in a subquery');

query($coordinator, q{CREATE EXTENSION ulid_typeid; CREATE FOREIGN TABLE users (id typeid) SERVER shard0});
my $user = q{SELECT * FROM users WHERE id = 'user_01h455vb4pex5vsknk084sn02q'};
is_deeply(remote_filters($user), ['none'], 'a typeid belongs to an extension of its own');
like(remote_filters($user, q{ALTER SERVER shard0 OPTIONS (SET extensions 'ulid, ulid_typeid');})->[0], qr/id = 'user_/, 'which must be named too');

# The worst case for servers that do not coordinate: all draw in the same millisecond.
$clock->set('2040-01-01 00:00:00');
my @made = map { split /\n/, query($_, 'SELECT gen_ulid()::uuid FROM generate_series(1, 40000)') } @shards;
cmp_ok(scalar uniq(map { substr $_, 0, 18 } @made), '<', 80_000, "the servers' times and counters collide");
is(scalar uniq(@made), 120_000, 'and their ids do not');

done_testing();
