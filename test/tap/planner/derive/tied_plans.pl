# A CHECK of id_time_within() lets a column prune by the id, and the id by the column.
use strict;
use warnings;

use Plans qw(ask reads_at_most partitions_read);
use Servers qw(start_planner_server id_types query);
use Test::More;

my $node = start_planner_server('tied_plans', 'max_parallel_workers_per_gather = 0');
Plans::use_server($node);
query($node, 'CREATE ROLE owner; GRANT CREATE ON DATABASE postgres TO owner');

my $load = q{LOAD 'ulid';};
my $generic = "$load SET plan_cache_mode = force_generic_plan;";
my $noon = q{BETWEEN '2026-01-05 10:00' AND '2026-01-05 14:00'};

# Two tables with a partition for each of 14 days, and a row every 5 minutes. The column is a little late.
sub make_tables {
    my ($schema, $type, $time_type, $more) = @_;
    my $generator = $type eq 'uuid' ? 'gen_uuidv7' : "gen_$type";
    return query($node, <<~"SQL");
        ALTER DATABASE postgres SET search_path = $schema, public; SET search_path = $schema, public;
        SET ROLE owner; CREATE SCHEMA $schema;
        CREATE TABLE plain (id $type PRIMARY KEY, at $time_type NOT NULL, n int, CONSTRAINT tied CHECK (id_time_within(id, at, '1 hour' $more)));
        INSERT INTO plain SELECT $generator(t - interval '1 s'), t, row_number() OVER ()
        FROM generate_series(timestamptz '2026-01-01 00:05', '2026-01-14 23:55', '5 min') AS t;
        CREATE TABLE by_id (LIKE plain INCLUDING ALL) PARTITION BY RANGE (id);
        CREATE INDEX ON by_id (at);
        SELECT id_create_partitions('by_id', '1 day', '2026-01-01', '2026-01-14');
        CREATE TABLE by_time (LIKE plain INCLUDING CONSTRAINTS, PRIMARY KEY (id, at)) PARTITION BY RANGE (at);
        SELECT format('CREATE TABLE by_time_p%s PARTITION OF by_time FOR VALUES FROM (%L) TO (%L)', to_char(d, 'YYYYMMDD'), d::date, d::date + 1)
        FROM generate_series(timestamp '2026-01-01', '2026-01-14', '1 day') AS d \\gexec
        INSERT INTO by_id TABLE plain; INSERT INTO by_time TABLE plain;
        CREATE TABLE wanted AS SELECT id, at FROM plain WHERE at::time = '12:00' AND at::date IN ('2026-01-05', '2026-01-09');
        ANALYZE plain, by_id, by_time, wanted;
        SQL
}

