# id_maintain_partitions() where it may commit: left alone, killed, and run twice at once. And the
# recipes of docs/partitions.md, as written, while an application writes.
use strict;
use warnings;

use Manual 'code_blocks';
use Servers qw(start_server start_standby query error_of has_no_orphans send_query wait_for_waiters);
use Test::More;
use Traffic;

my $node = start_server('nightly', init => { allows_streaming => 1 });
my $version = query($node, 'SHOW server_version_num');
sub recipe { my ($heading) = @_; return code_blocks('docs/partitions.md', 'sql', $heading) }
my ($schema) = recipe();
my ($alert) = recipe('Alert when the job falls behind');
my $job = q{CALL id_maintain_partitions('events', step => '1 day', ahead => '7 days', keep => '90 days')};
my $span = q{SELECT min(since)::date - current_date, max(until)::date - current_date FROM id_partitions('events')};

# The job last ran ninety days ago. Without NOT NULL, nothing proves that the keys have version 7.
sub fall_behind {
    return query($node, <<~"SQL");
        SET client_min_messages = warning;
        DROP TABLE IF EXISTS events CASCADE;
        @{[ $schema =~ s/created_at timestamptz NOT NULL/created_at timestamptz/r ]}
        ALTER TABLE events ALTER body SET STORAGE plain;
        SELECT count(*) FROM id_drop_partitions('events', 'infinity');
        SELECT count(*) FROM id_create_partitions('events', '1 day', current_date - 92, current_date - 90);
        INSERT INTO events SELECT gen_uuidv7(current_date - 90 - n % 3), repeat('x', 1000) FROM generate_series(1, 3000) AS n;
        SQL
}

fall_behind();
is(query($node, $alert), 't', 'the alert sounds when partitions have run out');
query($node, 'CREATE TABLE notes (event uuid REFERENCES events); INSERT INTO notes SELECT id FROM events ORDER BY id LIMIT 1');
like(error_of($node, $job), qr/23503/, 'a drop fails');
is(query($node, "$span; $alert"), "-92|8\nf", 'but the new partitions have been committed');
has_no_orphans($node);
is(query($node, "DROP TABLE notes; $job; $span; SELECT count(*) FROM events"), "-90|8\n1000", 'and the next call drops');

# The rows that the transaction has read by the time it runs DROP TABLE.
query($node, <<~'SQL');
    CREATE FUNCTION report() RETURNS event_trigger LANGUAGE plpgsql AS $$ BEGIN
        RAISE NOTICE 'read %', (SELECT coalesce(sum(seq_tup_read), 0) FROM pg_stat_xact_user_tables WHERE relname ~ '^events');
    END $$;
    CREATE EVENT TRIGGER report ON ddl_command_start WHEN TAG IN ('DROP TABLE') EXECUTE FUNCTION report();
    SQL
my $drop = q{SELECT id_drop_partitions('events', current_date - 91)};
my @checks = (['true', 2000], ['uuidv7_time(id) IS NOT NULL', 0], ['created_at IS NOT NULL', 0], ['uuidv7_is_valid(id::text)', 1000],
    ['uuidv7_time(id) IS NOT NULL) NOT VALID, ADD CHECK (true', 2000], ['uuid_to_timestamptz(id) IS NOT NULL', 2000],
    ['uuidv7_time(id) IS NOT NULL OR body IS NULL', 2000]);
push @checks, ['uuid_extract_version(id) = 7', 1000], ['uuid_extract_version(id) IS NOT DISTINCT FROM 7', 0],
  ['uuid_extract_version(id) >= 4', 2000] if $version >= 170_000;
fall_behind();
for my $case (@checks) {
    my ($check, $rows) = @$case;
    query($node, "ALTER TABLE events ADD CONSTRAINT tried CHECK ($check)");
    like(error_of($node, "BEGIN; $drop"), qr/read $rows$/m, "with CHECK ($check), a drop reads $rows rows");
    query($node, 'ALTER TABLE events DROP CONSTRAINT tried');
}
query($node, 'DROP EVENT TRIGGER report');

