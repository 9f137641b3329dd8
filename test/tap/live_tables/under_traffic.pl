# The steps of docs/partitioning.md, as written and as a plain owner, while an application works.
use strict;
use warnings;

use Manual 'code_blocks';
use PostgreSQL::Test::Utils;
use Servers qw(new_server query error_of send_query kill_server);
use Test::More;
use Traffic;

my ($schema, $switch, $tie, $call, $job, $index) = code_blocks('docs/partitioning.md', 'sql');
my $as_owner = 'SET ROLE owner;';
my $node = new_server('under_traffic', init => { allows_streaming => 'logical' });
$node->start;
query($node, <<~"SQL");
    CREATE ROLE owner; CREATE ROLE app; GRANT CREATE ON SCHEMA public TO owner; GRANT CREATE ON DATABASE postgres TO owner;
    CREATE DATABASE subscriber; CREATE DATABASE earlier; CREATE DATABASE plain_shop;
    $as_owner CREATE EXTENSION ulid;
    $schema
    CREATE INDEX ON lines (order_id);
    INSERT INTO customers SELECT generate_series(1, 10);
    INSERT INTO orders (customer, total) SELECT 1, 1 FROM generate_series(1, 20000);
    INSERT INTO lines SELECT id, 1 FROM orders;
    GRANT SELECT, INSERT, UPDATE ON customers, orders, lines, large_orders TO app;
    CREATE PUBLICATION shop FOR TABLE orders;
    ANALYZE customers, orders, lines; RESET ROLE;
    SELECT pg_create_logical_replication_slot('shop', 'pgoutput');
    SQL
query($node, <<~"SQL", 'subscriber');
    CREATE TABLE orders (id uuid PRIMARY KEY DEFAULT gen_random_uuid(), customer integer, total numeric, created_at timestamptz);
    CREATE SUBSCRIPTION shop CONNECTION '@{[ $node->connstr ]} dbname=postgres' PUBLICATION shop WITH (create_slot = false);
    SQL
$node->wait_for_subscription_sync($node, 'shop', 'subscriber');
like(error_of($node, "CREATE EXTENSION ulid; $call", 'subscriber'), qr/A subscription writes the table/, "the subscriber's table is refused");

my $rows_file = PostgreSQL::Test::Utils::tempdir . '/rows';
append_to_file($rows_file, "1\t3\n" x 5);
my @application = map { "BEGIN;\nSET LOCAL ROLE app;\n$_;\nCOMMIT;\n\\sleep 2 ms" } <<~'SQL', 'SELECT * FROM large_orders ORDER BY id LIMIT 1';
    UPDATE customers SET id = id WHERE id = 1 + :client_id;
    INSERT INTO orders (customer, total) VALUES (1 + :client_id, 200) ON CONFLICT ON CONSTRAINT orders_pkey DO NOTHING RETURNING id \gset
    INSERT INTO lines VALUES (:id, 1);
    UPDATE orders SET total = 201 WHERE id = :id
    SQL
push @application, "COPY orders (customer, total) FROM '$rows_file';\n\\sleep 2 ms";

