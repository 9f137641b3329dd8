# The recipe of docs/partitioning.md, as written, while an application with prepared statements works.
use strict;
use warnings;

use Manual 'code_blocks';
use Servers qw(new_server query error_of);
use Test::More;
use Traffic;

sub recipe { my ($heading) = @_; return code_blocks('docs/partitioning.md', 'sql', $heading) }
my ($schema) = recipe();
my ($obstacles) = recipe('Find what stands in the way');
my ($start, $ordered, $random) = recipe("Limit the old table's range");
my ($swap) = recipe('Swap the tables');

my @application = map { "BEGIN;\nSET LOCAL ROLE app;\n$_;\nCOMMIT;\n\\sleep 2 ms" } <<~'SQL', 'SELECT * FROM large_orders ORDER BY id LIMIT 1';
    UPDATE customers SET id = id WHERE id = 1 + :client_id;
    INSERT INTO orders (customer, total) VALUES (1 + :client_id, 200) ON CONFLICT ON CONSTRAINT orders_pkey DO NOTHING RETURNING id \gset
    INSERT INTO lines VALUES (:id, 1);
    UPDATE orders SET total = 201 WHERE id = :id
    SQL

for my $case (['ordered', 'gen_uuidv7(now() - n * interval \'1 min\')', $ordered], ['random', 'md5(n::text)::uuid', $random]) {
    my ($keys, $old_key, $fence) = @$case;
    my $node = new_server($keys, init => { allows_streaming => 'logical' });
    $node->start;
    query($node, <<~"SQL");
        CREATE EXTENSION ulid; CREATE DATABASE subscriber;
        $schema
        INSERT INTO customers SELECT generate_series(1, 10);
        INSERT INTO orders SELECT $old_key, 1, 1 FROM generate_series(1, 20000) AS n;
        INSERT INTO lines SELECT id, 1 FROM orders;
        ANALYZE;
        SELECT pg_create_logical_replication_slot('shop', 'pgoutput');
        SQL
    query($node, <<~"SQL", 'subscriber');
        CREATE TABLE orders (id uuid PRIMARY KEY, customer integer, total numeric);
        CREATE SUBSCRIPTION shop CONNECTION '@{[ $node->connstr ]} dbname=postgres' PUBLICATION shop WITH (create_slot = false);
        SQL
    $node->wait_for_subscription_sync($node, 'shop', 'subscriber');

    my @found = map { s/\|.*//r } split /\n/, query($node, <<~"SQL");
        BEGIN;
        ALTER TABLE orders ADD n int GENERATED ALWAYS AS IDENTITY, ADD CONSTRAINT lacks_id UNIQUE (n) INCLUDE (id), ADD UNIQUE (customer, id);
        CREATE MATERIALIZED VIEW totals AS SELECT sum(total) FROM orders;
        CREATE FUNCTION order_count() RETURNS bigint RETURN (SELECT count(*) FROM orders);
        $obstacles
        SQL
    is_deeply([sort @found], ['function order_count()', 'lacks_id', 'lines_order_id_fkey', 'n', 'orders_customer_fkey', 'policy positive on table orders',
        'publication of table orders in publication shop', 'rule _RETURN on materialized view totals', 'rule _RETURN on view large_orders'],
        "$keys: the query finds what stands in the way, and nothing else");

    my $heap = query($node, q{SELECT pg_relation_filenode('orders')});
    my $read = '(SELECT sum(seq_tup_read + idx_tup_fetch) FROM pg_stat_xact_user_tables)';
    my $counted = $swap =~ s/^(CALL lock_briefly.*)$/$1 SELECT $read AS before \\gset/mr =~ s/^COMMIT;/SELECT $read - :before; COMMIT;/mr;
    my $traffic = Traffic->start($node, 4, @application);
    like(query($node, "$start$fence$counted"), qr/\n0\z/, 'no row is read under the locks');
    my $count = query($node, 'SELECT count(*) FROM orders');
    ok($node->poll_query_until('postgres', "SELECT count(*) > $count + 50 FROM orders"), 'the application goes on');
    $traffic->none_failed('and none of its transactions fails');

    is(query($node, <<~"SQL"), "p|$heap\nt|t", 'the table is partitioned, with no row copied or lost');
        SELECT relkind, pg_relation_filenode('orders_old') FROM pg_class WHERE oid = 'orders'::regclass;
        SELECT count(*) FILTER (WHERE total = 1) = 20000, bool_and(id IS NOT NULL AND amount IS NOT NULL)
        FROM orders FULL JOIN lines ON id = order_id;
        SQL
    my $later = q{uuidv7_floor(now() + interval '3 days')};
    like(query($node, <<~"SQL"), qr/\Aorders_p\d+\n300\z/, 'a later row goes to a new partition, and the view and the grants serve it');
        SET ROLE app;
        INSERT INTO orders VALUES ($later, 1, 300) RETURNING tableoid::regclass;
        INSERT INTO lines SELECT id FROM orders WHERE total = 300;
        SELECT max(total) FROM large_orders;
        SQL
    like(error_of($node, $_->[1]), $_->[2], "$_->[0] holds")
      for ['the policy', "SET ROLE app; INSERT INTO orders VALUES ($later, 1, -1)", qr/row-level security/],
          ['the foreign key to customers', "INSERT INTO orders VALUES ($later, 99)", qr/23503/],
          ['the foreign key from lines', 'DELETE FROM orders WHERE total = 300', qr/23503/];
    $node->wait_for_catchup('shop');
    my $rows = q{SELECT md5(string_agg(o::text, '' ORDER BY id)) FROM orders AS o};
    is(query($node, $rows, 'subscriber'), query($node, $rows), 'the subscriber has the same rows');
    like(query($node, q{CALL id_maintain_partitions('orders', step => '1 day', ahead => '20 days', keep => '90 days');}
          . q{SELECT max(until)::date - current_date FROM id_partitions('orders')}), qr/^21$/, 'and the nightly job works') if $keys eq 'ordered';
    $node->stop;
}

done_testing();
