# The recipe of docs/time.md for an existing table, as its plain owner, while an application works.
use strict;
use warnings;

use Manual qw(code_blocks);
use Servers qw(start_planner_server query error_of);
use Test::More;
use Traffic;

my $node = start_planner_server('tying');
my ($schema, $measure, $tie, $backdated) = code_blocks('docs/time.md', 'sql', 'An existing table');
my $as_owner = 'SET ROLE owner;';
query($node, <<~"SQL");
    CREATE ROLE owner; GRANT CREATE ON SCHEMA public TO owner; $as_owner
    $schema
    INSERT INTO payments SELECT gen_uuidv7(t), 1, t - interval '2 s'
    FROM generate_series(date_trunc('second', now()) - interval '20 days', now(), '1 min') AS t;
    INSERT INTO payments VALUES (gen_random_uuid(), 1, '2025-05-05');
    SQL
is(query($node, $measure), '00:00:02|2025-05-05 00:00:00+00', 'the query shows how far the column lies from the id, and the last old key');

my $heap = q{SELECT pg_relation_filenode('payments')};
my $before = query($node, $heap);
my $traffic = Traffic->start($node, 4, "INSERT INTO payments (amount) VALUES (2);\n\\sleep 1 ms",
    "UPDATE payments SET amount = amount WHERE created_at = '2025-05-05';\n\\sleep 1 ms");
query($node, "$as_owner $tie $backdated");
$traffic->none_failed('no transaction has failed');
is(query($node, $heap), $before, 'the table was not rewritten');
is(query($node, q{SELECT convalidated FROM pg_constraint WHERE conrelid = 'payments'::regclass AND contype = 'c'}), 't', 'the constraint is validated');
like(error_of($node, q{INSERT INTO payments (created_at) VALUES ('2024-02-29')}), qr/23514/, 'and refuses a backdated row with a new id');

done_testing();
