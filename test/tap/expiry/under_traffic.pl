# id_expire beside an application, another job, changes to the table, a cancel and a crash.
use strict;
use warnings;

use Editions qw(for_each_edition as_superuser);
use Servers qw(query error_of send_query kill_server has_no_orphans);
use Test::More;
use Traffic;

for_each_edition(sub {
    my ($node) = @_;
    my $tables = 'CREATE TABLE jobs (n int PRIMARY KEY, at timestamptz, touched int DEFAULT 0); CREATE TABLE steps (job int PRIMARY KEY REFERENCES jobs ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED);';
    query($node, "$tables CREATE TABLE revived (n int); CREATE PUBLICATION jobs FOR TABLE jobs, steps");
    as_superuser($node, q{SELECT pg_create_logical_replication_slot('jobs', 'pgoutput'); CREATE DATABASE subscriber});
    as_superuser($node, "\\c subscriber\n$tables CREATE SUBSCRIPTION jobs CONNECTION '@{[ $node->connstr ]} dbname=postgres' PUBLICATION jobs WITH (create_slot = false, copy_data = false)");
    my $fill = q{TRUNCATE jobs, steps, revived; INSERT INTO jobs SELECT n, now() - (n % 4) * interval '1 year' FROM generate_series(1, 20000) AS n; INSERT INTO steps SELECT n FROM jobs;};
    my $call = q{CALL id_expire('jobs', '30 days', 'at', rows_per_second => 15000)};
    my $left = q{SELECT count(*) FILTER (WHERE at < now() - interval '30 days'), count(*) FILTER (WHERE n % 4 = 0), (SELECT count(*) FROM (TABLE revived EXCEPT SELECT n FROM jobs) AS lost) FROM jobs};

    query($node, $fill);
    my $traffic = Traffic->start($node, 3, map { "\\set n random(1, 20000)\n$_;\n\\sleep 1 ms" } 'UPDATE jobs SET touched = touched + 1 WHERE n = :n',
        'WITH young AS (UPDATE jobs SET at = now() WHERE n = :n RETURNING n) INSERT INTO revived TABLE young',
        "BEGIN;\nSELECT FROM steps WHERE job = :n FOR UPDATE;\n\\sleep 20 ms\nUPDATE jobs SET touched = 0 WHERE n = :n;\nCOMMIT");
    my @jobs = map { send_query($node->background_psql('postgres'), "SET client_min_messages = error; $call") } 1, 2;
    $_->query_safe('SELECT') for @jobs;
    $traffic->none_failed("beside two jobs, none of the application's transactions fails");
    is(query($node, "$call \\gset\n$left; SELECT count(*) > 0 FROM revived"), "0|5000|0\nt", 'all expired rows go, and none that was made young meanwhile');

    my ($job, $holder) = @jobs;
    query($node, $fill);
    $holder->query_safe('BEGIN; SELECT FROM jobs WHERE n BETWEEN 1 AND 200 FOR UPDATE');
    like(error_of($node, $call =~ s/, rows_per.*/)/r), qr/ 150 expired rows are left.*had locked some/s, 'locked rows hold up no others');
    $holder->query_safe('COMMIT');

    my $has_begun = 'SELECT count(*) < 20000 FROM jobs';
    for my $change ('VACUUM FULL jobs', 'BEGIN; LOCK steps; SELECT pg_sleep(0.3); LOCK jobs; COMMIT',
        'BEGIN; ALTER TABLE jobs RENAME at TO done_at; ALTER TABLE jobs RENAME TO tasks; CREATE TABLE jobs AS SELECT n, done_at AS at FROM tasks; COMMIT')
    {
        query($node, $fill . ($change =~ /RENAME/ ? 'ALTER PUBLICATION jobs DROP TABLE jobs;' : ''));
        send_query($job, $call);
        $node->poll_query_until('postgres', $has_begun);
        query($node, $change);
        like($job->query_safe(''), qr/^15000\|t/, "it finishes after $change");
    }
    is(query($node, 'SELECT count(*) FROM tasks; SELECT count(*) > 5000 FROM jobs'), "5000\nt", 'and keeps to the table that it began with');
    query($node, 'DROP TABLE jobs; ALTER TABLE tasks RENAME TO jobs; ALTER TABLE jobs RENAME done_at TO at; ALTER PUBLICATION jobs ADD TABLE jobs');
    $_->quit for @jobs;

    query($node, $fill);
    like(error_of($node, "SET statement_timeout = 300; $call"), qr/57014/, 'it can be cancelled');
    is(query($node, 'SELECT count(*) BETWEEN 5001 AND 19999 FROM jobs'), 't', 'and its batches stay');
    query($node, $fill);
    $job = send_query($node->background_psql('postgres'), $call);
    $node->poll_query_until('postgres', $has_begun);
    {
        local $ENV{PGUSER} = getpwuid $>;
        kill_server($node);
        $job->{run}->kill_kill;
        $node->start;
        has_no_orphans($node);
        is(query($node, "$call \\gset\n$left"), '0|5000|0', 'after a crash, the next call goes on');
        $node->wait_for_catchup('jobs');
        my $rows = q{SELECT md5(string_agg(j::text, '' ORDER BY n)), (SELECT count(*) FROM steps) FROM jobs AS j};
        is(query($node, $rows, 'subscriber'), query($node, $rows), 'the subscriber has the same rows');
    }
    $node->stop;
}, init => { allows_streaming => 'logical' }, conf => 'wal_retrieve_retry_interval = 200ms');

done_testing();
