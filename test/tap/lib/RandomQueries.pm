# Makes up statements on a schema from RandomSchemas. Seed it with srand.
package RandomQueries;

use strict;
use warnings;

use Exporter 'import';
use RandomValues qw(pick chance offsets time_at);

our @EXPORT_OK = qw(random_statement);

my $schema;
my @edges = ('infinity', '-infinity', 'epoch', '1969-12-31 23:59:59.999999+00', '1970-01-01 00:00:00.000001+00',
    '2106-02-07 06:28:15+00', '2106-02-07 06:28:15.000001+00', '10889-08-02 05:31:50.655+00',
    '10889-08-02 05:31:50.655001+00', '4000-01-01 BC', '0500-01-01', '290000-01-01');
my @zones = (qw(UTC Asia/Tokyo America/St_Johns Pacific/Apia America/New_York Australia/Lord_Howe), '<+167>-167', '<-167>167',
    '<-100>100<+60>-60,M3.2.0,M1.1.0');

# On a tick that has rows, or a microsecond beside it.
sub moment {
    my $offset = $schema->{is_tricky} && chance(0.5) ? pick(0, 1000) : chance(0.6) ? pick(grep { abs() < 3000 } offsets) : pick(offsets);
    my $time = time_at($schema->{base} + $offset, pick(-1, 0, 0, 0, 1, 500));
    return chance(0.15) ? "($time + interval '0')" : $time;
}

sub operand {
    return pick((sub { moment }) x 6, sub { '(SELECT ' . moment . ')' }, sub { moment . '::timestamp' }, sub { moment . '::date' },
        sub { q{timestamptz '} . pick(@edges) . q{'} }, sub { '$1' }, sub { '$2' }, sub { 'NULL::timestamptz' },
        sub { pick(q{date '0500-01-01'}, q{date '5000000-01-01'}, q{date '-infinity'}, q{timestamp '294276-12-31 23:00'}) },
        sub { moment . q{ + random() * interval '0'} }, sub { moment . q{ + t.tenant * interval '1 ms'} })->();
}

sub operator { return pick(qw(< <= = >= > < <= = >= > <>)) }
sub zone { return q{'} . pick(@zones, qw(EST MSK +05:30)) . q{'} }
sub unit { return q{'} . pick(qw(second minute hour hour day day day week month month quarter year millennium)) . q{'} }

# A function of the calendar, with % for its argument. Only a timestamptz can be truncated in a zone.
sub calendar {
    my $inner = pick('%', '%', '%', '(% AT TIME ZONE ' . zone . ')', '%::timestamp', '%::date', 'date_trunc(' . unit . ', %, ' . zone . ')',
        '(% AT TIME ZONE ' . zone . ' AT TIME ZONE ' . zone . ')', '%::timestamptz(0)');
    return pick('%::date', 'date(%)', 'date_trunc(' . unit . ', %)', 'date_trunc(' . unit . ', %)', '(% AT TIME ZONE ' . zone . ')', '%') =~ s/%/$inner/r;
}

sub by_calendar {
    my ($value) = @_;
    my $shape = calendar;
    return ($shape =~ s/%/t.at/r) . ' ' . operator . ' ' . ($value || chance(0.7) ? $shape =~ s/%/$value \/\/ pick(moment, moment, '$1')/er : operand);
}

sub cursor {
    my ($time, $id) = @_;
    my ($op, $equal) = (pick('<', '>'), pick('', '', '='));
    return pick("(t.at, t.id) $op$equal ($time, $id)", "($time, $id) $op$equal (t.at, t.id)", "(t.at, t.n) $op$equal ($time, 50)",
        "(t.at, t.id, t.k) $op$equal ($time, $id, 1)", "(t.at $op $time OR t.at = $time AND t.id $op$equal $id)",
        "t.at $op= $time AND (t.at $op $time OR t.id $op $id)");
}

