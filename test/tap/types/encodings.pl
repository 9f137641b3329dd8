# Other database encodings, binary input, soft errors, and very long input.
use strict;
use warnings;

use Encode 'decode';
use PostgreSQL::Test::Utils;
use Servers qw(start_server query error_of);
use Test::More;

local $ENV{PGCLIENTENCODING} = 'UTF8';
my $node = start_server('encodings');
query($node, 'CREATE EXTENSION ulid_typeid');
my $ulid = '01GV5PA9EQG7D82Q3Y4PKBZSYV';

# The characters are given as UTF-8 bytes.
for my $case (['LATIN1', "\xc3\xa9", 'Character U\+00E9'], ['EUC_JP', "\xe8\x96\xac", 'Character U\+85AC'],
    ['SQL_ASCII', "\xe8\x96\xac", 'Byte 0xE8'])
{
    my ($encoding, $character, $named) = @$case;
    my $database = lc $encoding;
    query($node, "CREATE DATABASE $database ENCODING '$encoding' TEMPLATE template0");
    query($node, 'CREATE EXTENSION ulid', $database);

    my $message = error_of($node, "SELECT ('01' || repeat('$character', 100))::ulid", $database);
    like($message, qr/22P02.*$named at position 3 /s, "$encoding: the character is named");
    unlike(decode('UTF-8', $message), qr/\x{FFFD}/, "$encoding: the message is valid");

    my $namespace = q{'6ba7b810-9dad-11d1-80b4-00c04fd430c8'};
    my $derived = join ', ', "id_scatter('$character')",
      map { "gen_$_($namespace, '$character')" } qw(uuidv3 uuidv5 uuidv8_sha256);
    is(query($node, "SELECT $derived", $database), query($node, "SELECT $derived"),
        "$encoding: hashed ids are those of UTF8");
    next if $encoding eq 'SQL_ASCII';
    is(query($node, "SELECT gen_nanoid(200, 'a$character') ~ '^[a$character]{200}\$'", $database),
        't', "$encoding: an alphabet has whole characters");
}

my $file = PostgreSQL::Test::Utils::tempdir . '/ids';
is(query($node, <<~"SQL"), "1000|0", 'binary COPY gives the same rows back');
    CREATE TABLE ids AS SELECT gen_ulid() AS u, gen_uuidv7() AS v, gen_objectid() AS o, ARRAY[gen_ulid()] AS a,
        gen_typeid('user') AS p
    FROM generate_series(1, 1000);
    CREATE TABLE copied (LIKE ids);
    COPY ids TO '$file' (FORMAT binary);
    COPY copied FROM '$file' (FORMAT binary);
    SELECT count(*), (SELECT count(*) FROM (TABLE ids EXCEPT TABLE copied) AS lost) FROM copied;
    SQL

sub sent_in_binary {
    my ($value, $column) = @_;
    return "TRUNCATE copied; COPY (SELECT $value) TO '$file' (FORMAT binary);"
      . "COPY copied ($column) FROM '$file' (FORMAT binary); SELECT $column FROM copied";
}
is(query($node, sent_in_binary("ulid '$ulid'::uuid", 'u')), $ulid, "binary input takes uuid's bytes");
is(query($node, sent_in_binary("lower('$ulid')", 'u')), $ulid, 'and a text spelling');
is(query($node, sent_in_binary("'9m4e2mr0ui3e8a215n4g'", 'o')), '4d88e15b60f486e428412dc9', 'an xid too');
like(error_of($node, sent_in_binary($_->[0], $_->[1])), qr/22P03.*$_->[2]/s, "binary input refuses $_->[0]")
  for ['gen_random_uuid()', 'v', 'version 4'], ["''", 'u', 'length is 0'], ["bytea '\\xff00'", 'o', 'length is 2'],
  ['gen_ulid()', 'p', 'not the text of a TypeID'];

# Decompressing the whole value would show in the connection's peak memory.
query($node, q{CREATE TABLE giant AS SELECT repeat(repeat(' ', 1024), 102400) AS t; ALTER TABLE giant ADD b bytea;}
      . 'UPDATE giant SET b = t::bytea');
sub peak_kib {
    my ($expression) = @_;
    my (undef, $peak, $message) = $node->psql('postgres', <<~"SQL", on_error_stop => 0);
        \\set VERBOSITY verbose
        SELECT FROM giant WHERE ($expression) IS NULL;
        SELECT substring(pg_read_file('/proc/self/status') FROM 'VmHWM:\\s*(\\d+)');
        SQL
    return ($peak =~ s/\s//gr, $message);
}
cmp_ok((peak_kib('md5(t)'))[0], '>', 100_000, 'reading 100 MB of compressed text shows');
for my $call (qw{t::ulid t::typeid gen_typeid(t) t::uuidv7 t::objectid b::ulid bin_to_uuid(b)}, 'gen_nanoid(1, t)', 'ulid_mask(gen_ulid(), b)') {
    my ($peak, $message) = peak_kib($call);
    like($message, qr/22P0[23].*104857600|22023/s, "$call refuses it");
    ok($peak < 100_000 && length $message < 500, 'by its size, in a short message');
}
cmp_ok((peak_kib($_))[0], '<', 100_000, "$_ does not read it") for 'ulid_is_valid(t)', 'SELECT 1 FROM id_inspect(t)';

my $version = query($node, 'SHOW server_version_num');
SKIP: {
    skip 'this server has no soft errors', 1 if $version < 160_000;
    is(query($node, <<~'SQL'), '22P02|f', 'input errors are soft');
        SELECT DISTINCT (pg_input_error_info('x', type)).sql_error_code, pg_input_is_valid('x', type)
        FROM unnest('{ulid,uuidv7,objectid,typeid}'::text[]) AS type
        SQL
}
SKIP: {
    skip 'this server has no ON_ERROR', 1 if $version < 170_000;
    is(query($node, "TRUNCATE copied; COPY copied (u) FROM stdin (ON_ERROR ignore);\nx\n$ulid\n\\.\nSELECT u FROM copied"),
        $ulid, 'COPY can skip a bad id');
}

done_testing();
