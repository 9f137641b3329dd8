# Each version that can be installed updates to the catalog that expected/catalog.out pins.
use strict;
use warnings;

use PostgreSQL::Test::Utils;
use Servers qw(new_server query);
use Test::More;

my $node = new_server('updates');
$node->start;

my $listing = slurp_file('sql/catalog.sql');
my %is_input = map { $_ => 1 } split /\n/, $listing;
my @pinned = grep { !$is_input{$_} } split /\n/, slurp_file('expected/catalog.out');
my ($members) = slurp_file('sql/setup.sql') =~ /(CREATE VIEW members .*?;)/s;

for my $version (split /\n/, query($node, q{SELECT version FROM pg_available_extension_versions WHERE name = 'ulid'})) {
    my $database = "from_$version";
    query($node, qq{CREATE DATABASE "$database"});
    query($node, "CREATE EXTENSION ulid VERSION '$version'; ALTER EXTENSION ulid UPDATE; $members", $database);
    is_deeply([split /\n/, query($node, $listing, $database)], \@pinned, "updated from $version");
}

done_testing();