sub condition {
    my ($depth) = @_;
    my @simple = (sub { 't.at ' . operator . ' ' . operand }, sub { operand . ' ' . operator . ' t.at' },
        sub { 't.at ' . pick('', '', 'NOT ') . 'BETWEEN ' . operand . ' AND ' . operand }, sub { by_calendar() },
        sub { cursor(pick(moment, moment, '$1', operand), pick(($schema->some_id) x 4, '$3', 'NULL')) });
    my @others = (sub { pick('t.at', 't.id') . ' IS ' . pick('', 'NOT ', 'NOT ') . 'NULL' }, sub { 't.id ' . operator . ' ' . pick($schema->some_id, '$3') },
        sub { pick('t.tenant = 1', 't.tenant = 1', 't.tenant IN (0, 2)', 't.tenant >= 2', 't.k < 2', 't.id = t.id', 't.n IN (SELECT j * 9 FROM probes)') });
    my @nested = (sub { condition(1) . ' AND ' . condition(1) }, sub { condition(1) . ' AND ' . pick(@others)->() },
        sub { condition(1) . ' OR ' . condition($depth + 1) }, sub { pick('NOT ' . condition(1), condition(1) . ' IS ' . pick('NULL', 'FALSE', 'NOT TRUE')) });
    return '(' . pick(@simple, @simple, @others, $depth > 1 || ($depth && chance(0.7)) ? () : (@nested) x 3)->() . ')';
}

sub any_rows { my ($query) = @_; return "SELECT count(*), sum(hashtext(r::text)) FROM ($query) AS r" }

sub on_one_table {
    my ($where, $order) = @_;
    return (any_rows("SELECT n FROM t WHERE $where"), any_rows("SELECT n FROM t WHERE tenant = 1 AND $where"),
        "SELECT count(*) FROM t WHERE $where", "SELECT count(*) FROM t WHERE tenant = 1 AND $where",
        (map { "SELECT count(*) FROM t WHERE $_ AND t.at " . pick(operator . ' ' . moment, 'NOT BETWEEN ' . moment . ' AND ' . moment) }
            'tenant = ' . int rand 4, pick('true', 'id = id', 'id IS NOT NULL')),
        any_rows("SELECT n, $where FROM t WHERE tenant = 1"),
        "SELECT at FROM t WHERE $where ORDER BY t.at $order LIMIT 7", "SELECT at FROM t ORDER BY t.at $order LIMIT 7",
        "SELECT at, id FROM t WHERE $where ORDER BY t.at $order, id $order LIMIT 7",
        "SELECT at, id FROM t WHERE tenant " . pick('= 1', 'IN (1, 2)') . " AND $where ORDER BY t.at $order, id " . pick('', 'DESC') . ' LIMIT 7',
        "SELECT at, n FROM t WHERE tenant = 2 ORDER BY t.at $order, n LIMIT 7",
        "SELECT * FROM t WHERE at IS NOT NULL ORDER BY t.at $order, " . pick("id $order, n", 'id, n', 'k, n', 'n') . ' LIMIT 300',
        "SELECT min(at), max(at) FROM t WHERE $where",
        any_rows("SELECT n, rank() OVER (PARTITION BY tenant ORDER BY t.at $order) FROM t WHERE $where"),
        any_rows("SELECT at, count(*) FROM t WHERE $where GROUP BY " . pick('at', 'ROLLUP (at)')));
}

sub joined_by_time {
    my ($where, $order, $join) = @_;
    my $on = pick('t.at ' . operator . ' p.moment', q{t.at BETWEEN p.moment AND p.moment + interval '1 s'}, by_calendar('p.moment'), cursor('p.moment', 'p.last'));
    return (any_rows("SELECT p.j, n FROM probes p $join t ON $on AND $where"),
        any_rows("SELECT p.j, n FROM probes p $join t ON $on WHERE $where OR n IS NULL"),
        "SELECT count(*) FROM probes p $join t ON t.at >= p.moment AND t.at < p.moment + interval '1 hour' AND t.at > " . moment,
        "SELECT count(*), count(tenant) FROM probes p $join t ON $on AND t.tenant = p.j % 3",
        any_rows('SELECT p.j, n FROM probes p ' . pick('FULL', 'LEFT') . " JOIN t ON t.n = p.j * 9 WHERE $where"),
        any_rows("SELECT t.n, u.n FROM t $join t AS u ON t.at " . operator . " u.at AND u.n % 30 = 0 WHERE $where"),
        any_rows('SELECT j FROM probes p WHERE ' . pick('', 'NOT') . " EXISTS (SELECT FROM t WHERE $on AND $where)"),
        any_rows("SELECT j, (SELECT at FROM t WHERE $on ORDER BY t.at $order LIMIT 1) FROM probes p"),
        any_rows("SELECT j, at FROM probes p, LATERAL (SELECT at FROM t WHERE $on ORDER BY t.at $order LIMIT 2) AS latest"));
}

