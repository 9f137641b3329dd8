# Our bounds and paths keep away from the server's pruning bugs, and from no more than that.
use strict;
use warnings;

use Gate qw(start_gate_server plan_of uses_key is_pruned same_as_off);
use Servers 'query';
use Test::More;

my $node = start_gate_server('pruning_bugs');
my $columns = 'tenant int, k int, id ulid, at timestamptz GENERATED ALWAYS AS (id::timestamptz) STORED';

# Each of these trees leads some servers to prune a partition that has rows, given bounds on the id.
query($node, <<~"SQL");
    CREATE TABLE by_tenant ($columns) PARTITION BY RANGE (tenant, id);
    CREATE TABLE seven PARTITION OF by_tenant FOR VALUES FROM (7, MINVALUE) TO (7, MAXVALUE);
    CREATE TABLE other_tenants PARTITION OF by_tenant DEFAULT;
    INSERT INTO by_tenant VALUES (1, 0, gen_ulid('2026-05-05'));

    CREATE TABLE two_levels ($columns) PARTITION BY RANGE (tenant, id);
    CREATE TABLE spilled PARTITION OF two_levels FOR VALUES FROM (7, MINVALUE) TO (7, MAXVALUE) PARTITION BY RANGE (id);
    CREATE TABLE inside PARTITION OF spilled FOR VALUES FROM (ulid_floor('2026-01-01')) TO (ulid_floor('2027-01-01'));
    CREATE TABLE outside PARTITION OF spilled DEFAULT;
    INSERT INTO two_levels VALUES (7, 0, gen_ulid('2020-01-01')), (7, 0, gen_ulid('2030-01-01'));

    CREATE TABLE id_first ($columns) PARTITION BY RANGE (id, k);
    CREATE TABLE id_1 PARTITION OF id_first FOR VALUES FROM (ulid_ceil('2026-01-01'), MINVALUE) TO (ulid_ceil('2026-01-01'), 0);
    CREATE TABLE id_2 PARTITION OF id_first FOR VALUES FROM (ulid_ceil('2026-01-01'), 0) TO (ulid_ceil('2026-01-02'), 0);
    CREATE TABLE id_3 PARTITION OF id_first FOR VALUES FROM (ulid_ceil('2026-01-02'), 0) TO (ulid_ceil('2026-01-05'), 2);
    CREATE TABLE id_4 PARTITION OF id_first FOR VALUES FROM (ulid_ceil('2026-01-05'), 2) TO (ulid_ceil('2026-01-07'), 3);
    INSERT INTO id_first VALUES (0, -1, ulid_ceil('2026-01-01')), (0, 1, ulid_ceil('2026-01-01'));
    SQL
my $outside = q{at NOT BETWEEN $1 AND '2026-12-31 23:59:59.999'};
for my $case ([1, 'by_tenant WHERE tenant = 1 AND at >= $1'], [2, "two_levels WHERE $outside"], [2, "spilled WHERE $outside"],
    [2, "spilled WHERE id = id AND $outside"], [2, "spilled WHERE id IS NOT NULL AND $outside"], [2, 'id_first WHERE at <= $1'])
{
    my ($count, $sql) = @$case;
    is(query($node, "PREPARE p(timestamptz) AS SELECT count(*) FROM $sql; SET plan_cache_mode = force_${_}_plan; EXECUTE p('2026-01-01')"),
        $count, "a $_ plan loses no row of $sql") for qw(custom generic);
    is(query($node, "SET enable_material = off; SELECT count(*) FROM generate_series(timestamptz '2026-01-01', '2026-01-01', '1 day') AS t, "
          . $sql =~ s/\$1/t/r), $count, 'nor does a join');
}

is(query($node, <<~'SQL'), 't', "max() is not led into the server's bug with a default partition");
    CREATE TABLE by_time (id ulid) PARTITION BY RANGE ((id::timestamptz));
    CREATE TABLE by_time_old PARTITION OF by_time FOR VALUES FROM (MINVALUE) TO ('2026-02-01');
    CREATE TABLE by_time_rest PARTITION OF by_time DEFAULT;
    INSERT INTO by_time SELECT id FROM orders;
    CREATE INDEX ON by_time (id);
    ANALYZE by_time;
    SELECT max(id::timestamptz) > '2026-03-01' FROM by_time WHERE id::timestamptz NOT BETWEEN '2026-01-05' AND '2026-01-06'
    SQL

