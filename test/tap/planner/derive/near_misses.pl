# Conditions and constraints that resemble the forms of derive/, but from which less follows.
use strict;
use warnings;

use Gate qw(start_gate_server plan_of uses_key is_pruned same_as_off);
use Plans qw(reads_at_most);
use Servers qw(query);
use Test::More;

my $node = start_gate_server('near_misses');
my $by_index = 'SET enable_seqscan = off;';
my $generic = 'SET plan_cache_mode = force_generic_plan;';

sub counts {
    my ($table, $before, %expected) = @_;
    local $Test::Builder::Level = $Test::Builder::Level + 1;
    for my $where (sort keys %expected) {
        my $count = "SELECT count(*) FROM $table WHERE $where;";
        same_as_off("$by_index $before $count SET enable_bitmapscan = off; $count", "$expected{$where}\n$expected{$where}", "$table: $where");
    }
    return;
}

my ($first, $second) = map { "timestamptz '2026-01-0$_'" } 2, 3;
counts('orders', '', "at <> $first" => 2159, "$first <> at" => 2159);

# In New York, 02:30 does not exist on that day and means 03:30. So it lies after 03:00, and no window has both.
query($node, q{CREATE TABLE spring (LIKE orders INCLUDING ALL); INSERT INTO spring VALUES (gen_ulid('2026-03-08 07:00Z'), 1), (gen_ulid('2026-03-08 07:30Z'), 1)});
my $in_new_york = "$by_index SET TimeZone = 'America/New_York';";
for my $length (8, 9, 100, 101) {
    my $list = "'{2026-03-08 02:30, 2026-03-08 03:00" . join('', map { ", $_-01-01" } 1903 .. 1900 + $length) . "}'::timestamp[]";
    same_as_off("$in_new_york SELECT count(*) FROM spring WHERE at = ANY ($_)", 2, "$length local times") for $list, "(SELECT $list)::timestamp[]";
    is(is_pruned('events_p20260101', "SELECT FROM events WHERE at = ANY ($list)"), $length <= 100 ? 1 : 0, 'which prune while each has an arm');
}

# One range covers the windows of an OR, from the first one's start to the last one's end.
my $windows = q{(e.at >= '2026-01-30' AND e.at < '2026-02-02' OR e.at >= '2026-02-27' AND e.at < '2026-03-02')};
counts($_, '', $windows => 144) for 'events AS e', 'orders AS e JOIN lines ON order_id = e.id';
same_as_off("$by_index SET enable_sort = off; SELECT count(*) FROM (SELECT FROM orders AS e WHERE $windows ORDER BY at LIMIT 200) AS s", 144, 'in order too');
my $unequal = q{(e.at >= '2026-03-31' AND e.id <> ulid_floor('2020-01-01') OR e.at >= '2026-03-30' AND e.id <> ulid_floor('2021-01-01'))};
counts($_, '', $unequal => 48) for 'events AS e', 'orders AS e', 'orders AS e JOIN lines ON order_id = e.id';

# Lists.
counts('orders', '', "at = ALL (ARRAY[$first, $second])" => 0, "at = ALL (ARRAY[]::timestamptz[])" => 2160, "at < ANY (ARRAY[$first, $second])" => 48,
    "at = ANY (ARRAY[$first, at])" => 2160, "at = ANY ('{NULL}')" => 0, "at = ANY (ARRAY[[$first + '0'], [$second + '0']])" => 2,
    "at::date = ANY ((SELECT '{2026-01-02, 2026-01-03}'::date[]) || date '2026-01-04')" => 72,
    "at = ANY (ARRAY(SELECT generate_series($first, $first + '40 hours', '2 hours')))" => 21,
    'at IN (' . join(', ', map { sprintf q{'2026-01-%02d %d:00'}, 1 + $_ / 12, $_ % 12 * 2 } 0 .. 149) . ')' => 150);

