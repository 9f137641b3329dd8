# The partition functions beside other transactions: who waits for whom.
use strict;
use warnings;

use Servers qw(start_server query error_of has_no_orphans start_pgbench send_query);
use Test::More;
use Traffic;

my $node = start_server('retention', conf => 'log_lock_waits = on');
my ($report, $app, $maintenance) = map { $node->background_psql('postgres', on_error_stop => 0) } 1 .. 3;
my ($today, $ahead, $behind) = (query($node, 'SELECT current_date'), 1, 40);
query($node, <<~"SQL");
    CREATE TABLE users (id int PRIMARY KEY, n int);
    INSERT INTO users SELECT generate_series(1, 1000), 0;
    CREATE TABLE events (id ulid PRIMARY KEY DEFAULT gen_ulid(), u int REFERENCES users) PARTITION BY RANGE (id);
    SELECT id_create_partitions('events', '1 day', '$today'::date - $behind, '$today'::date + $ahead);
    CREATE TABLE plain (id uuid) PARTITION BY RANGE (id);
    SQL

sub create { my $day = "'$today'::date + " . ++$ahead; return "SELECT count(*) FROM id_create_partitions('events', '1 day', $day, $day);" }
sub drop { return "SELECT count(*) FROM id_drop_partitions('events', '$today'::date - " . --$behind . ');' }

sub is_yielding {
    my ($name) = @_;
    return ok($node->poll_query_until('postgres', q{SELECT count(*) = 1 FROM pg_stat_activity WHERE wait_event = 'Extension'}), $name);
}

my $once_maintenance_waits = <<~'SQL';
    DO $$ BEGIN
        WHILE NOT EXISTS (SELECT FROM pg_stat_activity WHERE wait_event IN ('relation', 'Extension')) LOOP
            PERFORM pg_stat_clear_snapshot();
        END LOOP;
    END $$
    SQL

# The locks that hold up readers or writers, on tables that were there before and are there afterwards.
sub strong_locks {
    my ($call) = @_;
    my $locks = query($node, <<~"SQL");
        BEGIN; CREATE TEMP TABLE before AS SELECT oid FROM pg_class; $call
        SELECT string_agg(relname || ' ' || mode, ', ' ORDER BY relname, mode) FROM pg_locks JOIN pg_class ON oid = relation
        WHERE pid = pg_backend_pid() AND oid IN (TABLE before) AND relname IN ('events', 'users', 'notes', 'strays')
          AND mode ~ '^(Share|ShareRowExclusive|AccessExclusive)Lock';
        COMMIT;
        SQL
    return $locks =~ s/^1\n?|Lock//gr;
}

is(strong_locks(drop), 'events AccessExclusive', 'a drop leaves the referenced table alone');
is(strong_locks(create), 'users ShareRowExclusive', "next week's partition leaves the parent open");

# With a long report.
$report->query_safe('BEGIN; SELECT FROM events');
$app->query_safe('BEGIN; INSERT INTO events (u) VALUES (1)');
is(query($node, 'SET lock_timeout = 1;' . create), 1, 'creation waits for no reader or writer');
like(error_of($node, q{SET lock_timeout = 300; SELECT id_create_partitions('events', '1 day', '2020-01-01', '2020-01-01')}),
    qr/55P03: lock timeout while waiting for table "events".*ShareRowExclusiveLock/s, 'but for writers, if the range has begun');
like(error_of($node, q{SET lock_timeout = 300; BEGIN READ ONLY; SELECT id_create_partitions('events', '1 day', '2020-01-01', '2020-01-01')}),
    qr/25006/, 'a read-only transaction is refused before any wait');
$app->query_safe('COMMIT');

my $partitions = q{SELECT count(*) FROM pg_inherits WHERE inhparent = 'events'::regclass};
my ($before, $drop, $pid) = (query($node, $partitions), drop, $report->query_safe('SELECT pg_backend_pid()'));
like(error_of($node, "SET lock_timeout = 300; $drop"), qr/55P03: lock timeout while waiting for table "events".*Process $pid was/s,
    'a drop gives up at lock_timeout, and names the table and the process in the way');
like(error_of($node, "SET statement_timeout = 300; $drop"), qr/57014/, 'or at statement_timeout');
is(query($node, $partitions), $before, 'and changes nothing');

send_query($maintenance, $drop);
is_yielding('without a timeout, it sleeps');
is(query($node, q{SELECT count(*) FROM pg_locks WHERE relation = 'events'::regclass AND mode <> 'AccessShareLock'}),
    0, 'holding nothing, and in no queue');
is(error_of($node, 'SET lock_timeout = 1; INSERT INTO events (u) VALUES (1)'), '', 'so inserts go on');
$report->query_safe('COMMIT');
is($maintenance->query_safe(''), 1, 'it finishes once the report has ended');

