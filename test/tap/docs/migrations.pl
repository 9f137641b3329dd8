# The recipes of docs/migrating.md, as written, while an application writes to parent and children.
use strict;
use warnings;

use IPC::Run;
use List::Util 'sum0';
use Manual qw(code_blocks linked_file);
use PostgreSQL::Test::Utils;
use Servers qw(new_server query error_of start_pgbench);
use Test::More;

my $node = new_server('migrations');
$node->start;
sub recipe { my ($heading) = @_; return code_blocks('docs/migrating.md', 'sql', $heading) }
my ($schema) = recipe();
my ($change_type) = recipe('Change the type');

sub set_up {
    my ($tables) = @_;
    query($node, <<~"SQL");
        SET client_min_messages = warning;
        DROP SCHEMA public CASCADE; CREATE SCHEMA public; CREATE EXTENSION ulid_typeid CASCADE;
        $tables
        ALTER TABLE lines ENABLE ROW LEVEL SECURITY;
        INSERT INTO orders (created_at) SELECT now() - n * interval '1 min' FROM generate_series(1, 20000) AS n;
        INSERT INTO lines SELECT id, 1 FROM orders;
        INSERT INTO visits SELECT id, '2026-01-01' FROM orders;
        CREATE TABLE written (n int);
        SQL
    return;
}

# The application reads a key as text and sends it back, at once and in a later transaction. It also
# adds lines to old orders. Any failed write fails pgbench.
sub start_application {
    my ($key, $reference) = @_;
    return start_pgbench($node, 4, 25, <<~"SQL");
        BEGIN;
        INSERT INTO orders DEFAULT VALUES RETURNING quote_literal($key) AS key \\gset
        INSERT INTO lines ($reference, amount) VALUES (:key, 1);
        SELECT quote_literal($key) AS old FROM orders OFFSET (random() * 100)::int LIMIT 1 \\gset
        INSERT INTO lines ($reference, amount) VALUES (:old, 0);
        INSERT INTO written VALUES (1);
        COMMIT;
        \\sleep 2 ms
        INSERT INTO visits ($reference, day) VALUES (:key, current_date) ON CONFLICT ($reference, day) DO NOTHING;
        SELECT o.created_at, count(*) FROM orders o WHERE $key = :key GROUP BY $key@{[ $key eq 'id' ? '' : ', o.created_at' ]};
        SQL
}

# Runs the steps with the applications at work from before the first until after the last. Returns
# the number of rows that were read under the exclusive locks, and of the heaps that were rewritten.
sub under_traffic {
    my ($steps, @applications) = @_;
    my $read = q{SELECT coalesce(sum(seq_tup_read + idx_tup_fetch), 0) FROM pg_stat_xact_user_tables};
    my $heaps = q{SELECT pg_relation_filenode(unnest('{orders,lines,visits_all}'::regclass[]))};
    $steps =~ s/^(CALL id_lock_briefly.*)$/$1 SELECT ($read) AS before \\gset/gm;
    $steps =~ s/^COMMIT;/SELECT ($read) - :before; COMMIT;/gm;
    my %old_heaps = map { $_ => 1 } split /\n/, query($node, $heaps);

    my $written = query($node, 'SELECT count(*) FROM written');
    my ($output, $migration, $failures) = ('', undef, 0);
    my $is_last = 0;
    until ($is_last) {
        $is_last = $migration && !$migration->pumpable;
        my @clients = map { start_application(@$_) } @applications;
        if (!$migration) {
            $node->poll_query_until('postgres', "SELECT count(*) > $written FROM written");
            append_to_file(my $file = PostgreSQL::Test::Utils::tempdir . '/steps.sql', $steps);
            $migration = IPC::Run::start([qw(psql -XAtq -v ON_ERROR_STOP=1 -f), $file, $node->connstr('postgres')], '>', \$output);
        }
        $failures += grep { !$_->finish } @clients;
        $migration->pump_nb if $migration->pumpable;
    }
    ok($migration->finish, 'the steps succeed');
    is($failures, 0, 'and no write fails');
    return (sum0(split /\n/, $output), scalar grep { !$old_heaps{$_} } split /\n/, query($node, $heaps));
}