sub goes_on {
    my $count = query($node, 'SELECT count(*) FROM orders');
    return ok($node->poll_query_until('postgres', "SELECT count(*) > $count + 50 FROM orders"), 'the application goes on');
}
sub schema_dump { return (run_command(['pg_dump', '--schema-only', $node->connstr('postgres')]))[0] =~ s/^\\(un)?restrict.*//gmr }

my $traffic = Traffic->start($node, 4, @application);
query($node, "$as_owner $switch $tie");
goes_on;

# A trigger holds the call up once it has attached the table.
query($node, <<~'SQL');
    CREATE FUNCTION pause() RETURNS event_trigger LANGUAGE plpgsql AS $$ BEGIN PERFORM set_config('lock_timeout', '0', true), pg_advisory_xact_lock(1); END $$;
    CREATE EVENT TRIGGER pause ON ddl_command_end WHEN TAG IN ('CREATE VIEW') EXECUTE FUNCTION pause();
    SQL
my $unchanged = schema_dump;
sub stop_in_the_middle {
    my @connections = map { $node->background_psql('postgres', on_error_stop => 0) } 1, 2;
    $connections[0]->query_safe('SELECT pg_advisory_lock(1)');
    send_query($connections[1], "$as_owner $call");
    ok($node->poll_query_until('postgres', q{SELECT count(*) = 1 FROM pg_locks WHERE locktype = 'advisory' AND NOT granted}), 'the call is in the middle');
    return @connections;
}
my @connections = stop_in_the_middle;
query($node, q{SELECT pg_cancel_backend(pid) FROM pg_locks WHERE locktype = 'advisory' AND NOT granted});
goes_on;
$_->quit for @connections;
$traffic->none_failed('no transaction fails if it is cancelled');
is(schema_dump, $unchanged, 'and nothing has changed');

@connections = stop_in_the_middle;
kill_server($node);
$_->{run}->kill_kill for @connections;
$node->start;
is(schema_dump, $unchanged, 'nor after the server is killed');
query($node, 'DROP EVENT TRIGGER pause');

my $heap = query($node, q{SELECT pg_relation_filenode('orders')});
my $read = '(SELECT sum(seq_tup_read + idx_tup_fetch) FROM pg_stat_xact_user_tables)';
$traffic = Traffic->start($node, 4, @application);
is(query($node, "$as_owner BEGIN; $call SELECT $read; COMMIT"), "orders_first\n0", 'the call reads no row');
goes_on;
query($node, "$as_owner \\i examples/lock_briefly.sql\n$job $index");
$traffic->none_failed("none of the application's transactions fails");

is(query($node, <<~'SQL'), "p|$heap|t\nt|t|t", 'the table is partitioned, with no row copied, lost or doubled');
    SELECT relkind, pg_relation_filenode('orders_first'), (SELECT indisvalid FROM pg_index WHERE indexrelid = 'orders_total'::regclass)
    FROM pg_class WHERE oid = 'orders'::regclass;
    SELECT count(*) FILTER (WHERE total = 1) = 20000, bool_and(id IS NOT NULL AND (amount IS NULL) = (total = 3)), count(*) = count(DISTINCT id)
    FROM orders FULL JOIN lines ON id = order_id;
    SQL
my $later = q{gen_uuidv7(now() + '40 days'), now() + '40 days'};
my $insert = 'INSERT INTO orders (id, created_at, customer, total) VALUES';
like(query($node, <<~"SQL"), qr/\Aorders_p\d+\n300\z/, 'a later row goes to a new partition, and the view and the grants serve it');
    SET ROLE app;
    $insert ($later, 1, 300) RETURNING tableoid::regclass;
    INSERT INTO lines SELECT id FROM orders WHERE total = 300;
    SELECT max(total) FROM large_orders;
    SQL
like(error_of($node, $_->[1]), qr/23503/, "the foreign key $_->[0] holds") for ['to customers', "$insert ($later, 99, 1)"], ['from lines', 'DELETE FROM orders WHERE total = 300'];

$node->wait_for_catchup('shop');
my $rows = q{SELECT md5(string_agg(o::text, '' ORDER BY id)) FROM orders AS o};
is(query($node, $rows, 'subscriber'), query($node, $rows), 'the subscriber has the same rows');

query($node, $schema, 'earlier');
my ($back) = code_blocks('docs/partitioning.md', 'sh');
local @ENV{qw(PGHOST PGPORT)} = ($node->host, $node->port);
command_ok(['sh', '-c', $back =~ s/ shop / postgres /r], 'the way back runs');
is(query($node, $rows, 'plain_shop'), query($node, $rows), 'and has the same rows too');

done_testing();