same_as_off("$by_index $generic PREPARE p($_->[0]\[]) AS SELECT count(*) FROM orders WHERE $_->[1] (\$1); EXECUTE p('$_->[2]')", $_->[3], "$_->[1] of $_->[0]")
  for ['date', 'at::date = ANY', '{2026-01-02, 2026-01-04}', 48], ['timestamp', 'at = ANY', '{2026-01-02, 2026-01-04}', 2], ['timestamptz', 'at = ALL', '{}', 2160];

# A day's filter is skipped only where its bounds are exact.
query($node, <<~'SQL');
    CREATE TABLE rounded (id ulid PRIMARY KEY, at timestamptz(0) GENERATED ALWAYS AS (id::timestamptz) STORED);
    INSERT INTO rounded VALUES (gen_ulid('2026-01-01 23:59:59.5')), (gen_ulid('2026-01-02 00:00:00.5')), (gen_ulid('2026-01-02 23:59:59.5'));
    CREATE TABLE st_johns AS SELECT gen_ulid(generate_series(timestamptz '2006-10-28', '2006-10-31', '10 min')) AS id;
    CREATE INDEX ON st_johns (id);
    SQL
counts('rounded', '', q{at::date = '2026-01-02'} => 2, q{at = '2026-01-02'} => 1);
counts('orders', '', q{date_bin('1 day', at, '2000-01-01') <= '2026-01-02 12:00'} => 48, q{date_bin('1 day', at, '2000-01-01') > '2026-03-30'} => 24,
    q{date_bin((SELECT interval '1 day'), at, '2000-01-01') = '2026-01-02'} => 24,
    'at::date IN (' . join(', ', map { "date '2026-01-01' + $_" } 1, 3) . ')' => 48);
counts('st_johns', '', q{(id::timestamptz AT TIME ZONE 'America/St_Johns')::date = '2006-10-29'} => 145);
counts('st_johns', q{SET TimeZone = 'America/St_Johns';}, q{id::timestamptz::date = '2006-10-29'} => 145);
counts('st_johns', '', (map { ("$_ = '2006-10-29'" => 145) }
        q{date_trunc('day', date_trunc('second', id::timestamptz AT TIME ZONE 'America/St_Johns'))},
        q{(id::timestamptz AT TIME ZONE (SELECT 'America/St_Johns'))::date}),
    q{date_bin('1 day', id::timestamptz AT TIME ZONE 'UTC', '2000-01-01') = '2006-10-29'} => 144);
same_as_off("$by_index SET enable_bitmapscan = off; SELECT sum((SELECT count(*) FROM st_johns WHERE (id::timestamptz AT TIME ZONE zone)::date = '2006-10-29'))"
      . q{FROM unnest('{UTC, America/St_Johns}'::text[]) AS zone}, 144 + 145, 'a zone that changes from one scan to the next');
my $in_st_johns = q{id::timestamptz AT TIME ZONE 'America/St_Johns'};
my $skips_filter = sub { plan_of("SELECT FROM st_johns WHERE $_[0] = '2006-10-29'", "$by_index SET enable_bitmapscan = off;") =~ /id_zone_is_steady\((.*)\) OR/ ? $1 : 'no' };
like($skips_filter->("date_trunc('month', $in_st_johns)"), qr{'month'.*'America/St_Johns'}, 'the clocks are looked at for the given unit and zone');
is($skips_filter->($_), 'no', "$_ keeps its filter")
  for "($in_st_johns AT TIME ZONE 'UTC')", "date_trunc('month', date_trunc('day', id::timestamptz))", "($in_st_johns)::timestamptz::timestamp",
  "date_bin('1 day', $in_st_johns, '2000-01-01')";
reads_at_most(30, "SELECT FROM st_johns WHERE date_bin('1 hour', $in_st_johns, '2000-01-01') = '2006-10-28'", $by_index);

# Orders.
query($node, <<~'SQL');
    CREATE TABLE some_null (id ulid UNIQUE, at timestamptz GENERATED ALWAYS AS (id::timestamptz) STORED);
    INSERT INTO some_null VALUES (gen_ulid()), (NULL);
    SQL
