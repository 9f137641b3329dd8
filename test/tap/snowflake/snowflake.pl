# Snowflake never gives a duplicate.
use strict;
use warnings;

use FakeClock;
use Servers qw(start_server start_standby query error_of start_pgbench send_query kill_server);
use Test::More;

my $node = start_server('real_clock');
my ($hint) = error_of($node, 'SELECT gen_snowflake()') =~ /^HINT: .*?one by one: (.*)$/m;
query($node, $hint);
ok($node->poll_query_until('postgres', 'SELECT snowflake_node(gen_snowflake()) = 1'),
    'the hint for an unset node works as given');

query($node, 'CREATE UNLOGGED TABLE raced (id bigint)');
ok(start_pgbench($node, 4, 2, <<~'SQL')->finish, 'four connections race');
    INSERT INTO raced SELECT unnest(array_agg(gen_snowflake())) FROM generate_series(1, 50000)
    SQL
is(query($node, 'SELECT count(DISTINCT id) FROM raced'), 400_000, 'and get distinct ids');
$node->stop;

my $clock = FakeClock->new;
my $primary = start_server('primary', clock => $clock, init => { allows_streaming => 1 },
    conf => "ulid.snowflake_node = 7\nwal_writer_delay = 10s");
query($primary, 'CREATE DATABASE other');
query($primary, 'CREATE EXTENSION ulid', 'other');

my $draw = 'SELECT gen_snowflake()';
my $refusal = qr/55000: system clock is too far behind.*new node number.*snowflake_reset\(\)/s;

sub set_behind {
    my ($its_clock, $id, $seconds) = @_;
    my $id_time = (($id >> 22) + 1_288_834_974_657) / 1000;
    return $its_clock->set(sprintf '%+d', $id_time - $seconds - time);
}

sub clock_is_behind {
    my ($server, $id) = @_;
    return is(query($server, "SELECT clock_timestamp() < snowflake_to_timestamptz($id)"),
        't', 'the clock is behind the last id');
}

$clock->pause_checkpointer($primary);

# On a frozen clock, any wait would last for ever.
$clock->set('2039-01-01 00:00:00');
query($primary, 'CREATE TABLE raced (id bigint)');
ok(start_pgbench($primary, 4, 4, "INSERT INTO raced $draw FROM generate_series(1, 256)")->finish,
    'four connections race within one millisecond');
is(query($primary, 'SELECT count(DISTINCT id), max(id) - min(id) FROM raced'), '4096|4095', 'and use each of its ids once');

$clock->set('2040-01-01 00:00:00');
my $first = query($primary, $draw);
is(query($primary, $draw), $first + 1, 'a later connection does not wait for the lease');
my $waiter = $primary->background_psql('postgres', on_error_stop => 0);
send_query($waiter, "$draw FROM generate_series(1, 5000)");
ok($primary->poll_query_until('postgres', <<~'SQL'), 'after 4,096 ids it waits');
    SELECT pg_cancel_backend(pid) FROM pg_stat_activity WHERE state = 'active' AND query ~ '^SELECT gen_snowflake'
    SQL
is($waiter->query('\echo :LAST_ERROR_SQLSTATE'), '57014', 'and can be cancelled');
$waiter->quit;

$clock->set('+0');
$clock->resume_checkpointer;
like(error_of($primary, $draw), $refusal, 'after a clock that ran years fast, it refuses');
query($primary, 'SELECT snowflake_reset()', 'other');
ok(query($primary, $draw, 'other'), 'a reset frees its own database');
like(error_of($primary, $draw), $refusal, "but not another database's lease");
query($primary, 'SELECT snowflake_reset()');
my $latest = query($primary, $draw);

set_behind($clock, $latest, 8);
like(error_of($primary, "SET statement_timeout = 100; $draw"), qr/57014/, 'the wait obeys statement_timeout');
clock_is_behind($primary, $latest);

# The lease is renewed in a transaction that never commits, and nothing else flushes the log.
$clock->set('+60');
my $doomed = $primary->background_psql('postgres');
my $uncommitted = $doomed->query_safe('BEGIN; SELECT max(gen_snowflake()) FROM generate_series(1, 100)');
kill_server($primary);
$doomed->{run}->kill_kill;
$clock->set('+0');
$clock->start($primary);
like(error_of($primary, $draw), $refusal, 'after kill -9, with the clock a minute back, it refuses');
set_behind($clock, $uncommitted, 4);
clock_is_behind($primary, $uncommitted);
cmp_ok(query($primary, $draw), '>', $uncommitted, 'a few seconds back, it waits out the uncommitted ids');

my $standby_clock = FakeClock->new;
my $standby = start_standby($primary, $standby_clock);
$clock->set('+120');
$latest = query($primary, "BEGIN; $draw; ROLLBACK");
like(error_of($standby, $draw), qr/25006/, 'a standby refuses');
$primary->wait_for_catchup($standby, 'replay', $primary->lsn('flush'));
$primary->stop('immediate');
set_behind($standby_clock, $latest, 5);
$standby->promote;
clock_is_behind($standby, $latest);
cmp_ok(query($standby, $draw), '>', $latest, 'once promoted, it goes on beyond the old primary');

done_testing();
