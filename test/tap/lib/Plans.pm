# Questions about plans, through the helpers of sql/setup.sql. Each is the first query of a connection.
package Plans;

use strict;
use warnings;

use Exporter 'import';
use Servers 'query';
use Test::More;

our @EXPORT_OK = qw(ask reads_at_most partitions_read);

my $node;

sub use_server { ($node) = @_; return }

# The question is the start of a call, such as "rows_read(". `before` is SQL to run first.
sub ask {
    my ($question, $sql, $before) = @_;
    return query($node, ($before // '') . "SELECT $question \$q\$$sql\$q\$)");
}

# A plan that reads no row at all has lost its rows, or was given none to find.
sub reads_at_most {
    my ($most, $sql, $before) = @_;
    local $Test::Builder::Level = $Test::Builder::Level + 1;
    my $read = ask('rows_read(', $sql, $before) || 0;
    return ok($read > 0 && $read <= $most, ($before // '') . $sql) || diag "it read $read rows, and not 1 to $most";
}

# The tables that a statement really scans, in order. It is run in a transaction that is rolled back.
sub partitions_read {
    my ($sql, $before) = @_;
    my $plan = query($node, 'BEGIN; ' . ($before // '') . "EXPLAIN (ANALYZE, COSTS OFF) $sql");
    my @tables = sort $plan =~ /(?<!Bitmap Index )Scan (?:Backward )?(?:using \S+ )?on (\w+).*\(actual/g;
    return @tables;
}

1;