sub nothing_is_lost {
    my ($key, $reference, $type) = @_;
    return is(query($node, <<~"SQL"), "t|t|t|$type", "every order has its line and its visit, by $key");
        SELECT count(*) = 20000 + (SELECT count(*) FROM written), bool_and(sum IS NOT DISTINCT FROM 1), count(day) = count(*),
               min(pg_typeof($key)::text)
        FROM orders FULL JOIN totals ON totals.$reference = $key FULL JOIN visits ON visits.$reference = $key
        SQL
}

set_up($schema);
like(query($node, linked_file('docs/migrating.md', 'key_dependents.sql')), qr/lines_order_id_fkey.*visits_pkey.*index lines_order_id_idx.*policy visible.*view totals/s,
    'the query lists what depends on the key');
is_deeply([under_traffic(recipe('Keep the uuid column'), [qw(id order_id)])], [0, 0], 'a new default reads no row');
nothing_is_lost(qw(id order_id uuid));
like(error_of($node, $change_type), qr/some keys are not ordered by time/, 'keys of version 4 do not become ulids');
set_up($schema =~ s/gen_random_uuid\(\)/gen_uuidv7()/r);
is((under_traffic($change_type, [qw(id order_id)]))[1], 0, 'from uuid, the heaps are kept');
nothing_is_lost(qw(id order_id ulid));

for my $case (['text', 'lower(gen_ulid()::text)', 'ulid'], ['uuid', 'gen_uuidv7()', 'uuidv7'], ['text', q{gen_typeid('o')::text}, 'typeid']) {
    my ($old, $default, $new) = @$case;
    set_up($schema =~ s/\buuid\b/$old/gr =~ s/gen_random_uuid\(\)/$default/r);
    is((under_traffic($change_type =~ s/ulid/$new/gr =~ s/gen_typeid\(/$&'o'/r, [qw(id order_id)]))[1], 3, "from $old to $new, they are rewritten");
    nothing_is_lost('id', 'order_id', $new);
}

my ($tables, $add, $fill, $require, $view_settings, $drop) =
  map { linked_file('docs/migrating.md', "$_.sql") } qw(0_schema 1_add 2_fill 3_require view_settings 4_switch);
set_up($view_settings . $tables);
is_deeply([under_traffic($add . $fill, [qw(id order_id)])], [0, 0], 'from bigint, no row is read under the locks');
is_deeply([under_traffic($require, [qw(id order_id)])], [0, 0], 'nor in the third step');
under_traffic('SELECT 0 FROM pg_sleep(0.2)', [qw(id order_id)], [qw(key order_key)]);    # the application moves
nothing_is_lost(qw(id order_id bigint));
is(query($node, <<~'SQL'), "0\nt\nt", 'the references agree and follow an update, and old keys have their rows\' times');
    SELECT count(*) FROM lines JOIN orders ON id = order_id WHERE key <> order_key;
    BEGIN;
    UPDATE lines SET order_id = 2 WHERE order_id = 19000 RETURNING order_key = (SELECT key FROM orders WHERE id = 2);
    ROLLBACK;
    SELECT bool_and(key::timestamptz = date_trunc('milliseconds', created_at)) FROM orders WHERE id <= 20000;
    SQL
is_deeply([under_traffic($drop, [qw(key order_key)])], [0, 0], 'nor when the old references go');
nothing_is_lost(qw(key order_key ulid));
like(query($node, 'EXPLAIN SELECT * FROM orders WHERE id = 1'), qr/orders_old_id/, 'the old key keeps an index');
is(query($node, q{SELECT pg_get_constraintdef(oid) FROM pg_constraint WHERE conrelid IN ('orders'::regclass, 'visits'::regclass) AND contype = 'p' ORDER BY 1}),
    "PRIMARY KEY (key)\nPRIMARY KEY (order_key, day)", 'and the new one is primary');

done_testing();
