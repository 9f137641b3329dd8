# Streaming and logical replication.
use strict;
use warnings;

use EveryFeature qw(load_every_feature fingerprint is_whole);
use Servers qw(new_server start_standby id_types query error_of);
use Test::More;

my $primary = new_server('primary', init => { allows_streaming => 'logical' },
    conf => "max_wal_senders = 12\nmax_replication_slots = 16\nmax_connections = 20");
$primary->start;
my $standby = start_standby($primary);
$standby->append_conf('postgresql.conf', 'max_logical_replication_workers = 6');
$standby->restart;
load_every_feature($primary, 'postgres');
$primary->wait_for_catchup($standby, 'replay', $primary->lsn('insert'));
is(query($standby, 'SELECT pg_is_in_recovery(), ids.gen_ulid() < ids.gen_ulid()'), 't|t', 'a standby generates ids');
$standby->promote;
is_whole($standby, 'postgres', fingerprint($primary, 'postgres'), 'promoted');

# The promoted server subscribes. accounts.id is a uuid on the publisher, and a ulid here.
$standby->append_conf('postgresql.conf', 'wal_retrieve_retry_interval = 20ms');
$standby->reload;
my @tables = map { "${_}_rows" } id_types;
query($primary, 'CREATE PUBLICATION everything FOR TABLE accounts, ' . join ', ', @tables);
my $rows = join ' ', map { "SELECT md5(string_agg((id, other, list)::text, '' ORDER BY id)) FROM $_;" } @tables;
$rows .= q{SELECT string_agg(id::uuid::text, ' ' ORDER BY id) FROM accounts};

for my $binary (qw(false true)) {
    my $name = "binary_$binary";
    query($standby, "CREATE DATABASE $name");
    query($standby, 'CREATE EXTENSION ulid_typeid CASCADE; CREATE TABLE accounts (id ulid PRIMARY KEY)', $name);
    query($standby, "CREATE TABLE ${_}_rows (id $_ PRIMARY KEY, other $_, list ${_}[])", $name)
      for id_types;
    my $source = $primary->connstr;
    query($standby, "CREATE SUBSCRIPTION $name CONNECTION '$source dbname=postgres' PUBLICATION everything"
          . " WITH (binary = $binary)", $name);
    $standby->wait_for_subscription_sync($primary, $name, $name);

    query($primary, 'INSERT INTO accounts VALUES (gen_random_uuid())');
    query($primary, <<~"SQL") for @tables;
        INSERT INTO $_ (list) SELECT list FROM $_ LIMIT 10;
        UPDATE $_ SET id = DEFAULT, other = NULL WHERE id = (SELECT id FROM $_ ORDER BY id OFFSET 5 LIMIT 1);
        DELETE FROM $_ WHERE id = (SELECT id FROM $_ ORDER BY id OFFSET 9 LIMIT 1);
        SQL
    $primary->wait_for_catchup($name);
    is(query($standby, $rows, $name), query($primary, $rows), "logical, binary = $binary: the same rows");
}

# The way out: a ulid column feeds a uuid one. Before 16, the first copy is always text.
my $copies = query($primary, 'SHOW server_version_num') >= 160_000 ? 'true' : 'false';
query($primary, 'CREATE TABLE leaving (id ids.ulid PRIMARY KEY); CREATE PUBLICATION leaving FOR TABLE leaving');
query($primary, 'INSERT INTO leaving VALUES (ids.gen_ulid())') if $copies eq 'true';
query($standby, 'CREATE DATABASE without_ulid');
query($standby, "CREATE TABLE leaving (id uuid PRIMARY KEY); CREATE SUBSCRIPTION leaving CONNECTION '@{[ $primary->connstr ]}"
      . " dbname=postgres' PUBLICATION leaving WITH (binary = true, copy_data = $copies)", 'without_ulid');
$standby->wait_for_subscription_sync($primary, 'leaving', 'without_ulid');
query($primary, 'INSERT INTO leaving VALUES (ids.gen_ulid())');
$primary->wait_for_catchup('leaving');
my $left = 'SELECT id::uuid FROM leaving ORDER BY 1';
is(query($standby, $left, 'without_ulid'), query($primary, $left), 'logical, in binary: from ulid into uuid');

# The traps that docs/clients.md names.
my $version = query($primary, 'SHOW server_version_num');
query($primary, <<~'SQL');
    CREATE TABLE filtered (id ids.ulid, plain uuid, at timestamptz GENERATED ALWAYS AS (ids.uuidv7_time(plain)) STORED);
    ALTER TABLE filtered REPLICA IDENTITY FULL;
    SQL
if ($version >= 150_000) {
    my $publish = 'SET search_path = public, ids; CREATE PUBLICATION filtered FOR TABLE filtered WHERE';
    like(error_of($primary, "$publish (id > '01GV5PA9EQG7D82Q3Y4PKBZSYV')"), qr/invalid publication WHERE/, 'a row filter refuses our types');
    is(error_of($primary, "$publish (plain > '01860000-0000-7000-8000-000000000000')"), '', 'and takes a plain uuid');
}
if ($version >= 180_000) {
    like(error_of($primary, 'DELETE FROM filtered'), qr/unpublished generated columns/, 'a generated column in the identity blocks DELETE');
    is(error_of($primary, 'ALTER PUBLICATION filtered SET (publish_generated_columns = stored); DELETE FROM filtered'), '', 'until it is published');
}

done_testing();
