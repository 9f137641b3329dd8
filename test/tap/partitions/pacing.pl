# The nightly call does a bounded amount of work under each lock, and gets its turn or says that it cannot.
use strict;
use warnings;

use Servers qw(start_server query error_of start_pgbench);
use Test::More;

my $node = start_server('pacing');

# Notes each new or dropped table with its transaction, and the rows of the default partition that this has read.
query($node, <<~'SQL');
    CREATE EXTENSION ulid_typeid;
    CREATE DOMAIN key AS uuidv7;
    CREATE TABLE log (n serial, tag text, xid xid8 DEFAULT pg_current_xact_id(), rows_read bigint);
    CREATE FUNCTION note() RETURNS event_trigger LANGUAGE plpgsql AS $$ BEGIN
        INSERT INTO log (tag, rows_read) SELECT tg_tag, (SELECT seq_tup_read FROM pg_stat_xact_user_tables WHERE relname = 'strays');
    END $$;
    CREATE EVENT TRIGGER note ON ddl_command_end WHEN TAG IN ('CREATE TABLE', 'ALTER TABLE', 'DROP TABLE') EXECUTE FUNCTION note();
    SQL

sub make_events {
    my ($type, $more) = @_;
    return query($node, "SET client_min_messages = warning; DROP TABLE IF EXISTS events; CREATE TABLE events (n int, id $type) PARTITION BY RANGE (id); $more; TRUNCATE log");
}
sub job { my ($arguments) = @_; return error_of($node, "CALL id_maintain_partitions('events', step => '1 day', $arguments)") }
sub most_in_a_transaction { my ($tag) = @_; return query($node, "SELECT sum(count), max(count) <= 10 FROM (SELECT count(*) FROM log WHERE tag = '$tag' GROUP BY xid) AS t") }

make_events('ulid', q{SELECT id_create_partitions('events', '1 day', current_date - 75, current_date - 41)});
my @reported = job(q{ahead => '29 days', keep => '30 days'}) =~ /NOTICE: +00000: (created|dropped) partitions? (.*)/g;
is(most_in_a_transaction($_->[0]), "$_->[1]|t", "$_->[0] is run a few at a time") for ['CREATE TABLE', 30], ['DROP TABLE', 35];
my %names;
while (my ($what, $list) = splice @reported, 0, 2) { push @{ $names{$what} }, split /, /, $list }
is_deeply($names{created}, [split /\n/, query($node, q{SELECT partition FROM id_partitions('events')})], 'the notices name the new partitions, the soonest first');
is(scalar @{ $names{dropped} }, 35, 'and the dropped ones');
is(job(q{ahead => '29 days', keep => '30 days'}), '', 'with nothing to do, it says nothing');

# The default partition has its columns in another order. One row is in the way, and the others have expired.
for my $case (['ulid', 'gen_ulid(%s)'], ['key', 'gen_uuidv7(%s)'], ['uuid', 'gen_uuidv7(%s)'], ['typeid', q{gen_typeid('a', %s)}], ['bigint DEFAULT gen_snowflake()', 'snowflake_floor(%s)']) {
    my ($type, $id) = @$case;
    for my $index ('', 'CREATE INDEX ON events (id DESC)') {
        make_events($type, "CREATE TABLE strays (id $type, n int); ALTER TABLE events ATTACH PARTITION strays DEFAULT; $index;"
              . 'INSERT INTO events (id) SELECT ' . sprintf($id, 'now() - CASE n WHEN 1 THEN -3 ELSE 50 END * interval $$1 day$$') . ' FROM generate_series(1, 1000) AS n');
        my $said = job(q{ahead => '29 days', keep => '40 days'});
        is_deeply([$said =~ /WARNING: +\w+: (skipping the partition|the default partition of "events" has rows that are older)/g],
            ['skipping the partition', 'the default partition of "events" has rows that are older'], "$type: it warns of both");
        is(query($node, q{SELECT count(*) FILTER (WHERE tag = 'CREATE TABLE'), max(rows_read) FROM log; SELECT count(*) FROM pg_constraint WHERE conrelid = 'strays'::regclass}),
            '29|' . ($index ? 0 : 1000) . "\n0", 'it reads the default partition ' . ($index ? 'by its index' : 'once') . ', and leaves no constraint');
    }
}
like(job(q{ahead => '1 day', keep => '40 days'}), qr/older than "keep"/, 'it also warns when no partition is missing');
is(job(q{ahead => '1 day', keep => '60 days'}), '', 'but not of younger rows');
make_events('ulid', <<~'SQL');
    CREATE TABLE strays PARTITION OF events DEFAULT; CREATE INDEX ON events (id); INSERT INTO events (id) VALUES (gen_ulid(now() + '2 days'));
    CREATE FUNCTION dawdle() RETURNS event_trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_sleep(0.06); END';
    CREATE EVENT TRIGGER dawdle ON ddl_command_end WHEN TAG IN ('CREATE TABLE') EXECUTE FUNCTION dawdle()
    SQL
