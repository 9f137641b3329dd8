# The recipes that move, remove or hide rows lose nothing and show nothing. They are pasted whole into a
# psql that goes on after an error, by a plain owner whose default privileges grant all to anon.
use strict;
use warnings;

use Manual qw(code_blocks linked_file);
use PostgreSQL::Test::Utils;
use Servers qw(new_server query has_no_orphans);
use Test::More;

my $node = new_server('careful_recipes', init => { allows_streaming => 'logical' });
$node->start;
my $version = query($node, 'SHOW server_version_num');
query($node, 'CREATE ROLE shop LOGIN; CREATE ROLE anon; CREATE ROLE web');
my $database;

sub recipe { my ($page, $heading) = @_; return code_blocks("docs/$page.md", 'sql', $heading) }
sub as_superuser { my ($sql) = @_; return query($node, $sql, $database) }

# Returns the errors.
sub paste {
    my ($sql) = @_;
    my $errors = ($node->psql($database, "\\set ON_ERROR_ROLLBACK on\nSET SESSION AUTHORIZATION shop;\n$sql", on_error_stop => 0))[2];
    return join "\n", $errors =~ /ERROR: +(.*)/g;
}

sub start_with {
    ($database, my $sql) = @_;
    query($node, "CREATE DATABASE $database OWNER shop");
    as_superuser('GRANT ALL ON SCHEMA public TO shop');
    return is(paste(join('', map { "ALTER DEFAULT PRIVILEGES GRANT ALL ON $_ TO anon;" } qw(TABLES FUNCTIONS SCHEMAS)) . "CREATE EXTENSION ulid;\n$sql"), '', "$database is set up");
}

sub hide_rows_of { my ($table, $visible) = @_; return "ALTER TABLE $table ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY; CREATE POLICY some_rows ON $table USING ($visible) WITH CHECK (true);" }

# Retention. A subscriber has the same table and job.
my ($events) = recipe('partitions');
my ($move, $detach) = recipe('partitions', 'If something goes wrong');
my $strays = 'CREATE TABLE strays PARTITION OF events DEFAULT;';
start_with('subscriber', "$events $strays");
start_with('retention', "$events $strays" . (recipe('partitions', 'Publish a partitioned table'))[0]);
as_superuser(q{SELECT pg_create_logical_replication_slot('events', 'pgoutput')});
query($node, "CREATE SUBSCRIPTION events CONNECTION '@{[ $node->connstr('retention') =~ s/'//gr ]}' PUBLICATION events WITH (create_slot = false, copy_data = false)", 'subscriber');
my $rows = q{SELECT count(*), count(*) FILTER (WHERE tableoid = 'strays'::regclass) FROM events};
paste(q{INSERT INTO events SELECT gen_uuidv7(now() - n * interval '50 days'), n FROM generate_series(1, 4) AS n;});

paste(hide_rows_of('events', q{body = '1'}));
like(paste($move), qr/row-level security/, 'moving the strays stops where a policy hides rows');
paste('ALTER TABLE events DISABLE ROW LEVEL SECURITY, NO FORCE ROW LEVEL SECURITY; CREATE TABLE notes (event uuid REFERENCES events ON DELETE CASCADE)');
like(paste($move), qr/a foreign key refers/, 'where a delete could cascade');
paste(q{DROP TABLE notes; ALTER TABLE events ADD CONSTRAINT picky CHECK (body <> '3') NOT VALID});
like(paste($move), qr/picky/, 'and where an insert fails');
is(as_superuser($rows), '4|4', 'each time with all rows in place');
paste(q{ALTER TABLE events DROP CONSTRAINT picky; SELECT id_create_partitions('events', '1 day', '2020-01-01', '2020-01-01'); INSERT INTO events VALUES (gen_uuidv7('2020-01-01'))});
like(paste($detach), qr/\Acannot detach partitions concurrently[^\n]*\z/, 'a concurrent detach fails beside a default partition');
is(as_superuser($rows), '5|4', 'and nothing is dropped');
is(paste($move) . as_superuser($rows), '5|0', 'otherwise the strays are moved');
paste(q{CALL id_maintain_partitions('events', step => '1 day', ahead => '9 days'); INSERT INTO events VALUES (gen_uuidv7(now() + '9 days'));});
$node->wait_for_catchup('events');
is(query($node, 'SELECT count(*) FROM events', 'subscriber'), 6, "the subscriber has them, and a new partition's rows");
query($node, 'DROP SUBSCRIPTION events', 'subscriber');