# The job is held up where it wants the parent, and killed there.
my ($reader, $first, $second) = map { $node->background_psql('postgres', on_error_stop => 0) } 1 .. 3;
$_->query_safe('SET client_min_messages = warning') for $first, $second;
my $proofs = q{SELECT count(*) FILTER (WHERE convalidated) FROM pg_constraint WHERE conname = 'ulid_expired_version_7'};
$reader->query_safe('BEGIN; SELECT FROM ONLY events');
send_query($first, $job);
ok($node->poll_query_until('postgres', "SELECT ($proofs) = 2"), 'the job proves the versions before it locks the parent');
# The server takes a cancel that arrives together with a lock timeout for that timeout, so this one comes between two tries.
$node->poll_query_until('postgres', q{SELECT pg_cancel_backend(pid) FROM pg_stat_activity WHERE wait_event = 'Extension'});
is(scalar $first->query('\echo :LAST_ERROR_SQLSTATE'), '57014', 'it is killed half-way');
$first->{stderr} = '';
is(query($node, "$span; SELECT count(*) FROM events"), "-92|8\n3000", 'with the new partitions made, and nothing dropped');

send_query($_, $job) for $first, $second;
ok($node->poll_query_until('postgres', q{SELECT count(*) = 2 FROM pg_stat_activity WHERE wait_event = 'Extension'}), 'two jobs wait at once');
$reader->query_safe('COMMIT');
$_->query_safe('') for $first, $second;
is(query($node, "$span; SELECT count(*) FROM events"), "-90|8\n1000", 'and between them do what was left');

fall_behind();
query($node, q{INSERT INTO events VALUES (overlay(gen_uuidv7(current_date - 91)::text PLACING '4' FROM 15)::uuid)});
like(error_of($node, $job), qr/WARNING.*keeping partition.*not version 7.*dropped partition events_p\d+$/ms, 'the job keeps a partition that holds another version');
is(query($node, "UPDATE events SET body = 'changed'; $proofs; SELECT count(*) FROM events"), "0\n2001", 'whose row can still be updated');

# The alert, as a role that has no privilege.
query($node, 'CREATE ROLE monitor');
my $day = sub { query($node, "SELECT 'events_p' || to_char(current_date + $_[0], 'YYYYMMDD')") };
for my $case (['', 'f'], ['DROP TABLE ' . $day->(0), 't'], ['DROP TABLE ' . $day->(1), 't'],
    [q{CREATE TABLE rest PARTITION OF events FOR VALUES FROM (uuidv7_floor(current_date + 8)) TO (MAXVALUE)}, 'f'],
    [q{TRUNCATE events; CREATE TABLE strays PARTITION OF events DEFAULT; DO 'BEGIN PERFORM id_drop_partitions(''events'', ''infinity''); END'}, 't'])
{
    is(query($node, "BEGIN; $case->[0]; SET ROLE monitor; $alert"), $case->[1], "the alert after: $case->[0]");
}

# The job has not run, and today's rows have gone to the default partition.
fall_behind();
my ($move) = recipe('If something goes wrong');
query($node, q{CREATE TABLE strays PARTITION OF events DEFAULT; INSERT INTO events VALUES (gen_random_uuid(), 'random'); CREATE TABLE written (id uuid)});
my $traffic = Traffic->start($node, 4, 'WITH new AS (INSERT INTO events DEFAULT VALUES RETURNING id) INSERT INTO written TABLE new',
    'SELECT * FROM events ORDER BY id DESC LIMIT 1');
ok($node->poll_query_until('postgres', 'SELECT count(*) > 10 FROM written'), 'an application writes to the default partition');
like(error_of($node, $job), qr/\A[^\n]*WARNING: +23514: skipping the partition of "events"(?!.*(ERROR|WARNING))/s, "the job skips today's partition");
is(query($node, $span), '-90|8', 'and does all else');
query($node, $move);
$traffic->none_failed('the recipe moves the rows, and no transaction fails');
is(query($node, 'SELECT body FROM strays; SELECT count(*) FROM written LEFT JOIN events USING (id) WHERE created_at IS NULL'),
    "random\n0", 'only the version 4 stays, and no row is lost');
is(error_of($node, $job), '', 'the next job has no complaint');

is(query(start_standby($node), $alert), 'f', 'the alert works on a standby');

$_->quit for $reader, $first, $second;

done_testing();