my $unsorted = "$by_index SET enable_sort = off; SET enable_hashagg = off;";
same_as_off("$unsorted SELECT at IS NULL FROM some_null ORDER BY at NULLS FIRST LIMIT 1", 't', 'a null time keeps its place');
same_as_off("$unsorted SET TimeZone = 'America/St_Johns'; SELECT count(*) FROM (SELECT 1 FROM st_johns GROUP BY $_) AS s", 4, "$_ is not in order")
  for 'id::timestamptz::date', q{(id::timestamptz AT TIME ZONE 'America/St_Johns')::date};
same_as_off("$unsorted SET TimeZone = 'America/St_Johns'; SELECT count(*) FROM (SELECT 1 FROM st_johns GROUP BY date_trunc('day', id::timestamptz)) AS s",
    4, "nor is a day in the connection's zone");
same_as_off("$unsorted SELECT count(*) FROM (SELECT 1 FROM orders GROUP BY date_bin('1 day', at, timestamptz '2000-01-01' + k * interval '1 hour')) AS s",
    270, 'nor a bin whose origin differs from row to row');
same_as_off("$unsorted SELECT at IS NULL FROM some_null WHERE (1, id) > (0, id) ORDER BY at NULLS FIRST LIMIT 1", 't', 'a comparison of other rows does not rule out nulls');
my $parallel = "$unsorted SET max_parallel_workers_per_gather = 2; SET min_parallel_index_scan_size = 0; SET min_parallel_table_scan_size = 0;"
  . 'SET parallel_setup_cost = 0; SET parallel_tuple_cost = 0; SET cpu_tuple_cost = 1;';
my $in_order = q{SELECT sum(k) FROM (SELECT k FROM orders WHERE at >= '2026-01-02' ORDER BY at OFFSET 1) AS s};
like(plan_of($in_order, $parallel), qr/Gather Merge.*Parallel Index Scan/s, 'workers scan in order');
same_as_off("$parallel $in_order", 2136, 'and read the columns that the index lacks');
query($node, <<~'SQL');
    CREATE TABLE versions (id uuid PRIMARY KEY);
    INSERT INTO versions VALUES (gen_uuidv7('2026-01-01')::uuid), ('00000000-0000-4000-8000-000000000000');
    SQL
same_as_off("$unsorted SELECT uuidv7_time(id) FROM versions ORDER BY 1 LIMIT 1", '2026-01-01 00:00:00+00', 'other versions have no place in the order');

# A user's own operator classes: one sorts times backwards, and the other takes all ids for equal.
same_as_off(<<~"SQL", "2026-03-31 23:00:00+00\n23", 'another class gives neither an order nor bounds');
    CREATE FUNCTION is_later(a timestamptz, b timestamptz) RETURNS boolean IMMUTABLE RETURN a > b;
    CREATE FUNCTION backwards(a timestamptz, b timestamptz) RETURNS integer IMMUTABLE RETURN timestamptz_cmp(b, a);
    CREATE OPERATOR <<< (FUNCTION = is_later, LEFTARG = timestamptz, RIGHTARG = timestamptz);
    CREATE OPERATOR CLASS backwards FOR TYPE timestamptz USING btree AS OPERATOR 1 <<<, OPERATOR 3 =, FUNCTION 1 backwards(timestamptz, timestamptz);
    CREATE INDEX ON events (at backwards);
    $unsorted SELECT at FROM events ORDER BY at USING <<< LIMIT 1;
    SELECT count(*) FROM orders WHERE (at, at) <<< ('2026-03-31', '2026-03-31')
    SQL
same_as_off(<<~'SQL', 2160, 'no bound crosses a join by another equality');
    CREATE FUNCTION is_alike(ulid, ulid) RETURNS boolean IMMUTABLE STRICT LANGUAGE plpgsql AS 'BEGIN RETURN true; END';
    CREATE FUNCTION alike(ulid, ulid) RETURNS integer IMMUTABLE RETURN 0;
    CREATE OPERATOR === (FUNCTION = is_alike, LEFTARG = ulid, RIGHTARG = ulid, COMMUTATOR = ===, MERGES);
    CREATE OPERATOR CLASS alike FOR TYPE ulid USING btree AS OPERATOR 3 ===, FUNCTION 1 alike(ulid, ulid);
    SET enable_mergejoin = off;
    SELECT count(*) FROM orders JOIN lines ON order_id === id WHERE at >= '2026-01-02' AND at < '2026-01-02 01:00'
    SQL