is(query($node, <<~'SQL'), 1, 'nor is a join, by a scan for each outer row');
    CREATE TABLE by_id (tenant int, id ulid) PARTITION BY RANGE (id);
    CREATE TABLE tenanted PARTITION OF by_id FOR VALUES FROM (ulid_floor('2020-01-01')) TO (MAXVALUE) PARTITION BY RANGE (tenant, id);
    CREATE TABLE tenanted_0 PARTITION OF tenanted FOR VALUES FROM (0, MINVALUE) TO (0, MAXVALUE);
    CREATE TABLE tenanted_rest PARTITION OF tenanted DEFAULT;
    INSERT INTO by_id SELECT t, id FROM orders, generate_series(0, 1) AS t UNION ALL SELECT 1, gen_ulid('2025-01-01');
    CREATE INDEX ON by_id (id);
    CREATE TABLE asked AS SELECT 1 AS tenant, timestamptz '2025-01-01' AS at;
    ANALYZE by_id, asked;
    SET enable_hashjoin = off; SET enable_mergejoin = off;
    SELECT count(id) FROM asked LEFT JOIN by_id ON by_id.tenant = asked.tenant AND id::timestamptz BETWEEN at AND at + interval '1 s'
    SQL

# One table with such a scan makes the server prune all that are appended to it.
query($node, <<~'SQL');
    CREATE TABLE mixed (tenant int, id ulid) PARTITION BY RANGE (id);
    CREATE TABLE mixed_plain PARTITION OF mixed FOR VALUES FROM (ulid_floor('2025-06-01')) TO (MAXVALUE);
    CREATE TABLE mixed_tree PARTITION OF mixed FOR VALUES FROM (MINVALUE) TO (ulid_floor('2025-06-01')) PARTITION BY RANGE (tenant, id);
    CREATE TABLE mixed_0 PARTITION OF mixed_tree FOR VALUES FROM (0, MINVALUE) TO (0, MAXVALUE);
    CREATE TABLE mixed_rest PARTITION OF mixed_tree DEFAULT;
    INSERT INTO mixed SELECT * FROM by_id;
    CREATE INDEX ON mixed (id);
    ANALYZE mixed;
    SQL
for my $rows ('mixed', '(TABLE mixed_plain UNION ALL TABLE mixed_tree)') {
    is(query($node, 'SET enable_hashjoin = off; SET enable_mergejoin = off; SELECT count(id) FROM asked '
          . "LEFT JOIN $rows AS m ON m.tenant = asked.tenant AND id::timestamptz BETWEEN at AND at + interval '1 s'"), 1, "nor by such a scan of a sibling in $rows");
}

# The bound is a local time that the zone skips, so as a timestamptz it lies after the row.
query($node, <<~'SQL');
    CREATE TABLE local_times (id ulid, at timestamp NOT NULL, CHECK (id_time_within(id, at, '1 hour'))) PARTITION BY RANGE (at);
    CREATE TABLE local_before PARTITION OF local_times FOR VALUES FROM (MINVALUE) TO ('2026-03-08 02:50');
    CREATE TABLE local_after PARTITION OF local_times FOR VALUES FROM ('2026-03-08 02:50') TO (MAXVALUE);
    INSERT INTO local_times SELECT gen_ulid(t AT TIME ZONE 'UTC'), t FROM generate_series(timestamp '2026-01-01 00:05', '2026-06-01', '1 hour') AS t;
    CREATE INDEX ON local_times (id);
    CREATE TABLE morning AS SELECT timestamptz '2026-03-08 03:00-04' AS instant, timestamp '2026-03-08 03:00' AS wall;
    ANALYZE local_times, morning;
    SQL
my $in_new_york = q{SET TimeZone = 'America/New_York'; SET enable_material = off;};
my $by_local_time = q{SELECT count(id) FROM morning LEFT JOIN local_times ON at >= %1$s AND at < %1$s + interval '10 min' AND at >= timestamp '2026-03-08 02:45'};
is(query($node, $in_new_york . sprintf $by_local_time, 'instant'), 1, 'nor by a scan for each timestamptz, where the key is a timestamp');
like(plan_of(sprintf($by_local_time, 'wall'), $in_new_york), qr/Index Cond: [^\n]*wall/, 'which a join on local times still gets');

