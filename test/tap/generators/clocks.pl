# What the generators do when the clock is wrong. snowflake.pl covers Snowflake.
use strict;
use warnings;

use FakeClock;
use PostgreSQL::Test::Utils;
use Servers qw(start_server query error_of start_pgbench);
use Test::More;

my $clock = FakeClock->new;
my $node = start_server('clocks', clock => $clock);
$clock->pause_checkpointer($node);
my $old = $node->background_psql('postgres');
$old->query_safe(<<~'SQL');
    SET client_min_messages = error;
    CREATE TABLE draws (
        n serial, at timestamptz DEFAULT clock_timestamp(),
        u ulid UNIQUE DEFAULT gen_ulid(), v uuidv7 UNIQUE DEFAULT gen_uuidv7(),
        m ulid UNIQUE DEFAULT gen_monotonic_ulid(), one uuid UNIQUE DEFAULT gen_uuidv1(),
        six uuid UNIQUE DEFAULT gen_uuidv6(), o objectid UNIQUE DEFAULT gen_objectid());
    CREATE VIEW steps AS
        SELECT b.n, b.at - a.at AS step,
               b.u > a.u AND b.v > a.v AND b.m > a.m AND b.six > a.six AND b.o >= a.o::timestamptz AS ordered,
               (SELECT bool_and(t BETWEEN b.at - interval '1 s' AND b.at + interval '3 s')
                FROM unnest(ARRAY[b.u::timestamptz, b.v::timestamptz, b.m::timestamptz, b.o::timestamptz,
                                  uuid_to_timestamptz(b.one), uuid_to_timestamptz(b.six)]) AS t) AS on_time
        FROM draws a JOIN draws b ON b.n = a.n + 1;
    SQL

my $draw = 'INSERT INTO draws DEFAULT VALUES';

# Steps the clock between two draws. Then the old connection and new ones take turns.
sub after_step {
    my ($setting, $least, $most) = @_;
    my $log_start = -s $node->logfile;
    my $before = $old->query_safe("$draw RETURNING n");
    $clock->set($setting);
    for (1 .. 3) {
        $old->query_safe($draw);
        query($node, $draw);
    }
    is(query($node, "SELECT step BETWEEN '$least' AND '$most' FROM steps WHERE n = $before + 1"),
        't', "the clock was set to $setting");
    my ($kept_order, $on_time) = split /\|/, query($node, "SELECT ordered, on_time FROM steps WHERE n = $before + 1");
    is(query($node, "SELECT bool_and(ordered) FROM steps WHERE n > $before + 1"), 't', 'later ids are in order');
    my $warnings = () = slurp_file($node->logfile, $log_start) =~ /WARNING: +system clock moved back/g;
    return { kept_order => $kept_order, on_time => $on_time, warnings => $warnings };
}

# There are four states, each of which warns once: ulid and uuidv7, monotonic, v1 and v6, objectid.
my $followed = { kept_order => 'f', on_time => 't', warnings => 4 };
is_deeply(after_step('-5', '-5 s', '-1 s'), { kept_order => 't', on_time => 'f', warnings => 0 },
    'back 5 s: the generators count on');
is(error_of($node, "CALL id_horizon('draws', gen_$_())"), '', "and the horizon takes gen_$_(), which is now ahead of the clock")
  for qw(ulid uuidv7 monotonic_ulid uuidv6 objectid);
is_deeply(after_step('-1h', '-60 min', '-59 min'), $followed, 'back an hour: they follow, and warn');
is_deeply(after_step('+1y', '365 days', '366 days'), { kept_order => 't', on_time => 't', warnings => 0 },
    'a year ahead: they follow');
is_deeply(after_step('+0', '-365 days', '-364 days'), $followed, 'corrected: they come back');

# Some of these have always read the clock before a step, and write after it.
query($node, 'CREATE TABLE finished ()');
my $log_start = -s $node->logfile;
my $crowd = start_pgbench($node, 30, 1, <<~'SQL');
    SET client_min_messages = error;
    DO 'BEGIN WHILE NOT EXISTS (TABLE finished) LOOP PERFORM gen_ulid() FROM generate_series(1, 100); END LOOP; END'
    SQL
ok($node->poll_query_until('postgres', q{SELECT count(*) = 30 FROM pg_stat_activity WHERE query ~ '^DO'}),
    'thirty connections draw ids');
$clock->set('-1h');
query($node, 'SELECT gen_ulid(); INSERT INTO finished DEFAULT VALUES');
ok($crowd->finish, 'while the clock steps back an hour');
is(scalar(() = slurp_file($node->logfile, $log_start) =~ /WARNING: +system clock moved back/g), 1, 'it is followed once');

$clock->set('2100-01-01 00:00:00');
is(query($node, <<~'SQL'), '1|t|t|t', 'frozen: 70,000 ids carry past the clock, in order');
    TRUNCATE draws;
    INSERT INTO draws SELECT FROM generate_series(1, 70000);
    SELECT count(DISTINCT at), max(u) > max(at), max(m) <= max(at), (SELECT bool_and(ordered) FROM steps) FROM draws;
    SQL

$clock->set('2107-01-01 00:00:00');
like(error_of($node, 'SELECT gen_objectid()'), qr/22008.*reads 2107/s, 'after 2106: objectid does not wrap');

$clock->set('-100y');
is($old->query_safe(q{SELECT clock_timestamp() < 'epoch'}), 't', 'the clock is before 1970');
for my $generator (qw(ulid uuidv7 monotonic_ulid uuidv1 uuidv6 objectid xid snowflake)) {
    like(error_of($node, "SET ulid.snowflake_node = 1; SELECT gen_$generator()"),
        qr/22008: system clock is out of range/, "gen_$generator refuses");
}
is(query($node, 'SELECT length(gen_uuidv4()::text), length(gen_nanoid())'), '36|21', 'random ids need no clock');

$clock->set('+0');
is($old->query_safe("$draw RETURNING u::timestamptz - at < '3 s'"), 't', 'afterwards, all is well');
$old->quit;
$clock->resume_checkpointer;

done_testing();
