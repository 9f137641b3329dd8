# The steps of docs/partitioning.md, as written and as a plain owner, while an application works.
use strict;
use warnings;

use Manual 'code_blocks';
use PostgreSQL::Test::Utils;
use Servers qw(new_server query error_of send_query kill_server);
use Test::More;
use Traffic;

my ($schema, $look, $switch, $call, $job, $index, $back) = code_blocks('docs/partitioning.md', 'sql');
my $as_owner = 'SET ROLE owner;';
my $node = new_server('under_traffic', init => { allows_streaming => 'logical' });
$node->start;
query($node, <<~"SQL");
    CREATE ROLE owner; CREATE ROLE app; GRANT CREATE ON SCHEMA public TO owner; GRANT CREATE ON DATABASE postgres TO owner;
    CREATE DATABASE subscriber;
    $as_owner $schema
    INSERT INTO customers SELECT generate_series(1, 10);
    INSERT INTO orders (customer, total) SELECT 1, 1 FROM generate_series(1, 20000);
    INSERT INTO orders (customer, total, created_at) SELECT 1, 0, now() - interval '3 years' FROM generate_series(1, 100);
    INSERT INTO lines SELECT id, 1, created_at FROM orders;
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
like(query($node, "$as_owner $look"), qr/default/, 'the first look finds the default');
query($node, "$as_owner $switch");
is(query($node, "$as_owner $look"), '', 'and then nothing');
goes_on;

# A trigger holds a call up once it has attached or detached the table.
sub stop_in_the_middle {
    my ($sql) = @_;
    my @connections = map { $node->background_psql('postgres', on_error_stop => 0) } 1, 2;
    $connections[0]->query_safe('SELECT pg_advisory_lock(1)');
    send_query($connections[1], "$as_owner $sql");
    ok($node->poll_query_until('postgres', q{SELECT count(*) = 1 FROM pg_locks WHERE locktype = 'advisory' AND NOT granted}), 'the call is in the middle');
    return @connections;
}

sub cancel_and_kill {
    my ($sql) = @_;
    query($node, <<~'SQL');
        CREATE FUNCTION pause() RETURNS event_trigger LANGUAGE plpgsql AS $$ BEGIN PERFORM set_config('lock_timeout', '0', true), pg_advisory_xact_lock(1); END $$;
        CREATE EVENT TRIGGER pause ON ddl_command_end WHEN TAG IN ('CREATE VIEW') EXECUTE FUNCTION pause();
        SQL
    my $unchanged = schema_dump;
    my @connections = stop_in_the_middle($sql);
    query($node, q{SELECT pg_cancel_backend(pid) FROM pg_locks WHERE locktype = 'advisory' AND NOT granted});
    goes_on;
    $_->quit for @connections;
    $traffic->none_failed('no transaction fails if it is cancelled');
    is(schema_dump, $unchanged, 'and nothing has changed');

    @connections = stop_in_the_middle($sql);
    kill_server($node);
    $_->{run}->kill_kill for @connections;
    $node->start;
    is(schema_dump, $unchanged, 'nor after the server is killed');
    query($node, 'DROP FUNCTION pause CASCADE');
    return $traffic = Traffic->start($node, 4, @application);
}
cancel_and_kill($call);

my $heap = query($node, q{SELECT pg_relation_filenode('orders')});
my $read = '(SELECT sum(seq_tup_read + idx_tup_fetch) FROM pg_stat_xact_user_tables)';
is(query($node, $as_owner . $call =~ s/^COMMIT/SELECT $read; COMMIT/mr), "orders_first\n0", 'the call reads no row');
goes_on;
query($node, "$as_owner $job $index");
$traffic->none_failed("none of the application's transactions fails");

my $is_whole = <<~'SQL';
    SELECT count(*) FILTER (WHERE total <= 1) = 20000, bool_and(id IS NOT NULL AND (amount IS NULL) = (total IN (3, 300))), count(*) = count(DISTINCT id)
    FROM orders FULL JOIN lines ON id = order_id;
    SQL
is(query($node, <<~'SQL' . $is_whole), "p|$heap|t\nt|t|t", 'the table is partitioned, and the old rows have expired, with no other copied, lost or doubled');
    SELECT relkind, pg_relation_filenode('orders_first'), (SELECT indisvalid FROM pg_index WHERE indexrelid = 'orders_total'::regclass)
    FROM pg_class WHERE oid = 'orders'::regclass;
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

my $rows = q{SELECT md5(string_agg(o::text, '' ORDER BY id)) FROM orders AS o};
sub subscriber_follows {
    $node->wait_for_catchup('shop');
    return is(query($node, $rows, 'subscriber'), query($node, $rows), 'the subscriber has the same rows');
}
subscriber_follows;

like(error_of($node, "$as_owner $back"), qr/move_rows/, 'the way back refuses to move that row unasked');
my $moving = $back =~ s/\)/, move_rows => true)/r;
$traffic = Traffic->start($node, 4, @application);
cancel_and_kill($moving);
query($node, "$as_owner $moving");
goes_on;
is(query($node, "$as_owner @{[ $call =~ s/^DROP.*//mr ]}" =~ s/(?=BEGIN)/CREATE INDEX ON orders (id) WHERE uuidv7_time(id) IS NOT NULL;/r), 'orders_first', 'it goes there again');
is(query($node, "$as_owner BEGIN; SELECT $read AS before \\gset\n$back SELECT $read - :before; COMMIT"), "\n0", 'and back, which reads no row');
goes_on;
$traffic->none_failed("none of the application's transactions fails");
is(query($node, "SELECT relkind, pg_relation_filenode(oid) FROM pg_class WHERE relname = 'orders'; $is_whole"), "r|$heap\nt|t|t", 'the table is plain, with every row once');
like(error_of($node, 'DELETE FROM orders WHERE total = 300'), qr/23503/, 'the moved row is still held');
subscriber_follows;

done_testing();