# The rows of 50, 100, 150 and 200 days ago, and that of 2020.
paste(<<~'SQL');
    DROP TABLE strays; ALTER TABLE events ADD arrival uuid; UPDATE events SET arrival = id;
    CREATE TABLE consumers AS SELECT id AS position FROM events WHERE body = '4';
    SQL
my ($guard) = recipe('partitions', 'Keep what a consumer has not read');
my $bodies = q{SELECT string_agg(body, '' ORDER BY body) FROM events};
paste('ALTER TABLE events ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY');
like(paste($guard) . as_superuser($bodies), qr/row-level security.*1234\z/s, "the consumer's guard drops nothing where a policy hides rows");
paste('ALTER TABLE events NO FORCE ROW LEVEL SECURITY');
is(paste($guard) . as_superuser($bodies), '123', 'and otherwise only what has been read');

paste(q{CREATE TABLE kinds (body text PRIMARY KEY); INSERT INTO kinds SELECT body FROM events; ALTER TABLE events ADD FOREIGN KEY (body) REFERENCES kinds;
    SELECT format('ALTER TABLE %s RENAME TO events_first', tableoid::regclass) FROM events WHERE body = '3' \gexec
    ALTER TABLE events FORCE ROW LEVEL SECURITY; CALL id_maintain_partitions('events', '1 day', '1 day', '120 days', detach_only => true)});
my ($archive) = code_blocks('docs/partitions.md', 'sh', 'Archive before the drop');
my ($directory, $detached) = (PostgreSQL::Test::Utils::tempdir, q{SELECT count(*) FROM pg_class WHERE relname ~ '^events_(first|p\d+)$' AND NOT relispartition});
{
    local @ENV{qw(PGHOST PGPORT PGDATABASE PGUSER)} = ($node->host, $node->port, $database, 'shop');
    run_log(['sh', '-c', "cd /proc; $archive"]);
    is(as_superuser($detached), 1, 'a table whose dump fails is not dropped');
    run_log(['sh', '-c', "cd $directory; $archive"]);
}
is(as_superuser($detached), 0, 'otherwise it is');
like((run_command(['pg_restore', '-f-', glob "$directory/*.dump"]))[0], qr/^[\w-]{36}\t3\t/m, 'and the archive has its row');
paste('ALTER TABLE events NO FORCE ROW LEVEL SECURITY');
is(paste($detach) . as_superuser($bodies), '1', 'a concurrent detach drops what has expired');

my ($details) = recipe('partitions', 'Expire a child table with its parent');
is(paste(($details =~ s/^CALL.*//gmr) . q{SELECT id_create_partitions(unnest('{events,details}'::regclass[]), '1 day', '2020-01-01', '2020-01-01');
    WITH old AS (INSERT INTO events VALUES (gen_uuidv7('2020-01-01')) RETURNING id) INSERT INTO details TABLE old;} . join '', $details =~ /^(CALL.*\n)/gm)
      . as_superuser(q{SELECT count(*) FROM details; SELECT count(*) FROM events WHERE created_at < '2021-01-01'}), "0\n0", 'a child expires with its parent');
has_no_orphans($node, $database);

paste(q{CREATE TABLE as_in_1_2 PARTITION OF events FOR VALUES FROM (MINVALUE) TO (uuidv7_floor('2019-01-01')); GRANT SELECT ON as_in_1_2 TO PUBLIC});
my $anon_reads = q{SELECT has_table_privilege('anon', 'as_in_1_2', 'SELECT')};
is(as_superuser($anon_reads) . paste((grep { /REVOKE/ } code_blocks('CHANGELOG.md', 'sql'))[0]) . as_superuser($anon_reads), 'tf', "the changelog's statement closes an older partition");

