# What the call does not have the server check, it proves by itself, whatever hides or changes the rows.
use strict;
use warnings;

use Servers qw(start_server query error_of send_query);
use Test::More;

my $node = start_server('proofs', conf => 'client_min_messages = warning');
my $version = query($node, 'SHOW server_version_num');
my $fresh = <<~'SQL';
    DROP SCHEMA IF EXISTS shop CASCADE; CREATE SCHEMA shop AUTHORIZATION owner; SET ROLE owner;
    CREATE TABLE shop.orders (id uuid PRIMARY KEY DEFAULT gen_uuidv7(), n int);
    CREATE TABLE shop.lines (order_id uuid CONSTRAINT to_order REFERENCES shop.orders);
    INSERT INTO shop.orders DEFAULT VALUES; RESET ROLE;
    SQL
query($node, "CREATE ROLE owner; CREATE ROLE other; $fresh");
my $call = q{SELECT id_partition_table('shop.orders', '1 day', '2 days');};
my $far = q{INSERT INTO shop.orders VALUES (gen_uuidv7(now() + '1 year'));};
my $refusal = qr/lies more than "ahead" or a year in the future/;

like(error_of($node, "SET ROLE other; $call"), qr/42501/, 'only the owner may call it');
like(error_of($node, "BEGIN READ ONLY; $call"), qr/25006/, 'and not in a read-only transaction');
like(error_of($node, "BEGIN; $far $call"), $refusal, "it sees the transaction's own rows");
like(error_of($node, "BEGIN; $far ALTER TABLE shop.orders ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY; SET ROLE owner; $call"), $refusal,
    'and those that a policy hides');

my ($caller, $writer) = map { $node->background_psql('postgres', on_error_stop => 0) } 1, 2;
sub messages_of { my ($connection) = @_; $connection->query(''); my $messages = $connection->{stderr}; $connection->{stderr} = ''; return $messages }

$caller->query_safe('BEGIN');
$writer->query_safe("BEGIN; $far");
send_query($caller, $call);
$node->poll_query_until('postgres', q{SELECT count(*) = 1 FROM pg_stat_activity WHERE query ~ '^SELECT id_partition' AND wait_event_type IN ('Lock', 'Extension')});
$writer->query_safe('COMMIT');
like(messages_of($caller), $refusal, 'and one that is committed while it waits, after its snapshot');
$caller->query_safe('ROLLBACK');
$_->quit for $caller, $writer;

# Each of these is run by an event trigger, right after the first statement for which the condition holds.
my $has_fence = q{EXISTS (SELECT FROM pg_constraint WHERE conname ~ '^ulid_moving' AND contype = 'c')};
my $is_renamed = q{to_regclass('shop.orders_first') IS NOT NULL};
query($node, <<~'SQL');
    CREATE TABLE meddling (condition text, action text); GRANT ALL ON meddling TO owner;
    CREATE FUNCTION meddle() RETURNS event_trigger LANGUAGE plpgsql AS $$
    DECLARE is_due boolean; wanted meddling;
    BEGIN
        FOR wanted IN TABLE meddling LOOP
            EXECUTE 'SELECT ' || wanted.condition INTO is_due;
            CONTINUE WHEN NOT is_due;
            DELETE FROM meddling;
            EXECUTE wanted.action;
        END LOOP;
    END $$;
    CREATE EVENT TRIGGER meddle ON ddl_command_end EXECUTE FUNCTION meddle();
    SQL
for my $case (['adds a late key', $is_renamed, $far =~ s/orders/orders_first/r, qr/a trigger changed/],
    ['adds a dangling reference', $is_renamed, 'INSERT INTO shop.lines VALUES (gen_uuidv7())', qr/a trigger changed/],
    ['empties the table', $is_renamed, 'TRUNCATE shop.orders_first', qr/a trigger changed/],
    ['makes a view of the old table', $is_renamed, 'CREATE VIEW shop.stale AS TABLE shop.orders_first', qr/view shop.stale would stay with the old table/],
    ['gives the name to another table', $has_fence, 'ALTER TABLE shop.orders RENAME TO moved; CREATE TABLE shop.orders (LIKE shop.moved INCLUDING ALL)', qr/42830/],
    ['drops the parent', $has_fence, 'DROP TABLE shop.orders', qr/42P01/])
{
    my ($name, $condition, $action, $error) = @$case;
    like(error_of($node, "$fresh SET track_counts = off; BEGIN; INSERT INTO meddling VALUES (\$\$$condition\$\$, \$\$$action\$\$); $call COMMIT"), $error, "it fails if a trigger $name");
    is(query($node, q{SELECT relkind FROM pg_class WHERE oid = 'shop.orders'::regclass}), 'r', 'and changes nothing');
}

like(error_of($node, "$fresh $call BEGIN; INSERT INTO meddling VALUES (\$\$to_regclass('shop.orders_old') IS NOT NULL\$\$,"
      . q{$$INSERT INTO shop.orders_old VALUES (gen_uuidv7(now() + '1 day'))$$); SELECT id_unpartition_table('shop.orders')}), qr/a trigger changed/,
    'the way back fails if a trigger writes to a partition that would be dropped');

like(error_of($node, "$fresh ALTER TABLE shop.orders ADD CHECK (tableoid <> 'shop.orders'::regclass OR true); $call"), qr/names the table itself/,
    'a constraint that names the table itself is refused');
like(error_of($node, "$fresh ALTER TABLE shop.orders ADD up uuid, ADD FOREIGN KEY (up) REFERENCES shop.orders NOT VALID; $call"),
    $version < 180_000 ? qr/is NOT VALID, which needs PostgreSQL 18/ : qr/\A\z/, 'a foreign key that is NOT VALID needs PostgreSQL 18');
like(error_of($node, "$fresh ALTER TABLE shop.lines ADD FOREIGN KEY (order_id) REFERENCES shop.orders ON DELETE SET NULL; $call"),
    $version < 150_000 ? qr/has an ON DELETE action/ : qr/\A\z/, 'and one with an ON DELETE action needs 15');
is(query($node, "$fresh ANALYZE shop.orders; $call SELECT attname, inherited FROM pg_stats WHERE tablename = 'orders' ORDER BY 1"),
    "shop.orders_first\nid|t\nn|t", 'the parent has statistics at once');

done_testing();
