# Tables and queries that same_rows.pl does not make up. Each gives the same answer with the rewrites off.
# scripts/planner-coverage lists the branches that still need such a case.
use strict;
use warnings;

use Gate 'start_gate_server';
use Servers qw(query error_of);
use Test::More;

my $node = start_gate_server('odd_cases');
my $many = join ', ', map { "spare_$_ uuid" } 1 .. 32;
query($node, <<~"SQL");
    CREATE FUNCTION other_time(ulid) RETURNS timestamptz IMMUTABLE LANGUAGE plpgsql AS 'BEGIN RETURN \$1::timestamptz AT TIME ZONE ''UTC'' - interval ''1 day''; END';
    CREATE FUNCTION other_time(objectid) RETURNS timestamptz IMMUTABLE LANGUAGE plpgsql AS 'BEGIN RETURN ''2026-03-10Z''; END';
    CREATE FUNCTION other_time(uuid) RETURNS timestamptz IMMUTABLE LANGUAGE plpgsql AS 'BEGIN RETURN ''2026-03-10Z''; END';
    CREATE TABLE pairs (id ulid PRIMARY KEY, twin ulid, v7 uuidv7, plain uuid, short objectid, k int, written timestamptz,
        at timestamptz GENERATED ALWAYS AS (id::timestamptz) STORED,
        coarse timestamptz GENERATED ALWAYS AS (id::timestamptz::timestamptz(1)::timestamptz(0)) STORED,
        counted timestamptz GENERATED ALWAYS AS (to_timestamp(k::float8)) STORED, same timestamptz GENERATED ALWAYS AS (to_timestamp(0)) STORED,
        spelled text GENERATED ALWAYS AS (id::text) STORED, CHECK (id_time_within(short, written, '1 day', '2026-02-01')), CHECK (tableoid IS NOT NULL));
    INSERT INTO pairs SELECT id, gen_ulid(at + '1 day'), gen_uuidv7(at), gen_uuidv7(at), gen_objectid(at), k, at FROM orders;
    CREATE INDEX ON pairs (twin, id); CREATE INDEX ON pairs (short); CREATE INDEX ON pairs (plain); CREATE INDEX ON pairs (v7 uuid_ops);
    CREATE INDEX ON pairs USING hash (twin uuid_ops); CREATE INDEX ON pairs (plain uuid_ops, k); CREATE INDEX ON pairs (k NULLS FIRST, twin);
    CREATE TABLE wide ($many, id uuid PRIMARY KEY, k int);
    INSERT INTO wide (id, k) SELECT plain, k FROM pairs;
    CREATE TABLE unseen AS SELECT id FROM orders; CREATE INDEX ON unseen (id);
    CREATE TABLE randoms AS SELECT md5(n::text)::uuid AS id FROM generate_series(1, 500) AS n WHERE uuidv7_time(md5(n::text)::uuid) IS NULL;
    CREATE INDEX ON randoms (id);
    CREATE TABLE two_keys (id ulid, twin ulid, at timestamptz GENERATED ALWAYS AS (twin::timestamptz) STORED) PARTITION BY RANGE (id);
    CREATE TABLE by_time (id ulid, twin ulid, at timestamptz) PARTITION BY RANGE (at);
    CREATE TABLE by_time_0 PARTITION OF by_time (CHECK (id_time_within(id, at, '1 day'))) FOR VALUES FROM (MINVALUE) TO ('2026-02-01');
    CREATE TABLE by_time_1 PARTITION OF by_time (CHECK (id_time_within(twin, at, '1 day'))) FOR VALUES FROM ('2026-02-01') TO (MAXVALUE);
    CREATE TABLE halves (id ulid PRIMARY KEY, at timestamptz CHECK (id_time_within(id, at, '1 day'))) PARTITION BY RANGE (id);
    CREATE TABLE open_ends (id ulid, at timestamptz CHECK (id_time_within(id, at, '1 day'))) PARTITION BY RANGE (at);
    CREATE TABLE open_ends_0 PARTITION OF open_ends FOR VALUES FROM (MINVALUE) TO ('2026-02-01');
    CREATE TABLE open_ends_1 PARTITION OF open_ends FOR VALUES FROM ('2026-02-01') TO (MAXVALUE);
    SELECT id_create_partitions(unnest('{two_keys,halves}'::regclass[]), '1 month', '2026-01-01', '2026-03-01');
    CREATE INDEX ON two_keys (twin); CREATE INDEX ON two_keys (id); CREATE INDEX ON by_time (id); CREATE INDEX ON open_ends (id);
    INSERT INTO two_keys SELECT id, twin FROM pairs;
    INSERT INTO by_time SELECT id, id, at FROM pairs;
    INSERT INTO open_ends SELECT id, at FROM pairs;
    CREATE FUNCTION any_two(int, int) RETURNS boolean LANGUAGE plpgsql AS 'BEGIN RETURN true; END';
    CREATE OPERATOR ?<? (FUNCTION = any_two, LEFTARG = int, RIGHTARG = int, RESTRICT = id_range_selectivity);
    ANALYZE pairs, wide, randoms, two_keys, by_time, open_ends;
    SQL

