# The recipe of docs/time.md for a table with an ordinary created_at, while an application works.
use strict;
use warnings;

use Manual qw(code_blocks for_server);
use Servers qw(start_planner_server query);
use Test::More;
use Traffic;

my $node = start_planner_server('dropping_the_index', 'session_preload_libraries = ulid');
my $version = query($node, 'SHOW server_version_num');
my ($schema, $compare, $switch, $back) =
  map { for_server($_, $version) } code_blocks('docs/time.md', 'sql', 'Dropping the index on an ordinary created_at');
query($node, <<~"SQL");
    $schema
    INSERT INTO payments SELECT gen_uuidv7(t), 1, t - interval '2 s'
    FROM generate_series(date_trunc('second', now()) - interval '20 days', now(), '1 min') AS t;
    ANALYZE payments;
    SQL
is(query($node, "BEGIN; INSERT INTO payments VALUES (gen_random_uuid()); $compare"), '1|00:00:02', 'the query shows how the column differs');

my $recent = q{SELECT id, created_at FROM payments WHERE created_at >= now() - interval '1 hour' ORDER BY created_at DESC LIMIT 20};
my $state = "ANALYZE payments; SELECT plan_values(\$\$$recent\$\$, 'strict \$.**.\"Index Name\"'), pg_relation_filenode('payments')";
my $heap = query($node, q{SELECT pg_relation_filenode('payments')});
my $traffic = Traffic->start($node, 4, "INSERT INTO payments (amount) VALUES (2) RETURNING id, created_at;\n\\sleep 1 ms", "$recent;\n\\sleep 1 ms");

my ($index, $new_heap) = split /\|/, query($node, "$switch $state");
is($index, '{payments_pkey}', "after the switch, the application's query uses the key");
is($new_heap == $heap ? 'kept' : 'rewritten', $version >= 180_000 ? 'kept' : 'rewritten', 'and the table was rewritten only where the manual says so');
is(query($node, "$back $state"), "{payments_created_at_idx}|$new_heap", 'the way back rewrites nothing');
$traffic->none_failed('no transaction has failed');
is(query($node, q{SELECT bool_and(uuidv7_time(id) - created_at = '2 s') FROM payments WHERE amount = 1}), 't', 'and the old times are all there');

done_testing();
