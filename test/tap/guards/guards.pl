# The event trigger refuses what would falsify or silently drop a generated column, and nothing else.
use strict;
use warnings;

use Servers qw(start_server query error_of);
use Test::More;

my $node = start_server('column_guard');
my $version = query($node, 'SHOW server_version_num');
query($node, <<~'SQL');
    CREATE ROLE owner; CREATE ROLE other; GRANT CREATE ON SCHEMA public TO owner;
    CREATE DOMAIN seconds AS timestamptz(0); CREATE DOMAIN moment AS timestamptz;
    SQL

sub altered {
    my ($column, $change) = @_;
    return error_of($node, "BEGIN; SET ROLE owner; CREATE TABLE t (id ulid, u uuid, n int, plain timestamptz(0), at $column STORED); $change");
}

my $refusal = qr/0A000: cannot change the type of generated column "at" of \w+.*Drop the column/s;
my $of_id = 'GENERATED ALWAYS AS (id::timestamptz)';
like(altered($_->[0], "ALTER TABLE t ALTER at TYPE $_->[1]"), $refusal, "$_->[0] cannot become $_->[1]")
  for ["timestamptz(0) $of_id", 'timestamptz'], ["timestamptz(2) $of_id", 'timestamptz(0)'], ["seconds $of_id", 'moment'], ["timestamp $of_id", 'timestamptz'],
  ["date $of_id", 'timestamptz'], ['timestamptz(0) GENERATED ALWAYS AS (uuidv7_time(u))', 'timestamptz'], ["timestamptz $of_id", 'timestamptz USING now()'];
# PostgreSQL 14 itself cannot change the type of a column that our function generates.
my @harmless = (["timestamptz $of_id", 'ALTER at TYPE timestamptz(0)'], ["timestamptz(3) $of_id", 'ALTER at TYPE timestamptz'],
    ["moment $of_id", 'ALTER at TYPE timestamptz'], ["timestamptz(0) $of_id", 'ALTER at TYPE timestamptz(0)']);
is(altered($_->[0], "ALTER TABLE t $_->[1]"), '', "$_->[0]: $_->[1]")
  for $version >= 150_000 ? @harmless : (), ["timestamptz(0) $of_id", 'ALTER plain TYPE timestamptz, ALTER at SET NOT NULL'],
  ["timestamptz(0) $of_id", "DROP at, ADD at timestamptz $of_id STORED"], ['timestamptz(0) GENERATED ALWAYS AS (to_timestamp(n))', 'ALTER at TYPE timestamptz'];
is(error_of($node, 'SET client_min_messages = warning; ALTER TABLE IF EXISTS nothing ALTER at TYPE timestamptz'), '', 'a missing table is left to the server');

my $rounded = "timestamptz(0) $of_id";
like(altered($rounded, 'RESET ROLE; SET session_replication_role = replica; ALTER TABLE t ALTER at TYPE timestamptz'), $refusal, 'a replica role does not get past it');
like(altered($rounded, 'CREATE TYPE shape AS (id ulid, u uuid, n int, plain timestamptz(0), at timestamptz(0)); ALTER TABLE t OF shape;'
      . 'ALTER TYPE shape ALTER ATTRIBUTE at TYPE timestamptz CASCADE'), $refusal, "nor does the table's type");
like(altered($rounded, 'CREATE TABLE elder (at timestamptz(0) GENERATED ALWAYS AS (to_timestamp(0)) STORED); ALTER TABLE t INHERIT elder;'
      . 'ALTER TABLE elder ALTER at TYPE timestamptz'), $refusal, 'nor its parent') if $version >= 160_000;
like(altered($rounded, 'SET ROLE other; ALTER TABLE t ALTER at TYPE timestamptz'), qr/42501: must be owner/, 'another role is refused as before');
like(error_of($node, 'SELECT id_guard_columns()'), qr/not called as an event trigger/, 'the function cannot be called otherwise');

# On 14, a column stays tied to the functions that once generated it.
my $visits = 'CREATE TABLE visits (id uuid, at timestamptz GENERATED ALWAYS AS (uuidv7_time(id)) STORED);';
like(error_of($node, "BEGIN; $visits DROP EXTENSION ulid"), qr/2BP01: cannot drop extension ulid.*column at of table visits/s, 'DROP EXTENSION names a generated column');
my ($status, $output, $errors) = $node->psql('postgres', "BEGIN; $visits ALTER TABLE visits ALTER at DROP EXPRESSION; DROP EXTENSION ulid; SELECT count(at) FROM visits");
like("$output$errors", $version >= 150_000 ? qr/\A0\z/ : qr/cannot drop extension ulid.*column at of table visits/s, 'and never drops one that was generated');
is(error_of($node, "BEGIN; SET client_min_messages = warning; $visits DROP EXTENSION ulid CASCADE; SELECT id FROM visits"), '', 'unless it is told to');
like(error_of($node, q{BEGIN; CREATE EXTENSION ulid_typeid; CREATE TABLE labels (t text, ok boolean GENERATED ALWAYS AS (typeid_is_valid(t)) STORED);
    DROP EXTENSION ulid_typeid}), qr/2BP01.*column ok of table labels/s, 'the same holds for ulid_typeid');
is(error_of($node, "BEGIN; $visits CREATE EXTENSION pgcrypto; DROP EXTENSION pgcrypto"), '', 'other extensions are left alone');

done_testing();
