# Order and uniqueness across connections and parallel workers, with the library preloaded or not.
use strict;
use warnings;

use PostgreSQL::Test::Utils;
use Servers qw(start_server query error_of start_pgbench wait_for_waiters);
use Test::More;

my @ordered = qw(gen_ulid gen_uuidv7 gen_monotonic_ulid gen_uuidv6);

sub hundred_first_calls {
    my ($node) = @_;
    query($node, 'CREATE TABLE firsts (u ulid, v4 uuid, o objectid)');
    my $gate = $node->background_psql('postgres');
    $gate->query_safe('SELECT pg_advisory_lock(1)');
    my $clients = start_pgbench($node, 100, 1,
        'SELECT pg_advisory_lock_shared(1); INSERT INTO firsts SELECT gen_ulid(), gen_uuidv4(), gen_objectid();');
    ok(wait_for_waiters($node, 100), 'a hundred connections wait to make their first call');
    $gate->quit;
    ok($clients->finish, 'all succeed');

    # The process bits change if the counter happens to wrap.
    is(query($node, <<~'SQL'), '100|100|t', 'they share one state');
        SELECT count(DISTINCT substr(u::bytea, 1, 8)), count(DISTINCT substr(o::bytea, 10)),
               count(DISTINCT substr(o::bytea, 5, 5)) <= 2 FROM firsts
        SQL
    is(query($node, 'SELECT count(DISTINCT substr(u::bytea, 9)), count(DISTINCT v4) FROM firsts'),
        '100|100', 'and no random bytes');
    return;
}

sub taking_turns {
    my ($node) = @_;
    query($node, 'CREATE DATABASE other');
    query($node, 'CREATE EXTENSION ulid', 'other');
    my @connections = map { $node->background_psql($_) } qw(postgres other);
    for my $generator (@ordered) {
        my @ids = map { $connections[ $_ % 2 ]->query_safe("SELECT $generator()") } 1 .. 60;
        is((grep { $ids[ $_ - 1 ] ge $ids[$_] } 1 .. $#ids), 0, "$generator: two databases take turns");
    }
    $_->quit for @connections;
    return;
}

# A sequence brackets each draw. If one draw ended before another began, its id must be smaller.
sub racing {
    my ($node, $generator) = @_;
    query($node, 'CREATE SEQUENCE steps; CREATE UNLOGGED TABLE raced (began int, id uuid, ended int)');
    my $clients = start_pgbench($node, 4, 5,
        "INSERT INTO raced SELECT nextval('steps'), $generator(), nextval('steps') FROM generate_series(1, 2500)");
    ok($clients->finish, "$generator: four connections race");
    is(query($node, <<~'SQL'), '50000|0', "$generator: the ids are distinct and in order");
        SELECT count(DISTINCT id), count(*) FILTER (WHERE ended < latest_begin)
        FROM (SELECT *, max(began) OVER (ORDER BY id) AS latest_begin FROM raced) AS draws;
        DROP TABLE raced; DROP SEQUENCE steps;
        SQL
    return;
}

sub in_parallel_workers {
    my ($node) = @_;
    is(query($node, <<~'SQL'), 't|100000|100000|t', 'parallel workers draw from the same order');
        CREATE FUNCTION pid() RETURNS int LANGUAGE plpgsql PARALLEL SAFE AS 'BEGIN RETURN pg_backend_pid(); END';
        CREATE TABLE numbers WITH (parallel_workers = 3) AS SELECT generate_series(1, 100000);
        SET parallel_setup_cost = 0; SET parallel_tuple_cost = 0; SET parallel_leader_participation = off;
        SELECT gen_ulid() AS before \gset
        CREATE TABLE drawn AS SELECT pid(), gen_ulid() AS u, gen_uuidv7() AS v FROM numbers;
        SELECT bool_and(pid <> pg_backend_pid()), count(DISTINCT substr(u::bytea, 1, 8)), count(DISTINCT v),
               min(u) > :'before' AND max(u) < gen_ulid() FROM drawn;
        SQL
    return;
}

my $node = start_server('on_demand', conf => 'max_connections = 110');
hundred_first_calls($node);
taking_turns($node);
racing($node, $_) for @ordered;
in_parallel_workers($node);
for my $case (['gen_ulid()', 'keeping'], ['ulid_floor(now())', 'giving up']) {
    my ($id, $verdict) = @$case;
    like(error_of($node, <<~"SQL"), qr/ulid: $verdict abbreviated keys/, "a sort of $id: $verdict abbreviated keys");
        CREATE TEMP TABLE ids AS SELECT $id AS id, n FROM generate_series(1, 30000) AS n;
        SET trace_sort = on; SET client_min_messages = log;
        SELECT * FROM ids ORDER BY id OFFSET 30000;
        SQL
}
$node->stop;

# Here the postmaster has random bytes in its pool, which no connection may inherit.
my $drawer = PostgreSQL::Test::Utils::tempdir . '/drawer.so';
system_or_bail(qw(c++ -std=c++17 -w -shared -fPIC -Isrc -idirafter src/pg/server/stand_in),
    "-I$ENV{SERVER_INCLUDES}", '-o', $drawer, 'test/tap/lib/draw_in_postmaster.cpp');
$node = start_server('preloaded', conf => "max_connections = 110\nshared_preload_libraries = 'ulid, $drawer'");
hundred_first_calls($node);
in_parallel_workers($node);

done_testing();
