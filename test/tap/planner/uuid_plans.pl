# A plain uuid column as a time column, and for it and our own types: cursors, days, and bounds that
# cross a join. Each plan is made by the first query of a new connection.
use strict;
use warnings;

use Plans qw(ask reads_at_most);
use Servers qw(start_planner_server query);
use Test::More;

my $node = start_planner_server('uuid_plans', 'max_parallel_workers_per_gather = 0');
Plans::use_server($node);
my $version = query($node, 'SHOW server_version_num');
my $generic = 'SET plan_cache_mode = force_generic_plan;';
my $hour = q{BETWEEN '2026-01-05 10:00' AND '2026-01-05 11:00'};
query($node, <<~'SQL');
    CREATE FUNCTION error_factor(query text) RETURNS numeric LANGUAGE plpgsql AS $$
    DECLARE plan jsonb;
    BEGIN
        EXECUTE 'EXPLAIN (ANALYZE, FORMAT JSON) ' || query INTO plan;
        RETURN round(exp(abs(ln((plan #>> '{0,Plan,Plan Rows}')::numeric / (plan #>> '{0,Plan,Actual Rows}')::numeric))), 2);
    END $$;
    SQL

# A row a minute for two weeks, with three lines each.
sub make_orders {
    my ($schema, $type, $time) = @_;
    return query($node, <<~"SQL");
        CREATE SCHEMA $schema; ALTER DATABASE postgres SET search_path = $schema, public; SET search_path = $schema, public;
        CREATE TABLE orders (id $type PRIMARY KEY, tenant int, at $time);
        INSERT INTO orders SELECT gen_uuidv7(timestamptz '2026-01-01' + n * interval '1 min'), n % 200 FROM generate_series(1, 20000) AS n;
        CREATE INDEX ON orders (tenant, id);
        CREATE TABLE lines AS SELECT id AS order_id, n FROM orders, generate_series(1, 3) AS n ORDER BY 1, 2;
        ALTER TABLE lines ADD PRIMARY KEY (order_id, n), ADD FOREIGN KEY (order_id) REFERENCES orders;
        CREATE TABLE days (LIKE orders INCLUDING ALL) PARTITION BY RANGE (id);
        CREATE TABLE day_lines (LIKE lines INCLUDING ALL) PARTITION BY RANGE (order_id);
        SELECT id_create_partitions(unnest('{days,day_lines}'::regclass[]), '1 day', '2026-01-01', '2026-01-15');
        INSERT INTO days SELECT id, tenant FROM orders;
        INSERT INTO day_lines TABLE lines;
        VACUUM ANALYZE orders, lines, days, day_lines;
        SQL
}

make_orders('bare', 'uuid', 'timestamptz GENERATED ALWAYS AS (uuidv7_time(id)) STORED');
reads_at_most(61, "SELECT * FROM orders WHERE uuidv7_time(id) $hour");
is(ask('rows_read(', "SELECT * FROM orders WHERE at $hour"), 20_000, 'a query that names nothing of ours does not load the library');
query($node, q{ALTER DATABASE postgres SET session_preload_libraries = 'ulid'});

my %layouts = (typed => ['ulid', 'timestamptz(0) GENERATED ALWAYS AS (id::timestamptz) STORED'],
    proven => ['uuid CHECK (uuidv7_is_valid(id::text))', 'timestamptz NOT NULL GENERATED ALWAYS AS (uuid_to_timestamptz(id)) STORED']);
$layouts{core} = ['uuid CHECK (uuid_extract_version(id) = 7)', 'timestamptz NOT NULL GENERATED ALWAYS AS (uuid_extract_timestamp(id)) VIRTUAL']
  if $version >= 180_000;
for my $schema ('bare', sort keys %layouts) {
    make_orders($schema, @{ $layouts{$schema} }) if $layouts{$schema};
    my ($time, $id) = map { "'$_'" } split /\|/, query($node, 'SELECT at, id FROM orders ORDER BY id OFFSET 10000 LIMIT 1');
    my $has_time = $schema eq 'bare' ? 'at IS NOT NULL' : 'true';
    for my $table (qw(orders days)) {
        reads_at_most(61, "SELECT * FROM $table WHERE at $hour");
        reads_at_most(35, "SELECT * FROM $table WHERE $has_time ORDER BY at DESC LIMIT 20");
        reads_at_most(30, "SELECT min(at), max(at) FROM $table");
        for my $tenant ('', 'tenant = 7 AND') {
            reads_at_most(36, "SELECT * FROM $table WHERE $tenant $_ LIMIT 20")
              for "(at, id) < ($time, $id) ORDER BY at DESC, id DESC", "(at, id) > ($time, $id) ORDER BY at, id",
              "(at < $time OR at = $time AND id < $id) ORDER BY at DESC, id DESC", "(at > $time OR at = $time AND id > $id) ORDER BY at, id";
        }
        reads_at_most(36, "EXECUTE page($time, $id)", "$generic PREPARE page AS SELECT * FROM $table WHERE $_ ORDER BY at DESC, id DESC LIMIT 20;")
          for '(at, id) < ($1, $2)', 'at < $1 OR at = $1 AND id < $2';
        reads_at_most(1800, "SELECT * FROM $table WHERE $_", q{SET TimeZone = 'Asia/Kolkata';})
          for q{at::date = '2026-01-05'}, q{date_trunc('day', at) = '2026-01-05'}, q{(at AT TIME ZONE 'America/Lima')::date = '2026-01-05'},
          q{date(at) > '2026-01-04' AND date_trunc('day', at AT TIME ZONE 'PST') < '2026-01-05'};
        cmp_ok(ask('error_factor(', $_), '<', 2, "$schema: the estimate of $_")
          for map { ("SELECT * FROM $table WHERE $_", "SELECT * FROM $table JOIN lines ON order_id = id WHERE $_") }
          "at $hour", q{at::date = '2026-01-05'}, "(at, id) < ($time, $id)", "id > $id AND at < timestamptz $time + '9 hours'";
    }
    is(ask('tables_read(', "SELECT * FROM days WHERE $_"), '{days_p20260105}', "$schema: $_ prunes") for "at $hour", q{at::date = '2026-01-05' AND at > '2026-01-05 01:00'};

    # With no nested loop, the lines of an hour's 61 orders must be found by the bounds. In a tree, they find the day.
    my $sweep = 'SET enable_nestloop = off;';
    for my $case (['lines', 3 * 61 + 1], ['day_lines', 3 * 1440]) {
        my ($lines, $most) = @$case;
        reads_at_most(61 + $most, $_, $sweep) for "SELECT * FROM orders JOIN $lines ON order_id = id WHERE at $hour",
          "SELECT * FROM days LEFT JOIN $lines ON order_id = id WHERE at $hour",
          "SELECT * FROM $lines WHERE order_id IN (SELECT id FROM orders WHERE at $hour)",
          "SELECT * FROM orders WHERE at $hour AND NOT EXISTS (SELECT FROM $lines WHERE order_id = id)";
        next if $schema eq 'typed';
        for my $where ("id BETWEEN $id AND uuidv7_ceil('2026-01-08')", "order_id > $id", "id < $id OR tenant = 7", "id = $id") {
            my ($on, $off) = map { query($node, "SET ulid.enable_rewrites = $_; EXPLAIN SELECT * FROM days JOIN $lines ON order_id = id WHERE $where") } qw(on off);
            is($on, $off, "$schema: with no time in it, $where keeps the server's plan and estimates");
        }
    }
    is(ask('tables_read(', "SELECT * FROM orders JOIN day_lines ON order_id = id WHERE at BETWEEN '2026-01-05 10:00' AND '2026-01-05 20:00'", $sweep),
        '{day_lines_p20260105,orders}', 'bounds that cross a join prune too');
}

query($node, 'ALTER DATABASE postgres SET search_path = proven, public');
is(query($node, <<~"SQL"), "1440\n1440\n2026-01-04 15:00:00", 'a cached plan survives a change of the zone');
    $generic PREPARE day AS SELECT count(*), min(at) AT TIME ZONE 'UTC' AS first FROM orders WHERE at::date = '2026-01-05';
    EXECUTE day \\gset
    SELECT :count; SET TimeZone = 'Asia/Tokyo';
    EXECUTE day \\gset
    SELECT :count; SELECT :'first';
    SQL

# This version 1 has a time within that hour, but sorts far away from it.
my $v1 = q{'7b5e0400-ea21-11f0-8000-000000000000'};
my $by_ours = "SELECT count(*) FROM mixed WHERE uuid_to_timestamptz(id) $hour";
query($node, <<~"SQL");
    CREATE TABLE mixed (id uuid PRIMARY KEY) PARTITION BY RANGE (id);
    CREATE TABLE near PARTITION OF mixed FOR VALUES FROM (MINVALUE) TO (uuidv7_floor('2027-01-01'));
    CREATE TABLE far PARTITION OF mixed FOR VALUES FROM (uuidv7_floor('2027-01-01')) TO (MAXVALUE);
    ALTER TABLE mixed ADD CONSTRAINT proof CHECK (uuidv7_time(id) IS NOT NULL);
    INSERT INTO mixed SELECT id FROM orders; ANALYZE mixed;
    SQL
reads_at_most(61, $by_ours);
is(query($node, "PREPARE p AS $by_ours; EXECUTE p; ALTER TABLE mixed DROP CONSTRAINT proof; INSERT INTO mixed VALUES ($v1); EXECUTE p"),
    "61\n62", 'a plan goes with the constraint on which it rests');
for my $seeming ('ALTER TABLE near ADD CHECK (uuidv7_time(id) IS NOT NULL)', 'ALTER TABLE mixed ADD CHECK (uuidv7_time(id) IS NOT NULL) NOT VALID',
    $version >= 180_000 ? 'ALTER TABLE mixed ADD CHECK (uuidv7_time(id) IS NOT NULL) NOT ENFORCED' : (),
    "CREATE DOMAIN seven AS uuid; CREATE TABLE typed AS SELECT id::seven FROM mixed; CREATE INDEX ON typed (id); ALTER DOMAIN seven ADD CHECK (uuidv7_time(VALUE) IS NOT NULL) NOT VALID; DROP TABLE mixed; ALTER TABLE typed RENAME TO mixed")
{
    is(query($node, "BEGIN; SET LOCAL enable_seqscan = off; $seeming; $by_ours"), 62, "no proof: $seeming");
}

# A tenth of the rows have version 4.
query($node, <<~'SQL');
    ALTER DATABASE postgres SET search_path = bare, public; SET search_path = bare, public;
    INSERT INTO orders SELECT overlay(overlay(md5(n::text) PLACING '4' FROM 13) PLACING '8' FROM 17)::uuid FROM generate_series(1, 2222) AS n;
    ANALYZE orders;
    SQL
my $latest = 'SELECT * FROM orders WHERE at IS NOT NULL ORDER BY at DESC LIMIT 20';
reads_at_most(61, "SELECT * FROM orders WHERE at $hour");
cmp_ok(ask('error_factor(', "SELECT * FROM orders WHERE $_"), '<', 2, "beside version 4, the estimate of $_")
  for "at $hour", q{at < '2026-01-03'}, q{at >= '2026-01-10'}, q{uuidv7_time(id) IS NOT NULL};
is(query($node, 'SELECT count(at) FROM (SELECT at FROM orders ORDER BY at NULLS FIRST LIMIT 2222) AS nulls'), 0, 'their times are null, and sort together');
cmp_ok(ask(q{plan_values(path => '$[0].Plan."Startup Cost"', query =>}, $latest) =~ tr/{}//dr, '>', 20, 'the latest rows have to pass them first');
query($node, 'CREATE INDEX timed ON orders (id) WHERE uuidv7_time(id) IS NOT NULL');
reads_at_most(20, $latest);
reads_at_most(81, q{SELECT * FROM orders WHERE at >= '2026-01-14 20:00'});

done_testing();
