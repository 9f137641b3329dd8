# Makes up conditions on `t`, for a schema from RandomSchemas. Seed it with srand.
package RandomConditions;

use strict;
use warnings;

use Exporter 'import';
use RandomValues qw(pick chance clock_change offsets time_at id_at other_uuids);

our @EXPORT_OK = qw(use_schema correlated moment subquery operator zone bucket by_calendar any_list cursor by_leading_column condition);

my ($schema, $has_outer_row);

sub use_schema { ($schema) = @_; return }

# What make() gives may name `g`, which is an outer query's row of probes.
sub correlated {
    my ($make) = @_;
    $has_outer_row = 1;
    my $made = $make->();
    $has_outer_row = 0;
    return $made;
}

my @edges = ('infinity', '-infinity', 'epoch', '1969-12-31 23:59:59.999999+00', '1970-01-01 00:00:00.000001+00',
    '2106-02-07 06:28:15+00', '2106-02-07 06:28:15.000001+00', '10889-08-02 05:31:50.655+00',
    '10889-08-02 05:31:50.655001+00', '4000-01-01 BC', '0500-01-01', '290000-01-01');
my @zones = (qw(UTC Asia/Tokyo America/St_Johns Pacific/Apia America/New_York Australia/Lord_Howe), '<+167>-167', '<-167>167',
    '<-100>100<+60>-60,M3.2.0,M1.1.0');

# On a tick that has rows, or a microsecond beside it.
sub moment {
    my $offset = $schema->{is_tricky} && chance(0.5) ? pick(0, 1000) : chance(0.6) ? pick(grep { abs() < 3000 } offsets) : pick(offsets);
    my $time = time_at($schema->{base} + $offset, $schema->edge + pick(-1, 0, 0, 0, 1, 500));
    $time = $time =~ s/timestamptz/timestamp/r . pick('', '', '::timestamptz') if $schema->{is_local} && chance(0.8);
    return chance(0.15) ? "($time + interval '0')" : $time;
}

