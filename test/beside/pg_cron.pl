# The nightly jobs under pg_cron, as docs/retention.md schedules them.
use strict;
use warnings;

use Manual 'code_blocks';
use Servers qw(new_server query);
use Test::More;
use Traffic;

my $node = new_server('pg_cron');
$node->append_conf('postgresql.conf', "shared_preload_libraries = pg_cron\ncron.host = '@{[ $node->host ]}'");
$node->start;
my ($schema) = code_blocks('docs/partitions.md', 'sql');
my ($schedule) = code_blocks('docs/retention.md', 'sql', 'Run it every night');
my ($job) = $schema =~ /^(CALL.*);/m;
query($node, <<~"SQL");
    CREATE EXTENSION ulid; CREATE EXTENSION pg_cron;
    CREATE ROLE shop LOGIN; GRANT ALL ON SCHEMA public, cron TO shop;
    GRANT EXECUTE ON FUNCTION cron.schedule_in_database TO shop;
    SET SESSION AUTHORIZATION shop;
    @{[ $schema =~ s/7 days/1 day/r ]}
    SELECT id_create_partitions('events', '1 day', current_date - 91, current_date - 90);
    CREATE VIEW blocker AS TABLE events_p@{[ query($node, q{SELECT to_char(current_date - 91, 'YYYYMMDD')}) ]};
    @{[ $schedule =~ s/'shop'/'postgres'/r =~ s/CALL id_expire[^\$]*/$job/r ]}
    RESET SESSION AUTHORIZATION;
    UPDATE cron.job SET schedule = '\@reboot';
    SQL
my $span = q{SELECT min(since)::date - current_date, max(until)::date - current_date FROM id_partitions('events')};

# A restart stands in for the night.
$node->restart;
ok($node->poll_query_until('postgres', q{SELECT count(*) = 1 FROM cron.job_run_details WHERE status = 'failed'}), 'a view makes the drop fail');
is(query($node, $span), '-91|8', 'but the job has committed the new partitions');

query($node, 'DROP VIEW blocker');
$node->restart;
my $traffic = Traffic->start($node, 2, 'INSERT INTO events DEFAULT VALUES');
ok($node->poll_query_until('postgres', q{SELECT count(*) = 1 FROM cron.job_run_details WHERE status = 'succeeded'}), 'the next run succeeds');
is(query($node, $span), '-90|8', 'and drops');
$traffic->none_failed('beside an application');

query($node, <<~"SQL");
    SET SESSION AUTHORIZATION shop;
    DROP TABLE events; @{[ (code_blocks('docs/retention.md', 'sql'))[0] =~ s/^CALL.*//gmr ]}
    @{[ $schedule =~ s/'shop'/'postgres'/r ]}
    RESET SESSION AUTHORIZATION;
    UPDATE cron.job SET schedule = '\@reboot';
    SQL
$node->restart;
ok($node->poll_query_until('postgres', q{SELECT array_agg(body) = '{new}' FROM events}), 'id_expire runs too');

done_testing();