is(join(' ', job(q{ahead => '3 days'}) =~ /(created|skipping)/g), 'created created skipping created', 'where each transaction has time for only one, it still warns once');
query($node, 'DROP EVENT TRIGGER dawdle');
make_events('uuid', q{CREATE TABLE strays PARTITION OF events DEFAULT; INSERT INTO events (id) VALUES ('00000001-0000-4000-8000-000000000000')});
my $said = job(q{ahead => '120 days', keep => '120 days'});
unlike($said, qr/older/, 'nor of a key without a time');
like($said, qr/WARNING.*making only the next 100 partitions/, 'beside a default partition that must be read, one call makes only so many');
job(q{ahead => '120 days'});
is(query($node, q{SELECT count(*) FROM id_partitions('events')}), 122, 'and the next makes the rest');

# Each writer holds both tables for 200 to 400 ms, so that one of them always does.
query($node, 'DROP EVENT TRIGGER note; CREATE TABLE users (id int PRIMARY KEY, n int); INSERT INTO users SELECT generate_series(0, 999), 0; CREATE TABLE finished ()');
make_events('ulid DEFAULT gen_ulid()', q{ALTER TABLE events ADD FOREIGN KEY (n) REFERENCES users; CREATE INDEX ON events (id);
    CREATE TABLE strays PARTITION OF events DEFAULT; SELECT id_create_partitions('events', '1 day', now(), now() + '1 day')});
my $writers = start_pgbench($node, 8, 1, <<~'SQL');
    DO $$ BEGIN
        WHILE NOT EXISTS (TABLE finished) LOOP
            UPDATE users SET n = n + 1 WHERE id = pg_backend_pid() % 1000;
            INSERT INTO events (n) VALUES (pg_backend_pid() % 1000);
            PERFORM pg_sleep(0.2 + random() / 5);
            COMMIT;
        END LOOP; END $$
    SQL
ok($node->poll_query_until('postgres', 'SELECT count(*) > 16 FROM events'), 'long transactions overlap');
like(error_of($node, q{SET lock_timeout = '2min'; CALL id_maintain_partitions('events', step => '1 day', ahead => '4 days')}), qr/\A[^\n]*created partitions(?!.*ERROR)/s, 'the job gets its turn');
query($node, 'INSERT INTO finished DEFAULT VALUES');
ok($writers->finish, 'and no writer fails');

my $report = $node->background_psql('postgres');
$report->query_safe('BEGIN; SELECT FROM events');
query($node, 'CREATE TABLE seconds (id ulid) PARTITION BY RANGE (id)');
$report->query_safe('LOCK seconds IN ROW EXCLUSIVE MODE');
like(error_of($node, q{CALL id_maintain_partitions('seconds', step => '1 s', ahead => '10 s')}), qr/55P03: lock timeout while waiting for table "seconds"/,
    'without a lock_timeout, it gives up after a tenth of "ahead"');
$report->quit;

done_testing();
