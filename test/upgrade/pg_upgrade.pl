# pg_upgrade from the server in OLD_PREFIX to the one on the PATH. scripts/test-upgrade runs it.
use strict;
use warnings;

use EveryFeature qw(load_every_feature fingerprint is_whole);
use PostgreSQL::Test::Utils;
use Servers qw(new_server query);
use Test::More;

my $old = new_server('old', install_path => $ENV{OLD_PREFIX}, conf => 'ulid.snowflake_node = 1');
my $new = new_server('new');
cmp_ok($old->pg_version->major, '<', $new->pg_version->major, 'the versions differ');

$old->start;
load_every_feature($old, 'postgres');
query($old, 'SELECT ids.gen_snowflake()');
my $original = fingerprint($old, 'postgres');
my $read_lease = 'SELECT last_value, is_called FROM ulid_private.snowflake_lease';
my $lease = query($old, $read_lease);
$old->stop;

chdir PostgreSQL::Test::Utils::tempdir or BAIL_OUT("cannot change directory: $!");
command_ok(
    ['pg_upgrade', '--no-sync', '-b', "$ENV{OLD_PREFIX}/bin", '-d', $old->data_dir, '-D', $new->data_dir,
        '-s', $new->host, '-p', $old->port, '-P', $new->port],
    'pg_upgrade');
chdir '/' or BAIL_OUT("cannot change directory: $!");

$new->start;
is_whole($new, 'postgres', $original, 'upgraded');
is(query($new, $read_lease), $lease, "Snowflake's lease has come along");

done_testing();