# Other times than that of the id.
counts('versions', q{CREATE FUNCTION some_time(uuid) RETURNS timestamptz IMMUTABLE LANGUAGE plpgsql AS $$BEGIN RETURN '2020-01-01'; END$$;},
    q{some_time(id) < '2021-01-01'} => 2);
same_as_off(<<~"SQL", 1, "a child's column is generated from another id") if query($node, 'SHOW server_version_num') >= 160_000;
    CREATE TABLE two_ids (id ulid, other ulid, at timestamptz GENERATED ALWAYS AS (id::timestamptz) STORED) PARTITION BY RANGE (id);
    CREATE TABLE of_other PARTITION OF two_ids (at GENERATED ALWAYS AS (other::timestamptz) STORED) FOR VALUES FROM (MINVALUE) TO (ulid_floor('2026-01-01'));
    CREATE INDEX ON two_ids (id);
    INSERT INTO two_ids VALUES (gen_ulid('2020-01-01'), gen_ulid('2026-06-01'));
    SELECT count(*) FROM two_ids WHERE at >= '2026-03-01'
    SQL

# PostgreSQL 17 stored null for version 7 in such a column, and pg_upgrade keeps that.
if (query($node, 'SHOW server_version_num') >= 180_000) {
    query($node, <<~'SQL');
        CREATE TABLE upgraded (id uuid PRIMARY KEY CHECK (uuid_extract_version(id) = 7), at timestamptz GENERATED ALWAYS AS (uuid_extract_timestamp(id)) STORED);
        INSERT INTO upgraded VALUES (gen_uuidv7('2026-01-02'));
        UPDATE pg_attribute SET attgenerated = '' WHERE attrelid = 'upgraded'::regclass AND attname = 'at';
        INSERT INTO upgraded VALUES (gen_uuidv7('2026-01-01'), NULL);
        UPDATE pg_attribute SET attgenerated = 's' WHERE attrelid = 'upgraded'::regclass AND attname = 'at';
        SQL
    counts('upgraded', '', q{at < '2026-02-01'} => 1);
    same_as_off("$unsorted SELECT at IS NULL FROM upgraded WHERE $_ ORDER BY at LIMIT 1", 'f', "a stale null has no place in the order, where $_")
      for 'true', q{uuidv7_time(id) > '2020-01-01'};
}

# A tied column. The row of version 4 is an old one, but its id sorts among those of March.
my $old = q{'019cd50b-4c00-4000-8000-000000000000'};
query($node, <<~"SQL");
    CREATE TABLE by_id (id uuid, other_id uuid, at timestamptz, other timestamptz, CONSTRAINT tied CHECK (id_time_within(id, at, '1 min', '2026-01-02')))
        PARTITION BY RANGE (id);
    SELECT id_create_partitions('by_id', '1 month', '2026-01-01', '2026-03-01');
    INSERT INTO by_id SELECT gen_uuidv7(at)::uuid, uuid $old, at, timestamptz '2026-03-15' FROM orders WHERE at >= '2026-01-02' UNION ALL SELECT $old, $old, '2026-01-01', '2026-03-15';
    CREATE TABLE by_time (LIKE by_id INCLUDING CONSTRAINTS) PARTITION BY RANGE (at);
    CREATE TABLE early PARTITION OF by_time FOR VALUES FROM (MINVALUE) TO ('2026-02-01');
    CREATE TABLE late PARTITION OF by_time FOR VALUES FROM ('2026-02-01') TO (MAXVALUE);
    INSERT INTO by_time TABLE by_id;
    CREATE INDEX ON by_id (id);
    SQL
