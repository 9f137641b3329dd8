# The steps of docs/updating.md, from the library in RELEASED_LIBRARY, whose version is RELEASE.
# scripts/test-upgrade runs it.
use strict;
use warnings;

use EveryFeature qw(load_every_feature update_extensions fingerprint is_whole);
use Libraries qw(spare_library install);
use Servers qw(new_server query start_pgbench wait_for_waiters);
use Test::More;

my $node = new_server('two_libraries', conf => 'ulid.snowflake_node = 1');
$node->start;
my $current = spare_library($node);
install($ENV{RELEASED_LIBRARY});
load_every_feature($node, 'postgres', $ENV{RELEASE});
my $original = fingerprint($node, 'postgres');
query($node, <<~'SQL');
    CREATE SCHEMA side_by_side;
    CREATE SEQUENCE side_by_side.steps;
    CREATE TABLE side_by_side.draws (old boolean, began int, u ids.ulid, m ids.ulid, six uuid, s bigint, ended int, o ids.objectid);
    SQL

# Each client loads the library, and then waits at the gate. The kernel tells which file it has.
my $gate = $node->background_psql('postgres');
$gate->query_safe('SELECT pg_advisory_lock(1)');
my $draw = <<~'SQL';
    SET search_path = side_by_side, ids;
    SELECT gen_ulid(), pg_advisory_xact_lock_shared(1);
    INSERT INTO draws
        SELECT (SELECT pg_read_file('/proc/self/maps') ~ 'ulid.so .deleted'), nextval('steps'), gen_ulid(),
               gen_monotonic_ulid(), gen_uuidv6(), gen_snowflake(), nextval('steps'), gen_objectid()
        FROM generate_series(1, 1000);
    SQL
my @clients = start_pgbench($node, 2, 25, $draw);
ok(wait_for_waiters($node, 2), 'two connections have the released library');
install($current);
push @clients, start_pgbench($node, 2, 25, $draw);
ok(wait_for_waiters($node, 4), 'and two the new one');
$gate->quit;
is((grep { $_->finish } @clients), 2, 'all draw ids');

is(query($node, <<~'SQL'), '50000|t|100000|100000|t', 'side by side, with one state and no repeated id');
    SELECT count(*) FILTER (WHERE old), max(began) FILTER (WHERE old) > min(began) FILTER (WHERE NOT old),
           count(DISTINCT s), count(DISTINCT o), count(DISTINCT substr(o::bytea, 5, 5)) <= 2
    FROM side_by_side.draws
    SQL
is(query($node, <<~"SQL"), 0, "in one order of $_") for qw(u m six s);
    SELECT count(*) FROM (SELECT *, max(began) OVER (ORDER BY $_) AS latest FROM side_by_side.draws) AS d WHERE ended < latest
    SQL

is_whole($node, 'postgres', $original, 'on renewed connections');
my $open = $node->background_psql('postgres');
my $recent = q{SELECT count(*) FROM ulid_rows WHERE made >= '2026-01-02 00:00+00'};
my $count = $open->query_safe($recent);
query($node, 'SET SESSION AUTHORIZATION owner;' . update_extensions());
is($open->query_safe($recent), $count, 'a connection goes on through the update');
$open->quit;
is_whole($node, 'postgres', $original, 'updated');

done_testing();