my $day = q{timestamptz '2026-03-10'};
my @conditions = (
    "coarse > $day", "counted < $day", "same < $day", "other_time(id) > $day", "other_time(short) = $day", 'other_time(plain) IS NOT NULL',
    (map { "at AT TIME ZONE '$_' > '2026-03-10'" } qw(EDT UTC+3 MSK)), (map { "date_trunc('$_', at) = '2026-01-01'" } qw(decade microseconds)),
    "date_trunc((SELECT 'day'), at) = $day", "(at, k) > (written, 1)", "at = ANY (ARRAY[written])", "id = ANY ('{}')",
    "short = (SELECT max(short) FROM pairs)", "short IN (objectid_floor($day), objectid_ceil($day)) OR written > $day",
    "(at > $day AND twin::timestamptz > $day) OR (at > $day + '1 day' AND twin::timestamptz > '2026-01-05')",
    "uuidv7_time(plain) > $day AND plain > uuidv7_floor($day)::uuid AND twin > id", 'v7::uuid = NULL::uuid OR k = 1', 'twin::uuid = plain', 'v7 > v7', 'twin = id',
    "twin > ulid_floor($day)", "twin = ANY (ARRAY[ulid_floor($day)]) OR twin > ANY (ARRAY[ulid_floor($day)])", "plain = ANY (ARRAY[uuidv7_floor($day)::uuid])",
    'k ?<? 1', "tableoid > 0 AND at > $day", "ulid_floor(written) > ulid_floor($day)", "at::date = (SELECT NULL::date) OR k = 1");
my @queries = ((map { "SELECT count(*) FROM pairs WHERE $_" } @conditions),
    (map { "SELECT $_ FROM pairs ORDER BY 1 LIMIT 3" } (map { "date_trunc($_, at)" } q{'microseconds'}, q{(SELECT 'day')}, q{'day'}), q{at + random() * interval '0'}),
    'SELECT k, twin::timestamptz FROM pairs ORDER BY k NULLS LAST, 2 LIMIT 3', 'SELECT twin::timestamptz FROM pairs ORDER BY 1 NULLS FIRST LIMIT 3',
    'SELECT min(twin::timestamptz) FROM pairs', 'SELECT count(*) FROM pairs WHERE twin::timestamptz IS NULL', 'SELECT count(*) FROM pairs WHERE at IS NOT NULL',
    "SELECT count(*) FROM wide WHERE uuidv7_time(id) > $day", 'SELECT uuid_to_timestamptz(id) FROM wide ORDER BY 1 NULLS FIRST LIMIT 3',
    "SELECT count(*) FROM unseen WHERE id::timestamptz > $day", "SELECT count(*) FROM randoms WHERE uuidv7_time(id) > $day",
    "SELECT count(*) FROM pairs TABLESAMPLE SYSTEM (100) WHERE at > $day",
    (map { "SELECT count(*) FROM orders o JOIN pairs p ON $_" } "p.twin = o.id WHERE p.at > $day", "p.plain = o.id::uuid WHERE o.at > $day", "ulid_floor(p.at) = o.id WHERE p.at > $day",
        "o.id::uuid = p.v7::uuid AND o.id::uuid = ulid_floor($day)::uuid", "p.id = o.id AND p.id = ulid_floor($day) WHERE p.at > $day", 'p.v7 > o.id::uuid AND o.k = 9',
        "p.at::date = o.at::date AND p.id = o.id WHERE p.at::date = '2026-03-10' AND o.at > $day"),
    "SELECT count(*) FROM orders JOIN (SELECT id FROM orders WHERE at > $day OFFSET 0) AS s USING (id) WHERE s.id > ulid_floor($day)",
    "SELECT count(*) FROM orders JOIN unnest(ARRAY[ulid_floor($day)]) AS s (id) ON s.id < orders.id WHERE s.id > ulid_floor('2026-01-01')",
    "SELECT count(*) FROM moments LEFT JOIN (SELECT *, coalesce(at, $day) AS seen FROM orders) AS o ON true WHERE o.at >= seen OR o.at IS NULL",
    (map { "SELECT at FROM two_keys ORDER BY $_ LIMIT 3" } 'at', 'id::timestamptz, twin', 'id::timestamptz, at'),
    (map { "SELECT count(*) FROM $_ WHERE id > ulid_floor($day) OR id = ANY ('{}')" } qw(by_time open_ends halves)),
    'SELECT count(*) FROM orders JOIN open_ends USING (id) WHERE orders.k = 1');

for my $query (@queries) {
    my ($right, @ours) = map { query($node, "SET $_; $query") } 'ulid.enable_rewrites = off', 'enable_seqscan = on', 'enable_seqscan = off; SET enable_sort = off; SET enable_hashjoin = off';
    is_deeply(\@ours, [$right, $right], $query);
}

# Anyone can call the functions that go into plans. Where they know nothing, their bounds are open.
is(query($node, "SELECT $_->[0]"), $_->[1], $_->[0]) for
  ["id_zone_bound(NULL, 4, 'UTC', true), id_zone_bound($day, NULL, 'UTC', true), id_zone_bound($day, 4, 'UTC', NULL)", '||'],
  ["id_zone_bound($day, 4, repeat('x', 300), true) < $day - interval '7 days'", 't'],
  ["id_trunc_bound($day, 2, 'epoch'), id_trunc_bound($day, 4, 'timezone')", 'infinity|-infinity'],
  ["id_zone_is_steady(1, 'day', 'UTC'), id_zone_is_steady($day, NULL, 'UTC'), id_zone_is_steady($day, 'eon', 'UTC')", 'f|f|f'],
  ["id_list_bound(ARRAY[1], 4, 0, 1), id_list_bound(ARRAY[$day], 4, 0, 0)", '|'],
  ["id_tied_bound(gen_uuidv7($day)::uuid, 2, 0, false, '4714-11-24 00:00+00 BC')", '2026-03-10 00:00:00+00'];
like(error_of($node, 'SELECT id_guard_columns()'), qr/39P03/, "the event trigger's function refuses a plain call");

done_testing();
