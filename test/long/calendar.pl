# The bounds for each form of the calendar lose no row and add none, in every zone that the server knows,
# at each of its changes of the clocks from 1970 to 2040. ZONES is a pattern for the zones' names.
use strict;
use warnings;

use Servers qw(start_server query);
use Test::More;

my $node = start_server('calendar', conf => "jit = off\nenable_seqscan = off\nenable_bitmapscan = off\ncpu_tuple_cost = 1\nmax_parallel_workers_per_gather = 0");
query($node, <<~'SQL');
    CREATE FUNCTION offset_at(moment timestamptz) RETURNS interval STABLE RETURN moment::timestamp - (moment AT TIME ZONE INTERVAL '0');

    -- The changes of the connection's zone. Each day that has one is halved until the second is found.
    CREATE FUNCTION changes() RETURNS TABLE (change timestamptz, before interval, after interval) BEGIN ATOMIC
        WITH RECURSIVE halves (start, seconds) AS (
            SELECT day, 131072 FROM generate_series(timestamptz 'epoch', '2041-01-01', '131072 s') AS day
            WHERE offset_at(day) <> offset_at(day + '131072 s')
            UNION ALL
            SELECT CASE WHEN offset_at(start) = offset_at(middle) THEN middle ELSE start END, seconds / 2
            FROM halves, LATERAL (SELECT start + seconds / 2 * interval '1 s' AS middle) AS m WHERE seconds > 1)
        SELECT start + '1 s', offset_at(start), offset_at(start + '1 s') FROM halves WHERE seconds = 1;
    END;

    CREATE TABLE moments (id ulid, at timestamptz GENERATED ALWAYS AS (id::timestamptz) STORED,
                          change timestamptz, before interval, after interval, PRIMARY KEY (change, id));

    -- Rows at the change, at the ends of the hours that came twice or never, and at the midnights around it.
    CREATE PROCEDURE fill() LANGUAGE sql AS $$
        TRUNCATE moments;
        INSERT INTO moments (id, change, before, after)
        SELECT ulid_floor(edge - just), change, before, after
        FROM changes(), unnest('{0, 1 ms}'::interval[]) AS just,
             unnest(ARRAY[change, change + (after - before), change - (after - before), change + before, change + after,
                          date_trunc('day', change - '1 s'::interval), date_trunc('day', change + '24 h')]) AS edge
        WHERE edge - just >= 'epoch' ON CONFLICT DO NOTHING;
        ANALYZE moments;
    $$;
    SQL

# Each form is an expression, and the values with which it is compared. Z stands for the zone's name.
my @own_zone = ((map { [$_, $_] } 'at::date', 'at::timestamp', map { "date_trunc('$_', at)" } qw(hour day month)),
    ['at', q{at AT TIME ZONE INTERVAL '0' + before}], ['at', 'at::date'], ['at::date', 'at'], [q{(at AT TIME ZONE 'Etc/UTC')}, 'at - before']);
my @named_zone = map { [$_, $_] } '(at AT TIME ZONE Z)', '(at AT TIME ZONE Z)::date', q{date_trunc('day', at, Z)},
  q{date_trunc('hour', at AT TIME ZONE Z)}, q{(at AT TIME ZONE 'Etc/UTC' AT TIME ZONE Z)};

# Equality gives both inclusive bounds.
sub counts {
    my ($expression, $value) = @_;
    my $counts = join ', ', map { "(SELECT count(*) FROM moments WHERE change = probes.change AND $expression $_ value)" } qw(< = >);
    return <<~"SQL";
        SELECT count(*), sum(hashtext((value, $counts)::text))
        FROM (SELECT DISTINCT change, $value AS value FROM moments) AS probes;
        SQL
}

my $script = join "SET TimeZone = 'Etc/UTC';", map { join '', map { counts(@$_) } @$_ } \@own_zone, \@named_zone;
$script =~ s/\bZ\b/:'zone'/g;
my $start = sub { "\\set zone $_[0]\nSET TimeZone = :'zone';" };

my $plans = query($node, $start->('America/New_York') . 'CALL fill();' . $script =~ s/^(?:SET .*?;)?\KSELECT/EXPLAIN SELECT/gmr);
is(scalar(() = $plans =~ /Index Cond: .*ulid_(?:first|last)_/g), 3 * (@own_zone + @named_zone), 'each scan has a bound of ours');

my $changes = 0;
for my $zone (split /\n/, query($node, "SELECT name FROM pg_timezone_names WHERE name ~ '@{[ $ENV{ZONES} // '' ]}' AND name !~ '^posix/' ORDER BY 1")) {
    $changes += query($node, $start->($zone) . 'CALL fill(); SELECT count(DISTINCT change) FROM moments');
    my ($ours, $right) = map { query($node, $start->($zone) . "SET ulid.enable_rewrites = $_; $script") } qw(on off);
    is($ours, $right, $zone);
}
diag "$changes changes of the clocks";
cmp_ok($changes, '>', 0, 'the zones have changes');

done_testing();
