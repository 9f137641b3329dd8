# A constraint is no proof for a snapshot that is older, and can see rows which were deleted to add it.
use strict;
use warnings;

use Gate qw(start_gate_server uses_key is_pruned);
use Servers 'query';
use Test::More;

my $node = start_gate_server('snapshots');
my $old = $node->background_psql('postgres');
$old->query_safe('SET enable_seqscan = off');

# The query gives the same before and after the change, in one transaction.
sub survives {
    my ($change, $sql, $expected, $name) = @_;
    $old->query_safe('BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT');
    query($node, $change);
    return is($old->query_safe("$sql; COMMIT"), $expected, $name);
}

# This version 1 has a time on that day, but sorts far away from it.
my $v1 = q{'7b5e0400-ea21-11f0-8000-000000000000'};
my $by_time = q{SELECT count(*) FROM mixed WHERE uuid_to_timestamptz(id) BETWEEN '2026-01-05' AND '2026-01-06'};
my $prove = 'ALTER TABLE mixed ADD CONSTRAINT proof CHECK (uuidv7_time(id) IS NOT NULL)';
for my $partitions ('', 'PARTITION BY RANGE (id); CREATE TABLE early PARTITION OF mixed FOR VALUES FROM (MINVALUE) TO (uuidv7_floor($$2027-01-01$$));'
    . 'CREATE TABLE late PARTITION OF mixed FOR VALUES FROM (uuidv7_floor($$2027-01-01$$)) TO (MAXVALUE)')
{
    my $make = "CREATE TABLE mixed (id uuid PRIMARY KEY, at timestamptz GENERATED ALWAYS AS (uuidv7_time(id)) STORED) $partitions;"
      . "INSERT INTO mixed VALUES ($v1), (gen_uuidv7('2026-01-05 12:00')), (gen_uuidv7('2028-01-01'));";
    my $delete = "DELETE FROM mixed WHERE id = $v1;";
    query($node, $make);
    survives("$delete $prove", "PREPARE p AS $by_time; EXECUTE p", 2, 'a CHECK is no proof for an older snapshot');
    like($old->query_safe('EXPLAIN EXECUTE p; DEALLOCATE p'), qr/Index Cond/, 'the plan is made again for the next transaction');

    query($node, "DROP TABLE mixed; $make $prove NOT VALID");
    survives("$delete ALTER TABLE mixed VALIDATE CONSTRAINT proof", $by_time, 2, 'nor is one that was validated later');

    query($node, "DROP TABLE mixed; $make");
    survives($delete, "$prove; $by_time", 2, 'nor one that the transaction has added itself');
    ok(uses_key($by_time, "ALTER TABLE mixed DROP CONSTRAINT proof; $prove;"), 'although it is at READ COMMITTED');

    for my $not_null ('ALTER at SET NOT NULL', 'ADD CHECK (at IS NOT NULL)') {
        query($node, "DROP TABLE mixed; $make");
        survives("$delete ALTER TABLE mixed $not_null", 'SET LOCAL enable_sort = off; SELECT quote_nullable(at) FROM mixed ORDER BY at DESC LIMIT 1;'
              . q{SELECT count(*) FROM mixed WHERE at > '2026-01-01'}, "NULL\n2", "nor is $not_null");
    }
    survives('ALTER TABLE mixed ADD CHECK (uuidv7_time(id) IS NOT NULL)', q{SELECT uses_index(unnest(ARRAY['mixed_pkey', 'early_pkey']),}
          . q{ $$SELECT FROM mixed WHERE at < '2026-02-01'$$) ORDER BY 1 DESC LIMIT 1}, 't', 'the bounds that need no proof stay');
    query($node, 'DROP TABLE mixed');
}

my $recent = q{SELECT count(*) FROM %s WHERE at >= '2026-03-01'};
query($node, <<~'SQL');
    CREATE TABLE elder (LIKE orders INCLUDING ALL); CREATE TABLE child () INHERITS (elder);
    INSERT INTO child SELECT id, k FROM orders;
    CREATE TABLE spilling (LIKE orders INCLUDING ALL) PARTITION BY RANGE (id); CREATE TABLE rest PARTITION OF spilling DEFAULT;
    INSERT INTO spilling SELECT id, k FROM orders;
    SQL
survives(q{DELETE FROM child WHERE at >= '2026-02-01'; ALTER TABLE child ADD CHECK (id < ulid_floor('2026-02-01 00:00+00'))},
    sprintf($recent, 'elder'), 744, 'a newer CHECK excludes no child');
survives(<<~'SQL', sprintf($recent, 'spilling'), 744, 'a default partition is read for the rows that have been moved out of it');
    BEGIN; DELETE FROM rest WHERE at >= '2026-02-01';
    CREATE TABLE later PARTITION OF spilling FOR VALUES FROM (ulid_floor('2026-02-01')) TO (MAXVALUE);
    INSERT INTO later SELECT id, k FROM orders WHERE at >= '2026-02-01'; COMMIT
    SQL
ok(is_pruned('rest', sprintf $recent, 'spilling'), 'but not by a newer snapshot');
$old->quit;

done_testing();
