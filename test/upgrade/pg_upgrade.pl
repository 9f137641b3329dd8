# pg_upgrade from the server in OLD_PREFIX to the one on the PATH. scripts/test-upgrade runs it.
use strict;
use warnings;

use EveryFeature qw(load_every_feature update_extensions fingerprint is_whole);
use PostgreSQL::Test::Utils;
use Servers qw(new_server query);
use Test::More;

my $old = new_server('old', install_path => $ENV{OLD_PREFIX}, conf => 'ulid.snowflake_node = 1');
my $new = new_server('new');
cmp_ok($old->pg_version->major, '<', $new->pg_version->major, 'the versions differ');

$old->start;
my $read_state = 'SELECT last_value, is_called, extversion FROM ulid_private.snowflake_lease, pg_extension'
  . q{ WHERE extname = 'ulid'};
my (%original, %state);
for my $version (split /\n/, query($old, q{SELECT version FROM pg_available_extension_versions WHERE name = 'ulid'})) {
    query($old, qq{CREATE DATABASE "$version"});
    load_every_feature($old, $version, $version);
    query($old, 'SELECT ids.gen_snowflake()', $version);
    $original{$version} = fingerprint($old, $version);
    $state{$version} = query($old, $read_state, $version);
}
cmp_ok(keys %original, '>', 2, 'there is a database at each version');
$old->stop;

chdir PostgreSQL::Test::Utils::tempdir or BAIL_OUT("cannot change directory: $!");
command_ok(
    ['pg_upgrade', '--no-sync', '-b', "$ENV{OLD_PREFIX}/bin", '-d', $old->data_dir, '-D', $new->data_dir,
        '-s', $new->host, '-p', $old->port, '-P', $new->port],
    'pg_upgrade');
chdir '/' or BAIL_OUT("cannot change directory: $!");

$new->start;
for my $version (sort keys %original) {
    is_whole($new, $version, $original{$version}, "upgraded at $version");
    is(query($new, $read_state, $version), $state{$version}, "the version and Snowflake's lease have come along");
    query($new, update_extensions(), $version);
    is_whole($new, $version, $original{$version}, "upgraded at $version, and updated");
}

done_testing();