# The application holds users, and then wants events.
query($node, 'CREATE TABLE strays PARTITION OF events DEFAULT; CREATE TABLE notes (event ulid REFERENCES events)');
for my $call (create, drop) {
    $app->query_safe('BEGIN; UPDATE users SET n = 1 WHERE id = 1');
    send_query($maintenance, $call);
    is_yielding('maintenance meets a writer of the referenced table');
    is($app->query_safe('INSERT INTO events (u) VALUES (1) RETURNING u; COMMIT'), 1, 'which goes on to insert');
    is($maintenance->query_safe(''), 1, 'and then maintenance has its turn');
}
is(strong_locks(create), 'events ShareRowExclusive, notes ShareRowExclusive, strays AccessExclusive, users ShareRowExclusive',
    'the locks of a creation, with everything');

# While the referring table is busy, the parent is not held: the wait for it is a planned one.
$app->query_safe('BEGIN; DELETE FROM notes');
my $creation = create;
like(error_of($node, "SET lock_timeout = 300; $creation"), qr/waiting for table "notes"/, 'a creation foresees its lock on a referring table');
$app->query_safe('COMMIT');
query($node, $creation);

# The application asks for a stronger lock as soon as the call has queued behind its insert.
for my $stronger ('ANALYZE events', 'LOCK events IN SHARE ROW EXCLUSIVE MODE', 'LOCK events') {
    for my $call (create, drop, "BEGIN; SELECT FROM events LIMIT 0; SET LOCAL lock_timeout = 500; SELECT id_drop_partitions('events', '$today'::date - $behind + 1); ROLLBACK;") {
        $app->query_safe('BEGIN; INSERT INTO events (u) VALUES (1)');
        send_query($app, "$once_maintenance_waits; $stronger; COMMIT");
        send_query($maintenance, $call);
        is($app->query_safe('SELECT 1'), 1, "$stronger gets past $call");
        $maintenance->query('');
        $maintenance->{stderr} = '';
    }
}

# An event trigger needs a table that no plan could foresee.
query($node, <<~'SQL');
    CREATE TABLE audit (tag text);
    CREATE FUNCTION audit() RETURNS event_trigger LANGUAGE plpgsql AS 'BEGIN INSERT INTO audit VALUES (tg_tag); END';
    CREATE EVENT TRIGGER audit ON ddl_command_end WHEN TAG IN ('DROP TABLE') EXECUTE FUNCTION audit();
    SQL
$report->query_safe('BEGIN; LOCK audit');
send_query($maintenance, drop);
is_yielding('a lock that was not foreseen is waited for briefly too');
is(error_of($node, 'SET lock_timeout = 5000; INSERT INTO events (u) VALUES (1)'), '', 'so inserts go on');
$report->query_safe('COMMIT');
is($maintenance->query_safe('DROP EVENT TRIGGER audit'), 1, 'and the drop is made afterwards');

# A lock from an earlier call is not let go of.
$report->query_safe('BEGIN; SELECT FROM ONLY events');
$maintenance->query_safe('BEGIN;' . create);
# The reader writes as soon as the call has queued or gone to sleep. Had it queued, the reader would die.
send_query($report, "$once_maintenance_waits; INSERT INTO events (u) VALUES (2) RETURNING u; COMMIT");
send_query($maintenance, $drop = drop);
is($report->query_safe(''), 2, 'a second call in one transaction meets a reader that goes on to write, and wins');
like(scalar $maintenance->query('ROLLBACK; \echo :LAST_ERROR_MESSAGE'), qr/cannot wait for table "events" while others wait/,
    'since the call gives up');
$maintenance->{stderr} = '';
query($node, $drop);

# A version 4 arrives between the first scan and the lock, on a page that was visible to all.
query($node, <<~'SQL');
    SELECT id_create_partitions('plain', '1 month', '2026-01-01', '2026-01-01');
    INSERT INTO plain VALUES (gen_uuidv7('2026-01-01'));
    VACUUM plain;
    SQL
$report->query_safe('BEGIN; SELECT FROM ONLY plain');
send_query($maintenance, q{SELECT id_drop_partitions('plain', 'infinity')});
is_yielding('a drop has found only version 7');
query($node, q{INSERT INTO plain VALUES ('019b7c01-0400-4000-8000-000000000000'); VACUUM plain});
$report->query_safe('COMMIT');
is(scalar $maintenance->query(q{SELECT count(*) FROM plain}), 2, 'it scans again, and the partition stays');
$maintenance->{stderr} = '';
$report->query_safe('BEGIN; SELECT FROM plain');
like(error_of($node, q{SET lock_timeout = 1; SELECT id_drop_partitions('plain', 'infinity')}), qr/not version 7/,
    'the first scan needs no lock but a reader\'s');

like(error_of($node, 'SET statement_timeout = 500; ALTER TABLE plain DETACH PARTITION plain_p20260101 CONCURRENTLY'),
    qr/57014/, 'a concurrent detach is interrupted');
$report->query_safe('COMMIT');
like(error_of($node, "SELECT $_"), qr/55000: partition "plain_p20260101".*plain_p20260101 FINALIZE/s, "$_ says what to do")
  for q{id_create_partitions('plain', '1 day', '2026-01-05', '2026-01-05')}, q{id_drop_partitions('plain', 'infinity')};
