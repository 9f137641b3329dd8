# Makes up whole transactions for psql, on a schema from RandomSchemas. Seed it with srand. Each leaves
# the rows as they were, and prints its answer and its SQLSTATE. Some need elsewhere.sql.
package RandomTransactions;

use strict;
use warnings;

use Exporter 'import';
use RandomConditions qw(use_schema moment subquery operator zone any_list condition);
use RandomQueries qw(any_rows plain_query next_page chain_of_joins run_for_each_row join_with_repeats);
use RandomValues qw(pick chance clock_change);

our @EXPORT_OK = qw(kinds random_transaction);

my $schema;

# Forces a kind of scan, a kind of join and a kind of plan. The options are chances.
sub settings {
    my (%given) = @_;
    my %chances = (parallel => 0.04, generic => 0.5, nestloop => 0, bitmap => 0, %given);
    my $scan = chance($chances{bitmap}) ? 'bitmapscan' : pick(qw(any indexscan indexscan bitmapscan), $chances{parallel} > 0.1 ? ('seqscan', 'any') : ());
    my $join = chance($chances{nestloop}) ? 'nestloop' : pick(qw(any nestloop nestloop hashjoin mergejoin));
    my @settings = map { "enable_$_ = off" } ($scan eq 'any' ? () : grep { $_ ne $scan } qw(seqscan indexscan bitmapscan)),
      ($join eq 'any' ? () : grep { $_ ne $join } qw(nestloop hashjoin mergejoin)), (grep { chance(0.4) } qw(sort material)),
      grep { chance(0.1) } qw(memoize hashagg indexonlyscan incremental_sort parallel_hash parallel_append gathermerge);
    push @settings, grep { chance(0.2) } 'enable_partitionwise_join = on', 'enable_partitionwise_aggregate = on', 'constraint_exclusion = on';
    push @settings, grep { chance(0.1) } 'join_collapse_limit = 1', 'from_collapse_limit = 1', 'geqo_threshold = 3', 'work_mem = 64',
      'random_page_cost = ' . pick(0.1, 40), 'cpu_tuple_cost = 1', 'cursor_tuple_fraction = 1';
    push @settings, 'plan_cache_mode = force_generic_plan' if chance($chances{generic});
    push @settings, (map { "$_ = 0" } qw(parallel_setup_cost parallel_tuple_cost min_parallel_table_scan_size min_parallel_index_scan_size)),
      'max_parallel_workers_per_gather = ' . pick(1, 1, 2), chance(0.6) ? 'parallel_leader_participation = off' : ()
      if chance($chances{parallel});
    return join '', map { "SET LOCAL $_; " } @settings, 'TimeZone = ' . zone('that can be set');
}

sub arguments { return (moment, moment . '::timestamp', $schema->any_id) }

# The statement that prepares it, and the one that runs it. A text and a number can be given as $4 and $5.
sub prepared {
    my ($statement, @more) = @_;
    my $types = "timestamptz, timestamp, $schema->{type}" . (@more ? ', text, int' : '');
    return ("PREPARE s($types) AS $statement;", 'EXECUTE s(' . join(', ', arguments, @more) . ');');
}

sub without_parameters {
    my ($statement) = @_;
    my @arguments = arguments;
    return $statement =~ s/\$(\d)/$arguments[$1 - 1]/gr;
}

sub transaction {
    my ($begin, @statements) = @_;
    return "$begin; SET LOCAL ROLE reader; @statements\n\\echo :SQLSTATE\nROLLBACK; DEALLOCATE ALL;\n";
}

sub one_query {
    my ($query, %chances) = @_;
    return transaction('BEGIN', settings(%chances), prepared($query));
}

