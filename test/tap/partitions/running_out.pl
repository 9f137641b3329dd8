# The job keeps inserts from failing, and says when retention has stopped.
use strict;
use warnings;

use Servers qw(start_server query error_of);
use Test::More;
use Traffic;

my $node = start_server('running_out', conf => "deadlock_timeout = 200ms\nclient_min_messages = warning");
query($node, <<~'SQL');
    CREATE TABLE users (id int PRIMARY KEY); INSERT INTO users SELECT generate_series(0, 3);
    CREATE TABLE events (id ulid PRIMARY KEY DEFAULT gen_ulid(), u int REFERENCES users) PARTITION BY RANGE (id);
    SELECT id_create_partitions('events', '1 day', unnest(ARRAY['2020-01-01', now()]), unnest(ARRAY['2020-01-01', now() + '2 days']));
    SQL
sub job { my ($arguments) = @_; return "CALL id_maintain_partitions('events', step => '1 day', $arguments);" }
my $reach = q{SELECT max(until)::date - current_date, min(since) < '2021-01-01' FROM id_partitions('events')};

# Writers of the referenced table overlap without a gap, and each outlasts deadlock_timeout.
my $traffic = Traffic->start($node, 4, "BEGIN;\nUPDATE users SET id = id WHERE id = :client_id;\nSELECT pg_sleep(0.4 + 0.03 * :client_id);\nCOMMIT;");
like(error_of($node, q{SET lock_timeout = '3s';} . job(q{ahead => '3 days'})), qr/55P03/, 'with over half of "ahead" left, the job only waits briefly');
is(error_of($node, q{SET lock_timeout = '1min';} . job(q{ahead => '8 days'})) . query($node, $reach), '9|t', 'with less, it waits for as long as it must');
like(error_of($node, q{BEGIN; SET lock_timeout = '1min';} . job(q{ahead => '20 days', keep => '90 days'}) . 'COMMIT') . query($node, $reach),
    qr/leaving the expired partitions.*21\|t\z/s, 'but never for a removal');
$traffic->none_failed('no writer has failed');

query($node, q{CREATE SCHEMA parts; SELECT format('ALTER TABLE %s SET SCHEMA parts', partition) FROM id_partitions('events') \gexec} . "\n" . job(q{ahead => '22 days'}));
is(query($node, q{SELECT DISTINCT relnamespace::regnamespace FROM id_partitions('events') JOIN pg_class ON oid = partition}), 'parts', "new partitions go into the newest one's schema");

my $overdue = qr/the first partition of "events" has rows that are older than "keep".*HINT: .*id_expire/s;
for my $case (['by its key', q{gen_uuidv7(now() - $1), now() - $1}], ['by a tied column', q{'c19b76da-a800-4000-8000-000000000000', now() - $1}]) {
    query($node, <<~"SQL");
        DROP TABLE events;
        CREATE TABLE events (id uuid PRIMARY KEY, at timestamptz CHECK (id_time_within(id, at, '1 hour', others_before => '2100-01-01')));
        SELECT id_partition_table('events', '1 day', '1 day');
        SQL
    my $with_age = "TRUNCATE events; PREPARE add(interval) AS INSERT INTO events VALUES ($case->[1]); EXECUTE add('%s');" . job(q{ahead => '1 day', keep => '30 days'});
    is(error_of($node, sprintf $with_age, '32 days'), '', 'a row that a nightly id_expire would leave is not overdue');
    like(error_of($node, sprintf $with_age, '2 years'), $overdue, "an older one is found $case->[0]");
}

done_testing();