# What a clock shows near its change, by the old offset or the new. Such a time may come twice, or never.
sub local_moment {
    my ($side) = @_;
    my $minutes = (clock_change($schema->{base}))[ 1 + ($side // rand 2) % 2 ];
    my $offset = pick(grep { $_ % 1000 == 0 && abs() < 3_600_000 && ($_ >= 0 || chance(0.2)) } offsets);
    return time_at($schema->{base} + $offset + 60_000 * $minutes) =~ s/timestamptz/timestamp/r;
}

# A value that the executor works out: a column of one row of probes.
sub subquery {
    my ($column) = @_;
    my $row = $has_outer_row && chance(0.8) ? pick('g.j', 'g.j % 8 + 1') : 1 + int rand 8;
    return pick("(SELECT $column FROM probes WHERE j = $row)", "(SELECT (SELECT $column FROM probes WHERE j = $row))",
        "(SELECT $column FROM probes WHERE j = (SELECT $row))", $has_outer_row ? "g.$column" : ());
}

sub operand {
    return subquery('moment') if chance($has_outer_row ? 0.6 : 0.1);
    return pick((sub { moment }) x 6, sub { '(SELECT ' . moment . ')' }, sub { moment . '::timestamp' }, sub { moment . '::date' }, \&local_moment,
        sub { q{timestamptz '} . pick(@edges) . q{'} }, sub { '$1' }, sub { '$2' }, sub { 'NULL::timestamptz' },
        sub { pick(q{date '0500-01-01'}, q{date '5000000-01-01'}, q{date '-infinity'}, q{timestamp '294276-12-31 23:00'}) },
        sub { moment . q{ + random() * interval '0'} }, sub { moment . q{ + t.tenant * interval '1 ms'} })->();
}

sub operator { return pick(qw(< <= = >= > < <= = >= > <>)) }

sub zone {
    my ($as_setting) = @_;
    return q{'} . (chance(0.4) ? (clock_change($schema->{base}))[0] : pick(@zones, $as_setting ? () : qw(EST MSK +05:30))) . q{'};
}

sub unit { return q{'} . pick(qw(second minute hour hour day day day week month month quarter year millennium)) . q{'} }

sub bin {
    my $stride = pick('1 ms', '1 s', '1.5 s', '15 min', '1 hour', '1 day', '1 day -1 hour');
    return "date_bin('$stride', %, '" . pick('2000-01-01', '2026-01-01 00:00:00.25', '2100-01-01 00:07') . q{')};
}

# An expression by which rows are grouped or sorted. Only some of these keep the order of the time.
sub bucket {
    my $in_zone = pick(q{'UTC'}, q{'UTC'}, q{'Etc/UTC'}, zone);
    return pick(bin, bin, 'date_trunc(' . pick(unit, q{'second'}, q{'milliseconds'}) . ', %)', 'date_trunc(' . unit . ", %, $in_zone)",
        'date_trunc(' . unit . ", % AT TIME ZONE $in_zone)", "(% AT TIME ZONE $in_zone)::date", '%::date') =~ s/%/t.at/r;
}

# A function of the calendar, with % for its argument. Only a timestamptz can be truncated in a zone.
sub calendar {
    my $inner = pick('%', '%', '%', '(% AT TIME ZONE ' . zone() . ')', '%::timestamp', '%::date', 'date_trunc(' . unit . ', %, ' . zone() . ')',
        '(% AT TIME ZONE ' . zone() . ' AT TIME ZONE ' . zone() . ')', '%::timestamptz(0)');
    return bin =~ s/%/pick('%', '%', $inner)/er if chance(0.15);
    return pick('%::date', 'date(%)', 'date_trunc(' . unit . ', %)', 'date_trunc(' . unit . ', %)', '(% AT TIME ZONE ' . zone() . ')', '%') =~ s/%/$inner/r;
}

sub by_calendar {
    my ($value) = @_;
    my $shape = calendar;
    return ($shape =~ s/%/t.at/r) . ' ' . operator . ' ' . ($value || chance(0.7) ? $shape =~ s/%/$value \/\/ pick(moment, moment, '$1')/er : operand);
}

# IN and = ANY, with constants, with values that come later, and with an array that comes later.
sub among {
    my ($column, $constant, @later) = @_;
    my $values = join ', ', map { chance(0.85) ? $constant->() : pick('NULL', @later) } 0 .. pick(1, 2, 4, 12, chance(0.1) ? 120 : 1);
    $values = $constant->() . ", $values";
    return "$column " . pick("IN ($values)", "IN ($values)", "= ANY (ARRAY[$values])", "= ANY ((SELECT ARRAY[$values]) || $later[0])",
        "= ANY (ARRAY(SELECT unnest(ARRAY[$values])))", "NOT IN ($values)", pick('< ANY', '= ALL') . " (ARRAY[$values])");
}

# A list is cut into at most 100 windows, or 8 if it is known only when the query runs. These lie on both
# sides of those limits, and most of their values are far from each other and from all rows.
sub at_limit {
    my ($column, $type, $near) = @_;
    my @values = map { $near->($_) } 1 .. pick(2, 2, 3, 6);
    my $far = $type =~ /time|date/ ? sub { "$type '$_[0]-01-01'" } : sub { id_at($type, ($_[0] - 1800) * 1e9, 1) };
    my $limit = pick(8, 100);
    my $length = $limit + pick(-1, 0, 1, 1, 1, 5, 5);
    push @values, $far->(1801 + @values) while @values < $length;
    my $array = 'ARRAY[' . join(', ', @values) . "]::$type\[]";
    return "$column = ANY (" . pick(($limit == 100 ? $array : "(SELECT $array)::$type\[]") x 5, $array =~ s/\[/[(SELECT $values[0]), /r) . ')';
}

sub any_list {
    my ($share_at_limit) = @_;
    return at_limit(@{ pick((['t.at', 'timestamp', \&local_moment]) x 4, ['t.at', 'timestamptz', \&moment], ['t.at::date', 'date', \&moment],
        ['(t.at AT TIME ZONE ' . zone() . ')', pick(qw(timestamp timestamptz)), \&local_moment], ['t.id', $schema->{type}, sub { $schema->any_id }]) })
      if chance($share_at_limit // 0.3);
    return among('t.id', sub { $schema->any_id }, '$3', subquery('last')) if chance($schema->is_tied ? 0.5 : 0.1);
    return among('t.at::date', sub { moment . '::date' }, '$1::date') if chance(0.2);
    return among('t.at', \&moment, $schema->{is_local} ? '$2' : '$1', subquery('moment'));
}

sub cursor {
    my ($time, $id) = @_;
    my ($op, $equal) = (pick('<', '>'), pick('', '', '='));
    return pick("(t.at, t.id) $op$equal ($time, $id)", "($time, $id) $op$equal (t.at, t.id)", "(t.at, t.n) $op$equal ($time, 50)",
        "(t.at, t.id, t.k) $op$equal ($time, $id, 1)", "(t.at $op $time OR t.at = $time AND t.id $op$equal $id)",
        "t.at $op= $time AND (t.at $op $time OR t.id $op $id)");
}

# A column that can lead an index on the id, and a condition on it. The server expands most of these by
# itself, and asks the index for its ends if the value lies at an end of the histogram.
sub by_leading_column {
    my ($n, $digit) = (pick(0, 1, 2, 3, 100, 200 + int rand 50, 999), pick(qw(0 0 8 f f)));
    my $beyond = pick(qw(< <= >= >));
    return @{ pick(
        map({ ['n', $_] } "(t.n, t.at) $beyond ($n, " . moment() . ')', "(t.n, t.id) $beyond ($n, " . $schema->some_id . ')', "t.n $beyond $n"),
        map({ ['name', $_] } "t.name LIKE '$digit%'", "t.name ~ '^$digit'", "t.name ^@ '$digit'", "(t.name, t.at) $beyond ('$digit', \$1)"),
        map({ ['address', $_] } map { "t.address $_ inet '10.0.8." . pick(0, 0, 224) . "/27'" } '<<', '<<='),
        ['flag', pick('t.flag', 'NOT t.flag', 't.flag IS TRUE', 't.flag IS NOT TRUE', 't.flag IS NULL')],
        ['flag, tenant', pick('t.flag AND t.tenant IN (0, 2)', '(t.flag, t.tenant) > (false, 2)', 't.tenant IN (0, 2)')],
        ['tenant', pick('t.tenant = 0 OR t.tenant = 3', 't.tenant IS NULL', "(t.tenant, t.at) $beyond (3, " . moment() . ')')]) };
}

# Drivers send the ids of two types as uuid.
sub by_uuid {
    my $value = sub { pick((sub { $schema->any_id }) x 3, sub { '$3' }, sub { (other_uuids('uuid', $schema->{base}))[ rand 8 ] })->() . '::uuid' };
    my $op = pick('=', '=', operator);
    return pick("t.id $op " . $value->(), $value->() . " $op t.id", "t.id $op NULL::uuid", 't.id IN (' . join(', ', map { $schema->any_id } 1 .. 3) . ')',
        "t.id::uuid $op " . $value->(), 't.id = ' . $value->() . ' OR t.id = ' . $value->(), 't.id::uuid IN (SELECT last::uuid FROM probes) AND t.id = ' . $value->());
}

# These look like our forms, but give no bound or a looser one.
sub near_miss {
    return pick(q{date_trunc((ARRAY['day', 'hour'])[t.k % 2 + 1], t.at) } . operator . ' ' . moment, q{date_bin($1 - $1 + '1 s', t.at, '2000-01-01') } . operator . ' ' . moment,
        't.at = ANY (ARRAY[[$1, ' . moment . '], [$1, ' . moment . ']])', 't.at = ANY (ARRAY[t.at + t.k * interval \'1 s\', $1])', q{t.at = ANY ('{}')},
        '(t.at, t.id) > (t.at - t.k * interval \'1 s\', $3)', 't.at::timestamptz(1)::timestamptz(0) ' . operator . ' ' . moment,
        q{date_trunc('second', t.at) } . operator . ' ' . moment, 't.at > ' . moment . ' AND t.id ' . operator . ' (SELECT min(id::text) FROM heads WHERE k = t.k)::' . $schema->{type});
}

sub condition {
    my ($depth) = @_;
    my @simple = (sub { 't.at ' . operator . ' ' . operand }, sub { operand . ' ' . operator . ' t.at' },
        sub { 't.at ' . pick('', '', 'NOT ') . 'BETWEEN ' . operand . ' AND ' . operand }, sub { by_calendar() }, \&any_list,
        sub { cursor(pick(moment, moment, '$1', operand), pick(($schema->some_id) x 4, '$3', 'NULL', subquery('last'))) });
    my @others = (sub { pick('t.at', 't.id') . ' IS ' . pick('', 'NOT ', 'NOT ') . 'NULL' }, sub { 't.id ' . operator . ' ' . pick($schema->any_id, '$3', subquery('last')) },
        sub { pick('t.tenant = 1', 't.tenant = 1', 't.tenant IN (0, 2)', 't.tenant >= 2', 't.k < 2', 't.id = t.id', 't.n IN (SELECT j * 9 FROM probes)') });
    push @others, sub { '(' . (by_leading_column)[1] . ')' };
    push @others, \&near_miss, $schema->{type} =~ /^(ulid|uuidv7)$/ ? (sub { '(' . by_uuid() . ')' }) x 2 : ();
    push @simple, ($others[1]) x 3 if $schema->is_tied;
    my @nested = (sub { condition(1) . ' AND ' . condition(1) }, sub { condition(1) . ' AND ' . pick(@others)->() },
        sub { condition(1) . ' OR ' . condition($depth + 1) }, sub { pick('NOT ' . condition(1), condition(1) . ' IS ' . pick('NULL', 'FALSE', 'NOT TRUE')) });
    return '(' . pick(@simple, @simple, @others, $depth > 1 || ($depth && chance(0.7)) ? () : (@nested) x 3)->() . ')';
}

1;
