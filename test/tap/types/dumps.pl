# Dump and restore, the way over from pgx_ulid, and DROP EXTENSION.
use strict;
use warnings;

use EveryFeature qw(load_every_feature fingerprint is_whole);
use Manual 'code_blocks';
use PostgreSQL::Test::Utils;
use Servers qw(new_server query);
use Test::More;

my $node = new_server('dumps', conf => 'ulid.snowflake_node = 1');
$node->start;
my $dir = PostgreSQL::Test::Utils::tempdir;
query($node, "CREATE DATABASE $_") for qw(original plain parallel pgx pg_ulid dropped);
load_every_feature($node, 'original');
query($node, 'SELECT ids.gen_snowflake()', 'original');
my $original = fingerprint($node, 'original');

$node->command_ok([qw(pg_dump -f), "$dir/plain.sql", 'original'], 'plain dump');
$node->command_ok([qw(psql -Xq -v ON_ERROR_STOP=1 -f), "$dir/plain.sql", 'plain'], 'plain restore');
is_whole($node, 'plain', $original, 'plain');
unlike(slurp_file("$dir/plain.sql"), qr/ulid_private/, 'the lease is not dumped');

$node->command_ok([qw(pg_dump -Fd -j2 -f), "$dir/parallel", 'original'], 'parallel dump');
$node->command_ok([qw(pg_restore -j2 --exit-on-error -d parallel), "$dir/parallel"], 'parallel restore');
is_whole($node, 'parallel', $original, 'parallel');

# What pg_dump writes for a schema that uses pgx_ulid.
append_to_file("$dir/pgx.sql", <<~'SQL');
    SELECT pg_catalog.set_config('search_path', '', false);
    CREATE EXTENSION IF NOT EXISTS pgx_ulid WITH SCHEMA public;
    COMMENT ON EXTENSION pgx_ulid IS 'ulid type and methods';
    CREATE TABLE public.users (
        id public.ulid DEFAULT public.gen_monotonic_ulid() NOT NULL,
        created_at timestamp without time zone GENERATED ALWAYS AS ((id)::timestamp without time zone) STORED,
        CONSTRAINT recent CHECK ((id OPERATOR(public.>) '01000000000000000000000000'::public.ulid))
    );
    COPY public.users (id) FROM stdin;
    01GV5PA9EQG7D82Q3Y4PKBZSYV
    \.
    ALTER TABLE ONLY public.users ADD CONSTRAINT users_pkey PRIMARY KEY (id);
    SQL
my ($recipe) = grep { /pgx_ulid/ } code_blocks('docs/importing.md', 'sh');
append_to_file("$dir/pg_ulid.sql", slurp_file("$dir/pgx.sql") =~ s/pgx_ulid/ulid/gr =~ s/gen_monotonic_ulid/gen_ulid/r);
for my $source (qw(pgx pg_ulid)) {
    $node->command_ok(['sh', '-ec', $recipe =~ s{pg_dump old_db}{cat $dir/$source.sql}r =~ s/new_db/$source/r],
        "the manual's recipe loads a dump of $source");
    is(query($node, 'TABLE users', $source), '01GV5PA9EQG7D82Q3Y4PKBZSYV|2023-03-10 12:00:49.111', 'with its rows');
}

my $catalog_sizes = join ' UNION ALL ', map { "SELECT '$_', count(*) FROM pg_$_" }
  qw(proc type operator cast opclass opfamily amop amproc aggregate class namespace depend description init_privs);
my $empty = query($node, $catalog_sizes, 'dropped');
isnt(query($node, "CREATE EXTENSION ulid; SELECT gen_snowflake() AS id \\gset\n$catalog_sizes", 'dropped'),
    $empty, 'the extension adds to the catalogs');
is(query($node, "DROP EXTENSION ulid; $catalog_sizes", 'dropped'), $empty, 'DROP EXTENSION leaves nothing behind');

done_testing();
