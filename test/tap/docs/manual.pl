# The manual's examples run, and its reference is complete.
use strict;
use warnings;

use File::Basename 'dirname';
use Manual qw(code_blocks);
use PostgreSQL::Test::Utils;
use Servers qw(start_server query error_of);
use Test::More;

my $node = start_server('manual');
query($node, 'CREATE EXTENSION ulid_typeid');
my @reference = glob 'docs/reference/*.md';
my @pages = (glob('docs/*.md'), @reference);

# A page's SQL runs from top to bottom in a database of its own. Where a statement is followed by
# "-- => text", that text must be the last line of its output. Some pages, and the
# recipes for pg_cron and for a consumer's rows, have tests of their own.
for my $page ('README.md', grep { !/sharding|migrating|partitioning/ } @pages) {
    my $sql = join '', grep { !/cron\.|FROM consumers ORDER/ } code_blocks($page, 'sql');
    next if $sql eq '';
    my $database = 'page_' . lc($page =~ s/\W/_/gr);
    query($node, "CREATE DATABASE $database");
    $sql = "CREATE EXTENSION ulid;\n$sql" if $sql !~ /\ACREATE EXTENSION ulid/;
    my $promised = $sql =~ s{-- => (.*)}{"\n\\echo '=> " . ($1 =~ s/\\/\\\\/gr) . q{'}}ge;
    my ($status, $output, $errors) = $node->psql($database, $sql);
    is($status, 0, "$page runs") or diag $errors;
    like($output, qr/\|19\.99\n0\|t\z/, 'its example finds the row, and keeps it') if $page eq 'README.md';
    my @checked = $output =~ /^(.*)\n=> (.*)$/gm;
    is(@checked / 2, $promised || 0, "$page: each promised result was compared");
    while (my ($got, $expected) = splice @checked, 0, 2) {
        is($got, $expected, "$page: $expected");
    }
}

like(query($node, q{SET ROLE web; SET enable_seqscan = off; EXPLAIN SELECT * FROM orders WHERE id = private_id('e4b98970-eb53-4cc3-98c4-dc0c0c07398f')},
        'page_docs_hiding_md'), qr/Index Cond: \(id = private_id/, 'a masked id is looked up by the key');
like(error_of($node, 'SET ROLE web; TABLE secrets.mask', 'page_docs_hiding_md'), qr/permission denied/, 'and the application cannot read the secret');
is(query($node, q{SELECT private_id('00000000-0000-0000-0000-000000000000') IS NULL, private_id(public_id(id), 2) = id FROM orders}, 'page_docs_hiding_md'),
    't|f', 'what is no masked id, or was masked with another secret, finds no row');

query($node, 'CREATE DATABASE own_domain');
is(query($node, <<~'SQL', 'own_domain'), '2023-03-10 12:00:49.111+00', 'a domain named ulid makes way as docs/importing.md says');
    CREATE DOMAIN ulid AS text CHECK (length(VALUE) = 26);
    CREATE FUNCTION gen_ulid() RETURNS ulid RETURN '01GV5PA9EQG7D82Q3Y4PKBZSYV';
    CREATE TABLE users (id ulid PRIMARY KEY DEFAULT gen_ulid());
    ALTER DOMAIN ulid RENAME TO old_ulid;
    ALTER FUNCTION gen_ulid RENAME TO old_gen_ulid;
    CREATE EXTENSION ulid;
    INSERT INTO users DEFAULT VALUES;
    ALTER TABLE users ALTER id DROP DEFAULT, ALTER id TYPE ulid, ALTER id SET DEFAULT gen_ulid();
    SELECT id::timestamptz FROM users;
    SQL

# A link leads to a file, and to a heading in it.
sub anchors { my ($file) = @_; return map { lc =~ s/[^\w -]//gr =~ tr/ /-/r } slurp_file($file) =~ /^#+ (.*)$/gm }
for my $page (glob('*.md'), @pages) {
    my @broken = grep {
        my ($path, $anchor) = split /#/;
        my $file = $path eq '' ? $page : dirname($page) . "/$path";
        !-e $file || $anchor && !grep { $_ eq $anchor } anchors($file);
    } slurp_file($page) =~ /\]\(([^):]+)\)/g;
    is_deeply(\@broken, [], "$page has no broken link");
}

my $reference = join '', map { slurp_file($_) } @reference;
my $examples = join '', map { code_blocks($_, 'sql') } @reference;

sub ours {
    my ($expression, $catalog) = @_;
    return split /\n/, query($node, <<~"SQL");
        SELECT DISTINCT $expression FROM $catalog JOIN pg_depend ON objid = oid AND classid = '$catalog'::regclass
        WHERE deptype = 'e' AND obj_description(oid, '$catalog') !~ '^(internal|array of)' ORDER BY 1
        SQL
}

my @functions = ours('proname', 'pg_proc');
cmp_ok(scalar @functions, '>', 50, 'the functions were found');
is_deeply([grep { $examples !~ /\b$_\(/ } @functions], [], 'each function has an example');
my @names = (ours('typname', 'pg_type'), ours('oprname', 'pg_operator'),
    split /\n/, query($node, q{LOAD 'ulid'; SELECT name FROM pg_settings WHERE name ~ '^ulid\.'}));
is_deeply([grep { index($reference, "`$_`") < 0 } @names], [], 'each type, operator and setting is there');
is_deeply([grep { index($reference, s/^(?!uuid_)[^_]+/<type>/r) < 0 } ours('opcname', 'pg_opclass')], [], 'each operator class too');

# The table of casts: | `from`, ... | `to`, ... | context | ...
my @documented;
while ($reference =~ /^\| (`.*?`) \| (`.*?`) \| (implicit|assignment|explicit) \|/gm) {
    my ($sources, $targets, $context) = ($1, $2, substr $3, 0, 1);
    for my $source ($sources =~ /`(\w+)`/g) {
        push @documented, "$source $_ $context" for $targets =~ /`(\w+)`/g;
    }
}
my $type_name = '(SELECT typname FROM pg_type t WHERE t.oid = %s)';
my @casts = ours(sprintf("concat_ws(' ', $type_name, $type_name, castcontext)", 'castsource', 'casttarget'), 'pg_cast');
is_deeply([sort @documented], [sort @casts], 'the table of casts is the catalog');

done_testing();