# A prepared statement may be run again in another zone, or without the constraint.
sub plain {
    my $statement = $schema->{is_writable} && chance(0.1) ? a_write(condition(0)) : plain_query($schema);
    if ($statement =~ /^SELECT at FROM/ && chance(0.3)) {
        $statement = without_parameters($statement =~ s/ LIMIT 7//r);
        return transaction('BEGIN', settings, "DECLARE c SCROLL CURSOR FOR $statement; FETCH 4 c; FETCH LAST c; FETCH BACKWARD 3 c;");
    }
    my ($prepare, $run) = prepared($statement);
    my $again = chance(0.1) ? 'SET LOCAL TimeZone = ' . zone('that can be set') . "; $run"
      : $schema->{without_proof} && chance(0.05) ? "SET LOCAL ROLE NONE; $schema->{without_proof} SET LOCAL ROLE reader; $run" : '';
    return transaction('BEGIN', settings, $prepare, $run, $again, $statement =~ /^MERGE/ ? 'SELECT sum(m) FROM lines;' : ());
}

sub by_list {
    my ($zone) = clock_change($schema->{base});
    return transaction('BEGIN', settings(bitmap => 0.7), "SET LOCAL TimeZone = '$zone';", prepared(any_rows('SELECT n FROM t WHERE ' . any_list(0.8))));
}

sub counted { my ($write, $column) = @_; return "WITH r AS ($write RETURNING $column) SELECT count(*), sum($column) FROM r" }

sub a_write {
    my ($where) = @_;
    return pick(counted("UPDATE t SET n = -n WHERE $where", 'n'), counted("DELETE FROM t USING probes p WHERE t.at = p.moment AND $where", 'n'),
        counted("DELETE FROM lines USING t WHERE t_id = id AND $where", 'm'),
        $schema->{server} >= 150_000 ? "MERGE INTO lines USING (SELECT DISTINCT id FROM t WHERE $where) AS s ON t_id = id WHEN MATCHED THEN DELETE" : ());
}

# Another connection has rewritten the rows, and commits once this one waits for it.
sub rechecked {
    return if !$schema->{is_writable} || $schema->{has_unchecked_rows};
    my $window = 't.at >= ' . pick(moment . '::date', moment . '::timestamp', '$1') . ' AND t.at ' . pick(qw(< <= >=)) . ' ' . subquery('moment');
    my $where = pick($window, $window, condition(0));
    my $statement = pick(a_write($where), a_write($where), counted("DELETE FROM t WHERE $where", 'n'),
        map { any_rows("SELECT $_ FOR " . pick('UPDATE', 'SHARE') . ' OF t') } "n FROM t WHERE $where", "n, m FROM t JOIN lines ON t_id = id WHERE $where",
        'j, n FROM probes p JOIN t ON t.at ' . operator . " p.moment WHERE $where");
    return "CALL elsewhere('BEGIN; UPDATE $schema->{under_view} SET n = n; UPDATE lines SET m = m WHERE m % 2 = 0');\n"
      . transaction('BEGIN; CALL commit_elsewhere_when_awaited()', settings, prepared($statement)) . "CALL finish_elsewhere();\n";
}

# Which row the cursor is on depends on the plan, so only the number of deleted rows is shown.
sub through_cursor {
    return if !$schema->{is_writable};
    my ($where, $limit) = (pick(condition(1), 't.at ' . operator . ' ' . moment), pick('', '', 'LIMIT 5'));
    my ($table, $query) = @{ pick((map { [$schema->{under_view}, "SELECT n FROM t WHERE $where $limit $_"] } '', 'FOR UPDATE'),
        ['lines', "SELECT m FROM lines JOIN heads t ON t_id = id WHERE $where $limit FOR UPDATE OF lines"]) };
    return transaction('BEGIN', settings, 'DECLARE c CURSOR FOR ' . without_parameters($query) . "; MOVE c; DELETE FROM $table WHERE CURRENT OF c RETURNING 1;");
}

# The operand raises an error for the values that its guard keeps from it.
sub guarded {
    my ($guard, $operand) = @{ pick([q{$4 = ''}, '$4::timestamptz'], [q{$4 = ''}, q{$1 + ($4 || ' s')::interval}], ['$5 = 0', q{$1 + interval '1 s' / $5}],
        ['$5 = 0', 'unless_zero($1, $5)'], ['$5 = 0', q{$1 + $5::not_zero * interval '1 s'}], ['$5 = 0', 'make_date(2026, $5, 1)'],
        ['p.j = 1', q{p.moment + interval '1 s' / (p.j - 1)}], ['p.j = 1', 'unless_zero(p.moment, p.j - 1)']) };
    my $bound = 't.at ' . operator . " $operand";
    my $where = pick("$guard OR $bound", "$guard AND t.at < " . moment . " OR NOT $guard AND $bound", $guard =~ /\$/ ? "NOT $guard AND $bound" : ());
    my $from = $guard =~ /p\.j/ ? 'probes p, t' : pick('t', 't', 't JOIN lines ON t_id = id');
    my @values = chance(0.7) ? (q{''}, 0) : ($operand =~ /interval$/ ? q{'1'} : moment . '::text', 1);
    return transaction('BEGIN', settings(generic => 0.9), prepared(any_rows("SELECT n FROM $from WHERE $where"), @values));
}

# After the snapshot is taken, another connection deletes the rows that break a constraint, and adds it.
sub in_old_snapshot {
    return if $schema->{has_foreign_table} || $schema->{has_unchecked_rows};
    my ($table, $condition, $add, $drop) = $schema->late_constraint;
    return transaction("BEGIN ISOLATION LEVEL REPEATABLE READ; CALL elsewhere(\$q\$CALL set_aside('$table', \$\$$condition\$\$); $add\$q\$)",
        settings, prepared(plain_query($schema))) . "CALL elsewhere('$drop; CALL put_back()');\n";
}

# Each kind, with its share.
my %kinds = (
    plain => [9, \&plain],
    page => [3, sub { one_query(next_page, parallel => 0.1) }],
    list => [3, \&by_list],
    rerun => [3, sub { one_query(run_for_each_row($schema)) }],
    chain => [3, sub { one_query(chain_of_joins, parallel => 0.4) }],
    memoized => [1, sub { one_query(join_with_repeats, nestloop => 0.8) }],
    rechecked => [1, \&rechecked],
    cursor => [1, \&through_cursor],
    guarded => [1, \&guarded],
    snapshot => [1, \&in_old_snapshot]);

sub kinds { my @names = sort keys %kinds; return @names }

# Gives one of the kinds named, and a transaction of that kind. Not every schema allows every kind.
sub random_transaction {
    ($schema, my @names) = @_;
    use_schema($schema);
    my $kind = pick(map { ($_) x $kinds{$_}[0] } @names);
    my $script = $kinds{$kind}[1]->();
    return $script ? { kind => $kind, script => $script } : { kind => 'plain', script => plain };
}

1;
