# The rules of gate.cpp that stand in no other file.
use strict;
use warnings;

use Gate qw(start_gate_server plan_of uses_key is_pruned same_as_off);
use Servers qw(query error_of);
use Test::More;

my $node = start_gate_server('gate');
my $march = q{at >= '2026-03-10'};
my $loop = 'SET enable_hashjoin = off; SET enable_mergejoin = off; SET enable_material = off;';

ok(is_pruned('events_p20260101', "SELECT FROM events WHERE $_", $loop), "$_ prunes") for $march, q{at >= date '2026-03-10'};
ok(is_pruned('events_p20260101', 'SELECT FROM moments JOIN events ON at > t', "$loop SET enable_seqscan = off;"), 'and so does a join');

query($node, <<~"SQL");
    CREATE EXTENSION postgres_fdw;
    CREATE SERVER loopback FOREIGN DATA WRAPPER postgres_fdw OPTIONS (host '@{[ $node->host ]}', port '@{[ $node->port ]}', dbname 'postgres', extensions 'ulid');
    CREATE USER MAPPING FOR CURRENT_USER SERVER loopback;
    CREATE TABLE spread (id uuidv7) PARTITION BY RANGE (id);
    CREATE TABLE near PARTITION OF spread FOR VALUES FROM (MINVALUE) TO (uuidv7_floor('2026-02-01'));
    CREATE TABLE stored (id uuidv7);
    CREATE FOREIGN TABLE far PARTITION OF spread FOR VALUES FROM (uuidv7_floor('2026-02-01')) TO (MAXVALUE) SERVER loopback OPTIONS (table_name 'stored');
    SQL
my $generic = 'SET plan_cache_mode = force_generic_plan;';
my $some_uuid = q{'019cd50b-4c00-7000-8000-000000000000'};
unlike(query($node, "$generic PREPARE p(uuid) AS SELECT FROM spread WHERE id = \$1; EXPLAIN (VERBOSE) EXECUTE p($some_uuid)"), qr/or_null/,
    'a foreign server gets no function of the planner');
same_as_off("$generic PREPARE p(text) AS SELECT count(*) FROM orders WHERE \$1 <> '' AND id = \$1::uuid; EXECUTE p('')", 0, 'a refused replacement leaves the original');

# The function would show any row that it is given.
query($node, <<~'SQL');
    CREATE ROLE reader; GRANT SELECT ON orders, moments TO reader;
    ALTER TABLE orders ENABLE ROW LEVEL SECURITY; CREATE POLICY own ON orders USING (k::text = '1');
    CREATE FUNCTION leaks(k int) RETURNS boolean IMMUTABLE COST 0.001 LANGUAGE plpgsql AS $$ BEGIN RAISE NOTICE 'saw %', k; RETURN true; END $$;
    SQL
my $seen = error_of($node, q{SET ROLE reader; SET enable_seqscan = off; SET enable_bitmapscan = off;
    SELECT FROM orders WHERE at < '2026-01-02' AND leaks(k) OR at > '2026-03-31' AND leaks(k) ORDER BY at});
like($seen, qr/saw 1/, "a user's function in an OR is called");
unlike($seen, qr/saw [02]/, "but only behind the table's policy");

# Without the test for version 7, which has only the one table, a join's bounds are not exact.
query($node, <<~'SQL');
    CREATE TABLE mixed (id uuid PRIMARY KEY);
    INSERT INTO mixed SELECT overlay(id::uuid::text PLACING CASE k WHEN 0 THEN '4' ELSE '7' END || '000-8' FROM 15)::uuid FROM orders;
    ANALYZE mixed;
    SQL
my $by_join = q{SELECT count(*) FROM moments JOIN mixed ON uuidv7_time(id) > t + interval '1 s' AND uuidv7_time(id) < t + interval '1 day 1 s'};
ok(uses_key($by_join, $loop), 'a join is bounded');
same_as_off("$loop SET enable_seqscan = off; $by_join", 16, 'and leaves out other versions');

same_as_off(q{SET enable_sort = off; SET enable_hashjoin = off; SET enable_nestloop = off;
    SELECT count(*), max(x) FROM reports, LATERAL (SELECT s.x FROM moments LEFT JOIN (SELECT at, r AS x FROM orders) AS s ON s.at = t) AS j},
    '3|3', 'a table with a lateral reference gets no scan in order');

done_testing();
