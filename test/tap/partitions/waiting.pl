# Two callers of the partition functions at once, and long work that must stay cancellable.
use strict;
use warnings;

use Servers qw(start_server query error_of start_pgbench send_query wait_for_waiters);
use Test::More;

my $node = start_server('waiting');
query($node, 'CREATE TABLE events (id ulid PRIMARY KEY) PARTITION BY RANGE (id)');

sub create_through {
    my ($day) = @_;
    return "SELECT count(*) FROM id_create_partitions('events', '1 day', '2026-01-01', '$day');";
}

my ($first, $second) = map { $node->background_psql('postgres') } 1 .. 2;
is($first->query_safe('BEGIN; ' . create_through('2026-01-03')), 3, 'one caller makes three days');
like(error_of($node, 'SET statement_timeout = 100;' . create_through('2026-01-04')),
    qr/57014/, 'waiting for it obeys statement_timeout');
send_query($second, 'BEGIN ISOLATION LEVEL REPEATABLE READ; ' . create_through('2026-01-04'));
ok(wait_for_waiters($node, 1), 'a second caller waits');
$first->query_safe('COMMIT');
is($second->query_safe('COMMIT'), 1, 'and then makes only the fourth day, although its snapshot is old');

$first->query_safe('BEGIN; SELECT FROM events');
is(query($node, 'SET lock_timeout = 1;' . create_through('2026-01-04')), 0, 'with nothing to do, no reader is in the way');
$_->quit for $first, $second;

ok(start_pgbench($node, 4, 25, <<~'SQL')->finish, 'four callers create and drop at once, with no deadlock');
    \set day random(1, 9)
    SELECT id_create_partitions('events', '1 day', '2026-01-01', '2026-01-09');
    SELECT id_drop_partitions('events', make_date(2026, 1, :day));
    SQL

my $count = q{SELECT count(*) FROM pg_inherits WHERE inhparent = 'events'::regclass};
my $before = query($node, $count);
like(error_of($node, 'SET statement_timeout = 100;' . create_through('2050-01-01')),
    qr/57014/, 'making thousands of partitions obeys statement_timeout');
is(query($node, $count), $before, 'and leaves none');

# The cancel is pending when the hashing starts. If the loop missed it, nextval() would run.
query($node, 'CREATE SEQUENCE reached');
like(error_of($node, q{SELECT id_scatter(pg_cancel_backend(pg_backend_pid())::text), nextval('reached')}),
    qr/57014/, 'hashing is cancelled');
is(query($node, 'SELECT is_called FROM reached'), 'f', 'inside its loop');

done_testing();