# With bounds from the tree, the other table would be the cheaper outer side of a nested loop.
query($node, <<~"SQL");
    CREATE TABLE paired_by_tenant ($columns) PARTITION BY LIST (tenant);
    CREATE TABLE paired PARTITION OF paired_by_tenant FOR VALUES IN (1) PARTITION BY RANGE (id, k);
    CREATE TABLE paired_later PARTITION OF paired FOR VALUES FROM (ulid_floor('2030-01-01'), MINVALUE) TO (ulid_floor('2031-01-01'), MINVALUE);
    CREATE TABLE paired_rest PARTITION OF paired DEFAULT;
    INSERT INTO paired SELECT 1, 1, id FROM orders;
    CREATE INDEX ON paired USING hash (id);
    CREATE TABLE partners AS SELECT id AS paired_id FROM orders;
    CREATE INDEX ON partners (paired_id);
    VACUUM ANALYZE paired_by_tenant, partners;
    SQL
for my $tree (qw(paired paired_by_tenant)) {
    is(query($node, "SELECT count(*) FROM $tree JOIN partners ON paired_id = id WHERE k < 2 AND at BETWEEN '2026-02-01 12:00' AND '2026-02-01 17:59'"),
        6, "nor is a join with $tree, by bounds on the other table");
}

# Makes a tree with all the orders, each with the tenant 1. The partitions are NAME_0 and so on.
sub make_tree {
    my ($name, $key, @bounds) = @_;
    my @partitions = map { "CREATE TABLE ${name}_$_ PARTITION OF $name " . ($bounds[$_] =~ /^DEFAULT/ ? '' : 'FOR VALUES ') . "$bounds[$_];" } 0 .. $#bounds;
    return query($node, "CREATE TABLE $name ($columns) PARTITION BY $key; @partitions"
          . "INSERT INTO $name SELECT 1, k, id FROM orders; CREATE INDEX ON $name (id); ANALYZE $name");
}
my ($february, $march) = (q{ulid_floor('2026-02-01')}, q{at >= '2026-03-10'});
make_tree('spilling', 'RANGE (id)', "FROM (MINVALUE) TO ($february)", 'DEFAULT');
make_tree('complete', 'RANGE (id)', "FROM (MINVALUE) TO ($february)", "FROM ($february) TO (MAXVALUE)");
make_tree('id_last', 'RANGE (tenant, id)', "FROM (1, MINVALUE) TO (1, $february)", "FROM (1, $february) TO (1, MAXVALUE)");
make_tree('id_leads', 'RANGE (id, k)', "FROM (MINVALUE, MINVALUE) TO ($february, 0)", "FROM ($february, 0) TO (MAXVALUE, MAXVALUE)");
make_tree('listed', 'LIST (tenant)', 'IN (1)', 'DEFAULT');
make_tree('timed', 'RANGE ((id::timestamptz))', q{FROM (MINVALUE) TO ('2026-02-01')}, q{FROM ('2026-02-01') TO (MAXVALUE)});
query($node, <<~"SQL");
    CREATE TABLE both_keys ($columns) PARTITION BY RANGE (id);
    CREATE TABLE both_keys_0 PARTITION OF both_keys FOR VALUES FROM (MINVALUE) TO ($february);
    CREATE TABLE both_keys_1 PARTITION OF both_keys FOR VALUES FROM ($february) TO (MAXVALUE) PARTITION BY RANGE (id, k);
    CREATE TABLE both_keys_1_0 PARTITION OF both_keys_1 FOR VALUES FROM (MINVALUE, MINVALUE) TO (MAXVALUE, MAXVALUE);
    CREATE TABLE nested ($columns) PARTITION BY LIST (tenant);
    CREATE TABLE nested_tenant PARTITION OF nested FOR VALUES IN (1) PARTITION BY LIST (k);
    CREATE TABLE nested_k PARTITION OF nested_tenant FOR VALUES IN (1) PARTITION BY RANGE (id);
    CREATE TABLE nested_0 PARTITION OF nested_k FOR VALUES FROM (MINVALUE) TO ($february);
    CREATE TABLE nested_1 PARTITION OF nested_k DEFAULT;
    CREATE ROLE reader; GRANT SELECT ON spilling TO reader;
    ALTER TABLE spilling ENABLE ROW LEVEL SECURITY; CREATE POLICY own ON spilling USING (id IS NOT NULL);
    SQL

