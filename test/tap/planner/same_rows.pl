# What the planner adds never changes the rows, and never causes an error. Made-up transactions run on
# made-up schemas. The right answer is that with our rewrites and the server's pruning both off.
#
# SEEDS=FIRST..LAST names the schemas, and STATEMENTS is the number for each. KINDS lists the kinds of
# RandomTransactions.pm to make. QUERY_SETTINGS is SQL to run first. MOST_TABLES skips larger schemas.
use strict;
use warnings;

use Carp;
use List::Util 'head';
use PostgreSQL::Test::Utils;
use RandomSchemas;
use RandomTiedSchemas;
use RandomTransactions qw(kinds random_transaction);
use Servers qw(new_server query);
use Test::More;

my ($first, $last) = split /\.\./, $ENV{SEEDS} // '1..30';
my @kinds = $ENV{KINDS} ? split ' ', $ENV{KINDS} : kinds;
my $node = new_server('same_rows', conf => "jit = off\nshared_preload_libraries = ulid\nmax_locks_per_transaction = 256");
$node->start;
my $server = query($node, 'SHOW server_version_num');
query($node, <<~"SQL" . join '', map { slurp_file("test/tap/lib/$_.sql") } qw(elsewhere random_schemas));
    CREATE ROLE reader;
    CREATE EXTENSION ulid_typeid CASCADE;
    CREATE EXTENSION postgres_fdw;
    CREATE SERVER loopback FOREIGN DATA WRAPPER postgres_fdw OPTIONS (host '@{[ $node->host ]}', port '@{[ $node->port ]}', dbname 'postgres');
    CREATE USER MAPPING FOR PUBLIC SERVER loopback OPTIONS (user '@{[ query($node, 'SELECT user') ]}', password_required 'false');
    ALTER DEFAULT PRIVILEGES GRANT ALL ON TABLES TO reader;
    ALTER DEFAULT PRIVILEGES GRANT ALL ON SCHEMAS TO reader;
    SQL

# For each transaction, its output.
sub answers {
    my ($settings, @transactions) = @_;
    my $script = join '', map { "$_->{script}\\echo next\n" } @transactions;
    my ($output, $errors);
    my $status = eval { $node->psql('postgres', "$settings\n$script", stdout => \$output, stderr => \$errors, on_error_stop => 0) };
    note $_ for $errors =~ /ERROR: +(?!current transaction)(.*)/g;
    my @answers = split /^next\n?/m, $output;
    croak "the connection was lost at: $transactions[$#answers + ($output =~ /next\n?\z/)]{script}\n$errors" if $status // 1;
    return \@answers;
}

# Whether the statement has no right answer. PostgreSQL's own index on the time can get past a guard too.
# If a policy's bounds leave a DELETE no partition, it never asks whether its cursor is on a row. And
# postgres_fdw cannot send a time in one of the made-up zones, which only some plans ask it to.
sub is_undefined {
    my ($transaction, $ours, $right) = @_;
    return 1 if $transaction->{kind} eq 'guarded' && $right !~ /^00000$/m;
    return 1 if $transaction->{kind} eq 'cursor' && $right eq "24000\n" && $ours eq "00000\n";
    return "$ours$right" =~ /^22009$/m;
}