my ($leftovers) = code_blocks('CHANGELOG.md', 'sql', '1.4');
is(as_superuser($leftovers) =~ s/^\w+\|0\n?//gmr, '', "the changelog's queries find nothing in a sound database");
is(as_superuser(<<~"SQL") =~ s/^\w+\|0\n//gmr, "details_event_fkey|1\nas_in_1_2\nrule _RETURN on view misled", 'and otherwise each thing that 1.3 may have left');
    BEGIN; SET LOCAL session_replication_role = replica; INSERT INTO details VALUES (gen_uuidv7());
    ALTER TABLE as_in_1_2 FORCE ROW LEVEL SECURITY; CREATE VIEW misled AS TABLE ONLY events; CREATE VIEW sound AS TABLE events; $leftovers
    SQL

# Migrations. The view must keep its options and its privileges.
my $option = $version >= 150_000 ? 'security_invoker' : 'security_barrier';
my $view = "ALTER VIEW totals SET ($option); REVOKE ALL ON totals FROM anon; GRANT SELECT (sum) ON totals TO web;";
my $is_kept = q{SELECT reloptions, has_any_column_privilege('anon', oid, 'SELECT'), has_column_privilege('web', oid, 'sum', 'SELECT') FROM pg_class WHERE relname = 'totals'};
my $fill = q{INSERT INTO orders (created_at) SELECT date_trunc('second', now()) + n * interval '10 us' FROM generate_series(1, 50) AS n; INSERT INTO lines SELECT id, 1 FROM orders;};
my ($change_type) = recipe('migrating', 'Change the type');
start_with('typed', ((recipe('migrating'))[0] =~ s/gen_random_uuid/gen_uuidv7/r =~ s/NOT NULL REFERENCES orders/$& ON DELETE CASCADE/r) . "$view $fill" . hide_rows_of('orders', 'false'));
my $type = q{SELECT pg_typeof(order_id), count(*) FROM totals GROUP BY 1};
like(paste($change_type) . as_superuser($type), qr/row-level security.*uuid\|50\z/s, 'changing the type stops where a policy hides rows');
paste('ALTER TABLE orders NO FORCE ROW LEVEL SECURITY');
is(paste($change_type) . as_superuser("$type; $is_kept; DELETE FROM orders; SELECT count(*) FROM lines"), "ulid|50\n{$option=true}|f|t\n0",
    'and otherwise keeps the view and the foreign keys as they were');

my ($schema, @steps) = map { linked_file('docs/migrating.md', "$_.sql") } qw(0_schema 1_add 2_fill 3_require view_settings 4_switch);
start_with('from_bigint', "$schema $view $fill" . hide_rows_of('lines', 'order_id = 1'));
like(paste("@steps") . as_superuser('SELECT count(order_id) FROM lines'), qr/row-level security.*50\z/s, 'the old references stay if a policy has kept the new from being filled');
start_with('in_order', "$schema $view $fill");
is(paste("@steps") . as_superuser("$is_kept; SELECT array_agg(id ORDER BY key) = array_agg(id ORDER BY id) FROM orders"), "{$option=true}|f|t\nt",
    'otherwise the view is kept, and the new keys have the order of the old');

start_with('hiding', (recipe('hiding'))[0] =~ s/^CREATE ROLE.*//r);
like(($node->psql($database, "SET ROLE anon; $_"))[2], qr/permission denied/, "anon may not $_")
  for 'SELECT private_id(gen_random_uuid())', 'SELECT public_id(gen_uuidv7())', 'TABLE secrets.mask';

my ($table, @leave) = recipe('approving', 'Leaving');
start_with('leaving', $table . hide_rows_of('orders', 'false'));
is(paste(join '', @leave, 'INSERT INTO orders DEFAULT VALUES') . as_superuser(q{SELECT min(created_at), count(created_at) FROM orders}),
    '2023-03-10 12:00:49.111+00|2', 'leaving keeps the times of hidden rows, and new rows get one');

done_testing();