my $either = qq{($march OR at BETWEEN '2026-02-10' AND '2026-02-11')};
my %prunes = (
    "spilling WHERE $march" => 1, "spilling WHERE $either" => 1, "complete WHERE $march AND id IS NOT NULL" => 1,
    "spilling WHERE $march AND k IS NOT NULL AND id > ulid_floor('2020-01-01') AND ulid_floor('2020-01-01') < id" => 1,
    "id_last WHERE tenant = 1 AND $march" => 1, "complete WHERE $either" => 1, "nested WHERE $march" => 1,
    "spilling WHERE $march AND id IS NOT NULL" => 0, "spilling WHERE $march AND id = id" => 0, "nested WHERE $march AND id IS NOT NULL" => 0,
    "spilling JOIN moments m ON m.k = 1 OR id IS NULL WHERE $march" => 0,
    "id_leads WHERE $march" => 0, "id_leads WHERE $either" => 0, "both_keys WHERE $march" => 0, "both_keys WHERE $either" => 0);
for my $rows (sort keys %prunes) {
    my $first = ($rows =~ /^(\w+)/)[0] . '_0';
    is(is_pruned($first, "SELECT FROM $rows"), $prunes{$rows}, ($prunes{$rows} ? '' : 'not ') . "pruned: $rows");
}
ok(!is_pruned('spilling_0', "SELECT FROM spilling WHERE $march", 'SET ROLE reader;'), "nor with a policy's test for null");

# Whether the tree gets a scan for each outer row, and whether its bounds cross to another table.
my $loop = 'SET enable_hashjoin = off; SET enable_mergejoin = off; SET enable_material = off;';
query($node, q{ALTER TABLE moments ADD last ulid DEFAULT ulid_floor('2026-03-01'); ANALYZE moments});
my %is_safe = (
    'spilling ON true' => 1, 'spilling ON id <> last' => 1, 'spilling ON m.k = 1 OR spilling.k = 1' => 1, 'spilling ON m.k = 1 OR id > last' => 0,
    'complete ON m.k = 1 OR id > last' => 1, 'listed ON m.k = 2 OR tenant = m.k' => 1,
    'id_last ON tenant = m.k' => 1, 'id_last ON id <> last' => 1, 'id_last ON tenant <= m.k' => 0, 'paired ON true' => 0, 'paired_by_tenant ON true' => 0);
for my $join (sort keys %is_safe) {
    is(uses_key("SELECT FROM moments m JOIN $join WHERE at > t", $loop), $is_safe{$join}, "a scan for each row of $join") if $join !~ /paired/;
    is(plan_of("SELECT FROM moments m JOIN $join LEFT JOIN partners ON paired_id = id WHERE at > '2026-03-30'", 'SET enable_nestloop = off;')
          =~ /Index Cond: \(paired_id >=/ ? 1 : 0, $is_safe{$join}, "bounds that cross from $join");
}
ok(uses_key('SELECT FROM moments, orders WHERE at > t', $loop), 'a plain table gets such a scan');
like(plan_of("SELECT FROM orders JOIN partners ON paired_id = id WHERE $march", 'SET enable_nestloop = off;'), qr/Cond: \(paired_id >=/, 'and its bounds cross');

query($node, 'CREATE TABLE repeats AS SELECT t FROM moments, generate_series(1, 200); ANALYZE repeats');
like(plan_of(q{SELECT count(k) FROM repeats JOIN listed ON at >= t AND at < t + interval '1 day'}, $loop), qr/Cache Key: (?!.*ulid_)/,
    'bounds that cannot prune do not become keys for Memoize');

my %is_in_order = ('SELECT max(id::timestamptz) FROM by_time' => 0, 'SELECT max(id::timestamptz) FROM timed' => 1, 'SELECT max(at) FROM spilling' => 1,
    'SELECT id FROM by_time ORDER BY id::timestamptz LIMIT 1' => 1, 'SELECT ARRAY(SELECT id FROM by_time ORDER BY id::timestamptz LIMIT 2)' => 1);
is(plan_of($_) =~ /Seq Scan/ ? 0 : 1, $is_in_order{$_}, "the key's order for $_") for sort keys %is_in_order;

done_testing();