# The answer by sequential scans alone. PostgreSQL's index on a timestamp loses rows if it is searched
# for a timestamptz near a change to daylight saving, where the two types sort differently.
sub without_indexes {
    my ($settings, $transaction) = @_;
    $settings .= " SET enable_$_ = off;" for qw(partition_pruning indexscan indexonlyscan bitmapscan);
    return answers($settings, { script => $transaction->{script} =~ s/SET LOCAL enable_\w+ = \w+;//gr })->[0];
}

# Our estimates can make the server choose its own index on the time, which gets past a guard, or loses or repeats
# rows for a list of local times in some of the partitions.
sub is_wrong_by_own_index {
    my ($settings, $transaction, $right) = @_;
    my $has_local_list = $transaction->{kind} eq 'list' || $transaction->{script} =~ /::timestamp\[\]/;
    return 0 if $transaction->{kind} ne 'guarded' && !$has_local_list;
    $right = without_indexes("$settings SET ulid.enable_rewrites = off;", $transaction) if $has_local_list;
    my $drop = q{SELECT 'DROP INDEX ' || indexname FROM pg_indexes WHERE schemaname = current_schema AND indexdef ~ '\mat\M|time' \gexec};
    return answers($settings, { script => $transaction->{script} =~ s/^BEGIN;/BEGIN; $drop\n/r })->[0] eq $right;
}

# The plans of the first few queries.
sub plans {
    my ($settings, @transactions) = @_;
    @transactions = grep { $_->{script} =~ /^BEGIN;.* EXECUTE s/ } @transactions;
    return answers($settings, map { { script => $_->{script} =~ s/EXECUTE s/EXPLAIN (COSTS OFF) EXECUTE s/gr } } head 8, @transactions);
}

my ($total, $with_rows, $failing, $servers_own, $excused, $explained, $planned_by_us) = (0) x 7;
for my $seed ($first .. $last) {
    srand $seed;
    my $schema = ($seed % 5 < 2 ? 'RandomTiedSchemas' : 'RandomSchemas')->new(server => $server);
    next if $ENV{MOST_TABLES} && $schema->{tables} > $ENV{MOST_TABLES};
    my @transactions = map { random_transaction($schema, @kinds) } 1 .. $ENV{STATEMENTS} // 50;
    my $path = "SET search_path = s$seed, public;";
    query($node, "\\set schema s$seed\nSET client_min_messages = error; CREATE SCHEMA :schema; $path $schema->{sql}");

    my $off = "$path SET ulid.enable_rewrites = off;";
    my $right = answers("$off SET enable_partition_pruning = off;", @transactions);
    my $ours = answers($path . ($ENV{QUERY_SETTINGS} // ''), @transactions);
    my @differing = grep { $ours->[$_] ne $right->[$_] } 0 .. $#transactions;
    # The server's own pruning can lose a row or a cursor's partition, and can get past a guard.
    my %alone = map { $_ => answers($off, $transactions[$_])->[0] } @differing;
    $servers_own += grep { $ours->[$_] eq $alone{$_} } @differing;
    @differing = grep { $ours->[$_] ne $alone{$_} } @differing;
    my @wrong = grep { $alone{$_} eq $right->[$_] && without_indexes($off, $transactions[$_]) ne $ours->[$_] }
      grep { !is_undefined($transactions[$_], $ours->[$_], $right->[$_]) && !is_wrong_by_own_index($path, $transactions[$_], $right->[$_]) } @differing;
    $excused += @differing - @wrong;
    note "differs: $transactions[$_]{kind}: $transactions[$_]{script}gives\n$ours->[$_]and not\n$right->[$_]" for @differing;
    # An internal error is wrong even if it comes with the rewrites off, since our estimators still run.
    push @wrong, grep { $ours->[$_] =~ /^XX/m } 0 .. $#transactions;
    if (!is(scalar @wrong, 0, "seed $seed: $schema->{type}, $schema->{form}, $schema->{storage}")) {
        diag "$transactions[$_]{kind}: $transactions[$_]{script}gives\n$ours->[$_]and not\n$right->[$_]" for $wrong[0];
        note $schema->{sql};
    }

    $total += @transactions;
    my ($with, $without) = map { plans($_, @transactions) } $path, $off;
    $explained += @$with;
    $planned_by_us += grep { $with->[$_] ne $without->[$_] } 0 .. $#$with;
    $with_rows += grep { /\A[1-9]/ } @$right;
    $failing += grep { !/^00000$/m } @$right;
    query($node, "SET client_min_messages = error; DROP SCHEMA s$seed CASCADE" . ($seed % 20 ? '' : '; VACUUM'));
}
diag "$total statements: $with_rows find rows, $failing fail either way, the server is wrong by itself in $servers_own, "
  . "and $excused differences are excused. $planned_by_us of $explained plans are ours." if $ENV{SEEDS};
cmp_ok($with_rows, '>', $total / 3, 'many statements find rows');
cmp_ok($failing, '<', $total / 20, 'and few fail either way');
cmp_ok($servers_own, '<', 5 + $total / 100, 'the server seldom differs from itself');
cmp_ok($excused, '<=', 2 + $total / 2000, 'hardly any difference is excused');
cmp_ok($planned_by_us, '>', $explained / 8, 'and many plans are not those of the server alone');

done_testing();
