# Makes up conditions on `t`, for a schema from RandomSchemas. Seed it with srand.
package RandomConditions;

use strict;
use warnings;

use Exporter 'import';
use RandomValues qw(pick chance offsets time_at);

our @EXPORT_OK = qw(use_schema correlated moment subquery operator zone bucket by_calendar cursor condition);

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

# A value that the executor works out: a column of one row of probes.
sub subquery {
    my ($column) = @_;
    my $row = $has_outer_row && chance(0.8) ? pick('g.j', 'g.j % 8 + 1') : 1 + int rand 8;
    return pick("(SELECT $column FROM probes WHERE j = $row)", "(SELECT (SELECT $column FROM probes WHERE j = $row))",
        "(SELECT $column FROM probes WHERE j = (SELECT $row))", $has_outer_row ? "g.$column" : ());
}

sub operand {
    return subquery('moment') if chance($has_outer_row ? 0.6 : 0.1);
    return pick((sub { moment }) x 6, sub { '(SELECT ' . moment . ')' }, sub { moment . '::timestamp' }, sub { moment . '::date' },
        sub { q{timestamptz '} . pick(@edges) . q{'} }, sub { '$1' }, sub { '$2' }, sub { 'NULL::timestamptz' },
        sub { pick(q{date '0500-01-01'}, q{date '5000000-01-01'}, q{date '-infinity'}, q{timestamp '294276-12-31 23:00'}) },
        sub { moment . q{ + random() * interval '0'} }, sub { moment . q{ + t.tenant * interval '1 ms'} })->();
}

sub operator { return pick(qw(< <= = >= > < <= = >= > <>)) }
sub zone { my ($as_setting) = @_; return q{'} . pick(@zones, $as_setting ? () : qw(EST MSK +05:30)) . q{'} }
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

sub any_list {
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

sub condition {
    my ($depth) = @_;
    my @simple = (sub { 't.at ' . operator . ' ' . operand }, sub { operand . ' ' . operator . ' t.at' },
        sub { 't.at ' . pick('', '', 'NOT ') . 'BETWEEN ' . operand . ' AND ' . operand }, sub { by_calendar() }, \&any_list,
        sub { cursor(pick(moment, moment, '$1', operand), pick(($schema->some_id) x 4, '$3', 'NULL', subquery('last'))) });
    my @others = (sub { pick('t.at', 't.id') . ' IS ' . pick('', 'NOT ', 'NOT ') . 'NULL' }, sub { 't.id ' . operator . ' ' . pick($schema->any_id, '$3', subquery('last')) },
        sub { pick('t.tenant = 1', 't.tenant = 1', 't.tenant IN (0, 2)', 't.tenant >= 2', 't.k < 2', 't.id = t.id', 't.n IN (SELECT j * 9 FROM probes)') });
    push @simple, ($others[1]) x 3 if $schema->is_tied;
    my @nested = (sub { condition(1) . ' AND ' . condition(1) }, sub { condition(1) . ' AND ' . pick(@others)->() },
        sub { condition(1) . ' OR ' . condition($depth + 1) }, sub { pick('NOT ' . condition(1), condition(1) . ' IS ' . pick('NULL', 'FALSE', 'NOT TRUE')) });
    return '(' . pick(@simple, @simple, @others, $depth > 1 || ($depth && chance(0.7)) ? () : (@nested) x 3)->() . ')';
}

1;