is(query($node, q{SELECT id_create_partitions('plain', '1 year', '2027-01-01', '2027-01-01')}), 'plain_p20270101',
    'other ranges can still be made');

# Autovacuum, made to crawl, has the table at the far end of the foreign key.
query($node, <<~'SQL');
    ALTER TABLE users SET (autovacuum_vacuum_cost_delay = 100, autovacuum_vacuum_cost_limit = 1,
                           autovacuum_vacuum_scale_factor = 0);
    INSERT INTO users SELECT generate_series(1001, 200000), 0;
    ALTER SYSTEM SET autovacuum = on;
    ALTER SYSTEM SET autovacuum_naptime = 1;
    SELECT pg_reload_conf();
    SQL
ok($node->poll_query_until('postgres', q{SELECT count(*) > 0 FROM pg_stat_progress_vacuum WHERE relid = 'users'::regclass}),
    'autovacuum is at work');
my $log_start = -s $node->logfile;
is(query($node, create), 1, 'a creation gets past it');
ok($node->log_contains(qr/canceling autovacuum task/, $log_start), 'since it gives way');

# It has the TOAST table of an expired partition, and not the partition.
query($node, <<~'SQL');
    CREATE TABLE documents (id ulid, body text) PARTITION BY RANGE (id);
    ALTER TABLE documents ALTER body SET STORAGE external;
    SELECT id_create_partitions('documents', '1 day', '2020-01-01', '2020-01-01');
    ALTER TABLE documents_p20200101 SET (autovacuum_enabled = off, toast.autovacuum_enabled = on,
        toast.autovacuum_vacuum_cost_delay = 100, toast.autovacuum_vacuum_cost_limit = 1);
    INSERT INTO documents SELECT gen_ulid('2020-01-01'), repeat('x', 100000) FROM generate_series(1, 200);
    ALTER TABLE users SET (autovacuum_enabled = off);
    SQL
my $at_work = q{SELECT count(*) > 0 FROM pg_stat_progress_vacuum JOIN pg_class ON relid = %s WHERE relname = '%s'};
ok($node->poll_query_until('postgres', sprintf $at_work, 'reltoastrelid', 'documents_p20200101'), 'autovacuum is at work on a TOAST table');
is(query($node, q{SET lock_timeout = '20s'; SELECT id_drop_partitions('documents', now())}), 'documents_p20200101', 'a drop gets past it');

query($node, 'ALTER TABLE users SET (autovacuum_enabled = on)');
ok($node->poll_query_until('postgres', sprintf $at_work, 'oid', 'users'), 'autovacuum is at work again');
is(error_of($node, "SET statement_timeout = '20s'; BEGIN; CALL id_lock_briefly('events', 'users')"), '',
    "id_lock_briefly gets past it too");
query($node, 'ALTER TABLE users SET (autovacuum_enabled = off)');
for my $held ('SELECT FROM users', 'LOCK users') {
    $report->query_safe("BEGIN; $held");
    like(error_of($node, "SET lock_timeout = 300; BEGIN; CALL id_lock_briefly('users')"), qr/55P03/, "it obeys the caller's lock_timeout behind $held");
    $report->query_safe('COMMIT');
}

# All at once. The writers lock the three tables in an order of their own, and would fail on a deadlock.
query($node, 'CREATE TABLE finished ()');
my $writers = start_pgbench($node, 8, 1, <<~'SQL');
    DO $$ DECLARE event ulid; BEGIN
        WHILE NOT EXISTS (TABLE finished) LOOP
            UPDATE users SET n = n + 1 WHERE id = 1 + pg_backend_pid() % 1000;
            INSERT INTO events (u) VALUES (1) RETURNING id INTO event;
            INSERT INTO notes VALUES (event);
            PERFORM pg_sleep(0.002);
            COMMIT;
        END LOOP; END $$
    SQL
my $analyzer = Traffic->start($node, 1, "BEGIN;\nINSERT INTO events (u) VALUES (1);\n\\sleep 10 ms\nANALYZE events (u);\nCOMMIT;\n\\sleep 200 ms");
ok($node->poll_query_until('postgres', 'SELECT count(*) > 100 FROM notes'), 'eight writers are at work');
$report->query_safe('BEGIN; SELECT count(*) FROM events');
send_query($maintenance, create);
is_yielding('beside a report');
$report->query_safe('COMMIT');
is($maintenance->query_safe(join ' ', map { (drop, create) } 1 .. 5), join("\n", (1) x 11), 'six creations and five drops');
query($node, 'INSERT INTO finished DEFAULT VALUES');
ok($writers->finish, 'fail no writer');
has_no_orphans($node);
$analyzer->none_failed('nor one that runs ANALYZE');
ok(!$node->log_contains(qr/deadlock detected/), 'there was no deadlock at all');
$_->quit for $report, $app, $maintenance;

done_testing();