sub reads_days {
    my ($days, $sql, $before) = @_;
    local $Test::Builder::Level = $Test::Builder::Level + 1;
    return is(join(' ', map { /_p202601(\d+)/ ? $1 + 0 : () } partitions_read($sql, $before // $load)), $days, ($before // '') . $sql);
}

my $all = join ' ', 1 .. 14;
for my $case ((map { [$_, 'timestamptz'] } id_types, 'uuid'), ['uuid', 'timestamp']) {
    my ($type, $time_type) = @$case;
    make_tables("${type}_$time_type", $type, $time_type, '');
    my ($fifth, $ninth) = map { "'$_'" } split /\n/, query($node, 'SELECT id FROM wanted ORDER BY at');

    reads_days('5', "SELECT FROM by_id WHERE $_") for "at $noon", q{at = '2026-01-05 12:00'};
    reads_days('4 5 6', "SELECT FROM by_id WHERE $_") for q{at::date = '2026-01-05'}, q{date_trunc('day', at) = '2026-01-05'};
    reads_days('5 9', q{SELECT FROM by_id WHERE at IN ('2026-01-05 12:00', '2026-01-09 12:00')});
    reads_days('5', q{EXECUTE p('2026-01-05 10:00', '2026-01-05 14:00')}, "$generic PREPARE p AS SELECT FROM by_id WHERE at BETWEEN \$1 AND \$2;");
    reads_days('5 9', 'SELECT FROM wanted JOIN by_id USING (at)', "$load SET enable_hashjoin = off; SET enable_mergejoin = off;");

    reads_days('5', "$_ WHERE id = $fifth") for 'SELECT FROM by_time', 'UPDATE by_time SET n = 0', 'DELETE FROM by_time';
    reads_days('5 9', "SELECT FROM by_time WHERE $_") for "id IN ($fifth, $ninth)", "id = $fifth OR $ninth = id";
    reads_days('5 6 7 8 9', "SELECT FROM by_time WHERE id > $fifth AND id <= $ninth");
    reads_days('5', "EXECUTE p($fifth)", "$generic PREPARE p AS $_ WHERE id = \$1;") for 'SELECT FROM by_time', 'UPDATE by_time SET n = 0';
    reads_days('5 9', "EXECUTE p($fifth, $ninth)", "$generic PREPARE p AS SELECT FROM by_time WHERE id IN (\$1, \$2);");
    reads_days('5 6 7 8 9', "EXECUTE p(ARRAY[$fifth, $ninth]::$type\[])", "$generic PREPARE p AS SELECT FROM by_time WHERE id = ANY (\$1);");
    reads_days('5 9', "SELECT n FROM $_") for 'wanted JOIN by_time USING (id)', 'by_time WHERE id IN (SELECT id FROM wanted)';

    reads_at_most(75, "SELECT * FROM plain WHERE at $noon", $load);
    reads_days('5', $_, '') for "SELECT FROM by_id WHERE at $noon", "SELECT FROM by_time WHERE id = $fifth";    # the CHECK loads the library
}

unlike(query($node, "$load SET enable_seqscan = off; EXPLAIN SELECT n FROM by_id WHERE at $noon"), qr/Cond.*\bid\b/, "a table that indexes the column keeps to that index");
is(ask(q{uses_node('Sort',}, 'SELECT * FROM plain ORDER BY at LIMIT 1', $load), 't', 'the key gives no order');
reads_days('4 5', q{SELECT FROM by_id WHERE at BETWEEN timestamptz '2026-01-05 00:30' AND timestamptz '2026-01-05 03:00'}, "$load SET TimeZone = 'America/New_York';");

query($node, 'CREATE STATISTICS loads_ulid ON (uuidv7_time(id)) FROM plain');
reads_at_most(75, "SELECT * FROM plain WHERE at $noon");
reads_at_most(1, 'SELECT * FROM plain ORDER BY uuidv7_time(id) DESC LIMIT 1');    # the CHECK proves version 7

# Only a validated CHECK of just this call counts, on every table of the tree.
my $tie = q{id_time_within(id, at, '1 hour')};
my $without = 'ALTER TABLE by_id DROP CONSTRAINT tied;';
my $on_leaves = sub { join '', map { sprintf "ALTER TABLE by_id_p202601%02d ADD CHECK ($tie);", $_ } @_ };
reads_days($_->[0], "SELECT FROM by_id WHERE at $noon", "$load $without $_->[1]")
  for [$all, ''], [$all, "ALTER TABLE by_id ADD CHECK ($tie) NOT VALID;"], [$all, "ALTER TABLE by_id ADD CHECK ($tie OR n = 0);"], [$all, $on_leaves->(2 .. 14)],
  ['5', "ALTER TABLE by_id ADD CONSTRAINT c CHECK ($tie) NOT VALID; ALTER TABLE by_id VALIDATE CONSTRAINT c;"];
is(query($node, <<~"SQL"), "49\n50", 'a cached plan goes with its constraint');
    BEGIN; $load PREPARE p AS SELECT count(*) FROM by_id WHERE at $noon; EXECUTE p;
    $without INSERT INTO by_id VALUES (gen_uuidv7('2026-01-12'), '2026-01-05 12:00'); EXECUTE p;
    SQL

# Old keys of version 4, up to the third day.
make_tables('mixed', 'uuid', 'timestamptz', q{, others_before => '2026-01-03'});
my $old = q{'019ba000-0000-4000-8000-000000000000'};    # it sorts among the ids of the 8th
query($node, join '', map { "INSERT INTO $_ VALUES ($old, '2026-01-02 12:00');" } qw(by_id by_time));
reads_days('5', "SELECT FROM by_id WHERE at $noon");
reads_days($all, "SELECT FROM by_id WHERE $_") for q{at BETWEEN '2026-01-02' AND '2026-01-05'}, q{at < '2026-01-05'};
reads_days($_->[0], "EXECUTE p('$_->[1]', '2026-01-05 14:00')", "$generic PREPARE p AS SELECT FROM by_id WHERE at BETWEEN \$1 AND \$2;")
  for ['5', '2026-01-05 10:00'], [$all, '2026-01-02 23:59'];
reads_days('1 2', "SELECT FROM by_time WHERE id = $old");
reads_days('5', 'SELECT FROM by_time WHERE id = (SELECT min(id::text)::uuid FROM wanted)');
is(query($node, "$load SELECT count(*) FROM by_time WHERE id BETWEEN $old AND $old"), 1, 'a range of ids still finds them');

done_testing();
