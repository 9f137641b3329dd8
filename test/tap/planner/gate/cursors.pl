# WHERE CURRENT OF needs a cursor whose plan has every partition.
use strict;
use warnings;

use Gate qw(start_gate_server plan_of uses_key is_pruned same_as_off);
use Servers 'query';
use Test::More;

my $node = start_gate_server('cursors');
query($node, <<~'SQL');
    CREATE TABLE elder (LIKE orders INCLUDING ALL);
    CREATE TABLE old (CHECK (id < ulid_floor('2026-02-01 00:00+00'))) INHERITS (elder);
    CREATE TABLE new (CHECK (id >= ulid_floor('2026-02-01 00:00+00'))) INHERITS (elder);
    INSERT INTO new SELECT id, k FROM orders WHERE at >= '2026-02-01';
    SQL
my $march = q{at >= '2026-03-10'};

# The planner hook is there from a connection's second statement on such a table.
my $later = 'SELECT FROM orders LIMIT 0;';
for my $before ('', $later, 'SET cursor_tuple_fraction = 1;', "SET cursor_tuple_fraction = 1; $later") {
    for my $query ((map { "* FROM events WHERE $march $_" } '', 'LIMIT 5', 'FOR UPDATE'), "* FROM events WHERE at >= date '2026-03-10'", "* FROM elder WHERE $march",
        "* FROM (SELECT * FROM events WHERE $march FOR UPDATE) AS s")
    {
        my ($table) = $query =~ /(events|elder)/;
        same_as_off("$before DECLARE c CURSOR FOR SELECT $query; MOVE c; DELETE FROM $table WHERE CURRENT OF c RETURNING 1", 1, "$before $query");
    }
}
same_as_off("SET enable_nestloop = off; DECLARE c CURSOR FOR SELECT FROM lines JOIN orders ON order_id = id WHERE $march FOR UPDATE OF lines;"
      . 'MOVE c; DELETE FROM lines WHERE CURRENT OF c RETURNING 1', 1, 'bounds from another table');
same_as_off(<<~"SQL", 1, 'a cursor in PL/pgSQL, whose planning runs another query');
    CREATE FUNCTION first_day() RETURNS timestamptz IMMUTABLE LANGUAGE plpgsql AS \$\$ BEGIN RETURN (SELECT max(at) FROM orders) - interval '1 hour'; END \$\$;
    DO \$\$ DECLARE c CURSOR FOR SELECT * FROM events WHERE at > first_day(); BEGIN
        PERFORM FROM orders;
        FOR r IN c LOOP UPDATE events SET k = 9 WHERE CURRENT OF c; END LOOP;
    END \$\$;
    SELECT count(*) FROM events WHERE k = 9
    SQL

ok(!is_pruned('events_p20260101', "SELECT FROM events WHERE $march FOR UPDATE", $later), 'a driver can make a cursor of any query that locks rows');
ok(uses_key("SELECT FROM events WHERE $march FOR UPDATE"), 'it still gets bounds on each partition');
ok(is_pruned('old', "SELECT FROM elder WHERE $march"), 'other queries leave out a child');
ok(is_pruned('events_p20260101', "SELECT FROM events WHERE $march $_->[0]", $_->[1]), "and a partition: $_->[1] $_->[0]")
  for ['', ''], ['LIMIT 5', $later], ['LIMIT 5', 'SET max_parallel_workers_per_gather = 2;'];
ok(is_pruned('events_p20260101', "DELETE FROM orders WHERE id IN (SELECT id FROM events WHERE $march FOR UPDATE SKIP LOCKED)"), 'a write is no cursor');

# A uuid value gets the column's own operator, and the server then carries it across a join.
my $id = query($node, 'SELECT max(id)::uuid FROM orders');
same_as_off("DECLARE c CURSOR FOR SELECT FROM lines JOIN orders ON order_id = id WHERE id = uuid '$id' FOR UPDATE OF lines;"
      . 'MOVE c; DELETE FROM lines WHERE CURRENT OF c RETURNING 1', 1, 'but not to a tree under a cursor');
like(plan_of("SELECT FROM $_ WHERE id = uuid '$id' FOR UPDATE"), qr/\(id = '[0-9A-Z]{26}'::ulid\)/, "a locking query on $_ still gets that operator")
  for 'events', 'orders, moments';

done_testing();
