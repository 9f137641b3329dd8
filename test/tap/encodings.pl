# Other database encodings, binary input, and very long input.
use strict;
use warnings;

use Encode 'decode';
use PostgreSQL::Test::Utils;
use Servers qw(start_server query error_of);
use Test::More;

local $ENV{PGCLIENTENCODING} = 'UTF8';
my $node = start_server('encodings');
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
    CREATE TABLE ids AS SELECT gen_ulid() AS u, gen_uuidv7() AS v, gen_objectid() AS o, ARRAY[gen_ulid()] AS a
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
  for ['gen_random_uuid()', 'v', 'version 4'], ["''", 'u', 'length is 0'], ["bytea '\\xff00'", 'o', 'length is 2'];

for my $call ('%s::ulid', '%s::uuidv7', '%s::objectid', 'gen_nanoid(1, %s)') {
    my $message = error_of($node, 'SELECT ' . sprintf($call, q{repeat(repeat(' ', 1024), 102400)}));
    like($message, qr/22P02.*104857600 bytes|22023/s, "100 MB is refused by $call");
    cmp_ok(length $message, '<', 500, 'in a short message');
}

done_testing();
