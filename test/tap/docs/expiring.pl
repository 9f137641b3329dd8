# The line for cron and the alert of docs/retention.md, and the recipe for another schema of docs/clients.md.
use strict;
use warnings;

use Manual 'code_blocks';
use Servers qw(start_server query);
use Test::More;

my $node = start_server('expiring');
my ($alert) = code_blocks('docs/retention.md', 'sql', 'Alert when the job falls behind');
query($node, 'CREATE ROLE shop LOGIN; CREATE DATABASE shop');
query($node, 'CREATE EXTENSION ulid;' . (code_blocks('docs/retention.md', 'sql'))[0] =~ s/^CALL.*//gmr . 'GRANT SELECT, DELETE ON events TO shop', 'shop');
is(query($node, $alert, 'shop'), 't', 'the alert sounds for an overdue row');

my ($command) = (code_blocks('docs/retention.md', 'crontab'))[0] =~ /^(?:[\d*]+ ){5}([^%]*)$/;
$node->command_ok(['sh', '-c', $command], "cron's command runs with the rights that the page names");
is(query($node, "$alert SELECT body FROM events" =~ s/--.*//r, 'shop'), "f\nnew", 'and deletes that row');

query($node, (code_blocks('docs/clients.md', 'sql'))[0] . q{CALL id_maintain_partitions('events', '1 month', '1 year')});
is(query($node, q{SELECT count(*) > 10, bool_and(partition::text ~ '^partitions\.') FROM id_partitions('events')}), 't|t', 'new partitions follow into the other schema');

done_testing();
