# Each released version updates to what a new installation has, and keeps its data on the way.
use strict;
use warnings;

use Digest::SHA 'sha256_hex';
use EveryFeature qw(load_every_feature update_extensions fingerprint is_whole);
use Manual 'code_blocks';
use PostgreSQL::Test::Utils;
use Servers qw(new_server query error_of);
use Test::More;

plan skip_all => "the releases' install scripts need the repository's history" if !$ENV{RELEASED_SCRIPTS};

my %checksums = reverse split ' ', slurp_file('src/pg/versions/SHA256SUMS');
my ($current) = slurp_file('ulid.control') =~ /default_version = '(.*)'/;
my %found = map { s{.*/}{}r => sha256_hex(slurp_file($_)) } grep { !/--\Q$current\E\.sql/ } glob 'src/pg/versions/*.sql';
is_deeply(\%found, \%checksums, 'no released script has been edited');
my @released = sort map { m{/ulid--([\d.]+)--} } glob 'src/pg/versions/*.sql';

my $node = new_server('updates', conf => 'jit = off');
$node->start;
my $dir = PostgreSQL::Test::Utils::tempdir;
my $facts = slurp_file('test/tap/lib/catalog_facts.sql');

# The change is rolled back.
sub catalog {
    my ($database, $change) = @_;
    return [sort split /\n/, query($node, "BEGIN; $change; $facts", $database)];
}

query($node, 'CREATE DATABASE fresh');
query($node, 'CREATE EXTENSION ulid_typeid CASCADE', 'fresh');
my $fresh = catalog('fresh', '');
cmp_ok(scalar @$fresh, '>', 2000, 'the catalog was listed');

my $scripts = query($node, q{SELECT setting FROM pg_config WHERE name = 'SHAREDIR'}) . '/extension';
unlike(slurp_file("$scripts/$_--$current.sql"), qr/^\s*(ALTER (?!OPERATOR FAMILY \w+ USING \w+ ADD|EVENT TRIGGER \w+ ENABLE ALWAYS)|UPDATE |DROP )/m,
    "the install script of $_ makes each object in its final form") for qw(ulid ulid_typeid);

for my $change (
    'ALTER OPERATOR < (ulid, ulid) SET (RESTRICT = eqsel)',
    'ALTER FUNCTION ulid_hash(ulid) SUPPORT textlike_support',
    'ALTER FUNCTION gen_ulid() COST 2',
    'ALTER FUNCTION typeid_prefix(typeid) COST 2',
    'REVOKE EXECUTE ON FUNCTION gen_ulid() FROM PUBLIC',
    'ALTER OPERATOR FAMILY ulid_btree_ops USING btree DROP FUNCTION 2 (uuid, uuid)',
    'CREATE OR REPLACE FUNCTION ulid_lt_timestamptz(id ulid, ts timestamptz) RETURNS boolean'
    . ' IMMUTABLE STRICT LEAKPROOF PARALLEL SAFE RETURN id < ulid_lower_bound(ts - (ts - ts))')
{
    ok("@{ catalog('fresh', $change) }" ne "@$fresh", "the comparison sees $change");
}

my $example = (code_blocks('README.md', 'sql'))[0] =~ s/^CREATE EXTENSION.*//r;
for my $version (@released) {
    my ($bare, $loaded, $restored) = map { "${_}_$version" } qw(bare loaded restored);
    query($node, qq{CREATE DATABASE "$_"}) for $bare, $loaded, $restored;
    query($node, <<~"SQL", $bare);
        CREATE EXTENSION ulid VERSION '$version';
        ALTER EXTENSION ulid UPDATE;
        CREATE EXTENSION ulid_typeid VERSION '@{[ $version eq '1.0' ? '1.1' : $version ]}';
        ALTER EXTENSION ulid_typeid UPDATE;
        SQL
    is_deeply(catalog($bare, ''), $fresh, "updated from $version, the catalog is that of a new installation");
    like(query($node, $example, $bare), qr/\|19\.99$/m, "and the README's first example finds its row");

    load_every_feature($node, $loaded, $version);
    my $original = fingerprint($node, $loaded);
    is_whole($node, $loaded, $original, "at $version");
    $node->command_ok([qw(pg_dump -f), "$dir/before.sql", $loaded], 'a dump before the update');

    query($node, 'SET SESSION AUTHORIZATION owner;' . update_extensions(), $loaded);
    is(query($node, q{SELECT DISTINCT extversion FROM pg_extension WHERE extname ~ '^ulid'}, $loaded), $current, 'the owner updates');
    is_whole($node, $loaded, $original, "updated from $version");
    $node->command_ok([qw(pg_dump -f), "$dir/after.sql", $loaded], 'a dump after it');

    my ($before, $after) = map { slurp_file("$dir/$_.sql") =~ s/^\\(un)?restrict .*//gmr } qw(before after);
    ok($before eq $after, 'the two dumps are the same');
    $node->command_ok([qw(psql -Xq -v ON_ERROR_STOP=1 -f), "$dir/before.sql", $restored], 'it is restored');
    is_whole($node, $restored, $original, "dumped at $version");
}

is(error_of($node, q{CREATE EXTENSION ulid VERSION '1.1'; CREATE EXTENSION ulid_typeid}), '',
    'ulid_typeid can still be added to a database that has not been updated');

done_testing();