counts('by_id', '', (map { ("at < '2026-01-03' AND $_" => 25) } q{at < '2026-01-04'}, q{other > '2026-01-04'}, q{at < other}, q{at <> '2026-01-04'}, q{'2026-01-04' <> at},
        q{at >= (SELECT timestamptz '2026-01-01')}, q{'2026-01-04' >= at}), 'at IS NULL' => 0, q{at < '2026-01-03' AND at >= other - interval '80 days'} => 25, q{at IN ('2026-01-01', '2026-02-01')} => 2);
ok(is_pruned('by_id_p20260301', "SELECT FROM by_id WHERE at < '2026-01-05' AND $_"), "$_ leaves out the old keys")
  for q{'2026-01-02' <= at}, q{at >= (SELECT timestamptz '2026-01-02')};
my ($january, $march) = map { "uuidv7_floor('2026-$_-10')::uuid" } qw(01 03);
counts('by_time', '', "id = ALL (ARRAY[]::uuid[])" => 2137, "id > ANY (ARRAY[$january, $january])" => 1945, "id <> $january" => 2137, "other_id = $old" => 2137,
    'id = other_id' => 1, "id >= (SELECT $march)" => 529, "id < (SELECT $march)" => 1608, "id = (SELECT uuid $old)" => 1, "id = $january OR other = '2026-03-15'" => 2137);
ok(is_pruned('early', "SELECT FROM by_time WHERE id >= (SELECT $_)", 'ALTER TABLE by_time DROP CONSTRAINT tied; TRUNCATE by_time;'
      . q{ALTER TABLE by_time ADD CHECK (id_time_within(id, at, '1 min'));}), 'a range of ids prunes while the query runs') for $march;

same_as_off(<<~'SQL', 3, 'a join on ids, where the time is the key only below an expression');
    CREATE TABLE below (id ulid, k int, at timestamptz, CHECK (id_time_within(id, at, '1 min'))) PARTITION BY LIST ((k + 1));
    CREATE TABLE below_1 PARTITION OF below FOR VALUES IN (1, 2, 3) PARTITION BY RANGE (at);
    CREATE TABLE below_early PARTITION OF below_1 FOR VALUES FROM (MINVALUE) TO ('2026-02-01');
    CREATE TABLE below_late PARTITION OF below_1 FOR VALUES FROM ('2026-02-01') TO (MAXVALUE);
    CREATE INDEX ON below (id);
    INSERT INTO below TABLE orders;
    SELECT count(*) FROM (SELECT id FROM orders LIMIT 3) AS wanted JOIN below USING (id)
    SQL

# Other constraints that name the function prove nothing.
query($node, <<~'SQL');
    CREATE FUNCTION other_time_within(uuid, timestamptz, interval, timestamptz) RETURNS boolean IMMUTABLE RETURN true;
    CREATE TABLE loose (id uuid PRIMARY KEY, at timestamptz, slack interval, until timestamptz, u ulid);
    INSERT INTO loose VALUES (gen_uuidv7('2026-01-01'), '2026-01-01', '1 hour', '2026-01-01', gen_ulid('2026-01-01'));
    SQL
my $window = q{SELECT FROM loose WHERE at > '2025-01-01'};
ok(uses_key($window, q{ALTER TABLE loose ADD CHECK (id_time_within(at => at, id => id, distance => make_interval(hours => 1)));}), 'the arguments may be named');
ok(!uses_key($window, "ALTER TABLE loose ADD CHECK ($_);"), $_)
  for 'uuidv7_is_valid(id::text)', q{other_time_within(id, at, '1 hour', '-infinity')}, q{id_time_within(id, at, slack)}, q{id_time_within(id, at, '1 hour', until)},
  q{id_time_within(coalesce(id, id), at, '1 hour')}, q{id_time_within(id, coalesce(at, until), '1 hour')};
ok(!uses_key($window, q{TRUNCATE loose; ALTER TABLE loose ADD CHECK (id_time_within(id, at, make_interval(months => 1)));}), 'nor does one that no row can pass');
unlike(plan_of($window, qq{$by_index CREATE INDEX ON loose (u); ALTER TABLE loose ADD CHECK (id_time_within(u::uuid, at, '1 hour', 'infinity'));}),
    qr/Index Cond/, 'nor one that reads our type as a uuid');

done_testing();