sub joined_by_id {
    my ($where, $join) = @_;
    my ($not, $on_lines) = (pick('', 'NOT'), 'l.t_id ' . operator . ' ' . $schema->some_id);
    return map { any_rows($_) } "SELECT n, m FROM t $join lines l ON t_id = id WHERE $where", "SELECT n, m FROM t $join lines l ON t_id = id AND $where",
      "SELECT n, m FROM (SELECT * FROM t WHERE $where) AS t " . pick($join, 'FULL JOIN') . ' lines l ON t_id = id',
      "SELECT n, m FROM t " . pick($join, 'FULL JOIN') . " (SELECT * FROM lines l WHERE $on_lines) AS l ON t_id = id",
      "SELECT n FROM t WHERE $where AND $not EXISTS (SELECT FROM lines WHERE t_id = id)",
      "SELECT m FROM lines WHERE $not EXISTS (SELECT FROM t WHERE t_id = id AND $where)",
      "SELECT t.n, m, u.n FROM t $join (lines l " . pick($join, 'FULL JOIN') . " t AS u ON u.id = t_id AND u.k = 1) ON t_id = t.id WHERE $where",
      "SELECT j, n, m FROM probes p LEFT JOIN (t $join lines l ON t_id = id AND $where) ON n % 8 = j",
      "SELECT j, (SELECT sum(m) FROM t $join lines l ON t_id = id WHERE t.at " . operator . ' p.moment) FROM probes p';
}

sub writes {
    my ($where) = @_;
    return if !$schema->{is_writable};
    return ("WITH r AS (UPDATE t SET n = -n WHERE $where RETURNING n) SELECT count(*), sum(n) FROM r",
        "WITH r AS (DELETE FROM t USING probes p WHERE t.at = p.moment AND $where RETURNING n) SELECT count(*), sum(n) FROM r",
        "WITH r AS (DELETE FROM lines USING t WHERE t_id = id AND $where RETURNING m) SELECT count(*), sum(m) FROM r",
        $schema->{server} >= 150_000 ? "MERGE INTO lines USING (SELECT DISTINCT id FROM t WHERE $where) AS s ON t_id = id WHEN MATCHED THEN DELETE" : ());
}

# Forces a kind of scan, a kind of join and a kind of plan.
sub settings {
    my ($scan, $join) = (pick(qw(any indexscan indexscan bitmapscan)), pick(qw(any nestloop nestloop hashjoin mergejoin)));
    my @settings = map { "enable_$_ = off" } ($scan eq 'any' ? () : grep { $_ ne $scan } qw(seqscan indexscan bitmapscan)),
      ($join eq 'any' ? () : grep { $_ ne $join } qw(nestloop hashjoin mergejoin)), grep { chance(0.4) } qw(sort material);
    push @settings, grep { chance(0.2) } 'enable_partitionwise_join = on', 'enable_partitionwise_aggregate = on', 'constraint_exclusion = on';
    push @settings, 'plan_cache_mode = force_generic_plan' if chance(0.5);
    push @settings, map { "$_ = 0" } qw(parallel_setup_cost parallel_tuple_cost min_parallel_table_scan_size min_parallel_index_scan_size)
      if chance(0.04);
    return join '', map { "SET LOCAL $_; " } @settings, q{TimeZone = '} . pick(@zones) . q{'};
}

# For a transaction. A prepared statement may be run again in another zone, or without the constraint.
sub random_statement {
    ($schema) = @_;
    my ($where, $order, $join) = (condition(0), pick('', 'DESC', 'DESC', 'NULLS FIRST', 'DESC NULLS LAST'), pick('JOIN', 'JOIN', 'LEFT JOIN', 'RIGHT JOIN'));
    my $statement = pick(on_one_table($where, $order), joined_by_time($where, $order, $join), joined_by_id($where, $join), writes($where));
    my @arguments = (moment, moment . '::timestamp', $schema->some_id);
    if ($statement =~ /^SELECT at FROM/ && chance(0.3)) {
        $statement =~ s/ LIMIT 7//;
        return settings . "DECLARE c SCROLL CURSOR FOR $statement; FETCH 4 c; FETCH LAST c; FETCH BACKWARD 3 c;" =~ s/\$(\d)/$arguments[$1 - 1]/gr;
    }
    my $run = 'EXECUTE s(' . join(', ', @arguments) . ');';
    my $again = chance(0.1) ? q{SET LOCAL TimeZone = '} . pick(@zones) . "'; $run"
      : $schema->{without_proof} && chance(0.05) ? "SET LOCAL ROLE NONE; $schema->{without_proof} SET LOCAL ROLE reader; $run" : '';
    return settings . "PREPARE s(timestamptz, timestamp, $schema->{type}) AS $statement; $run $again" . ($statement =~ /^MERGE/ ? 'SELECT sum(m) FROM lines;' : '');
}

1;
