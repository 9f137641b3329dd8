# A statement that waits for another transaction's change to a row, and checks the row again, misses no row.
use strict;
use warnings;

use Gate 'start_gate_server';
use Servers qw(query send_query wait_for_waiters);
use Test::More;

my $node = start_gate_server('recheck');
my ($first, $second) = map { $node->background_psql('postgres') } 1 .. 2;

# The date prunes when the statement starts, and the subquery while it runs.
my $window = q{at >= '2026-02-10'::date AND at < (SELECT timestamptz '2026-02-10 06:00')};
for my $statement ("UPDATE events SET k = k WHERE $window; SELECT :ROW_COUNT", "DELETE FROM events WHERE $window; SELECT :ROW_COUNT",
    "WITH changed AS (UPDATE events SET k = k WHERE $window RETURNING 1) SELECT count(*) FROM changed",
    "WITH changed AS (DELETE FROM orders WHERE id IN (SELECT id FROM events WHERE $window FOR UPDATE) RETURNING 1) SELECT count(*) FROM changed",
    "SELECT count(*) FROM (SELECT FROM events WHERE $window FOR UPDATE) AS locked")
{
    $first->query_safe(q{BEGIN; UPDATE events SET k = k WHERE at IN ('2026-02-10 00:00', '2026-02-10 03:00')});
    send_query($second, "BEGIN; $statement");
    ok(wait_for_waiters($node, 1), 'it waits');
    $first->query_safe('COMMIT');
    is($second->query_safe('ROLLBACK'), 6, $statement);
}
$_->quit for $first, $second;

done_testing();
