# The manual's examples run, and its reference is complete.
use strict;
use warnings;

use Manual qw(code_blocks for_server);
use PostgreSQL::Test::Utils;
use Servers qw(start_server query error_of);
use Test::More;

my $node = start_server('manual');
query($node, 'CREATE EXTENSION ulid_typeid');

# A page's SQL runs from top to bottom in a database of its own. Where a statement is followed by
# "-- => text", that text must be the last line of its output. Some pages, and the
# example for pg_cron, have tests of their own.
for my $page ('README.md', grep { !/sharding|migrating|partitioning/ } glob 'docs/*.md') {
    my $sql = join '', grep { !/cron\./ } code_blocks($page, 'sql');
    next if $sql eq '';
    $sql = for_server($sql, query($node, 'SHOW server_version_num'));
    my $database = 'page_' . lc($page =~ s/\W/_/gr);
    query($node, "CREATE DATABASE $database");
    $sql = "CREATE EXTENSION ulid;\n$sql" if $sql !~ /\ACREATE EXTENSION ulid/;
    my $promised = $sql =~ s{-- => (.*)}{"\n\\echo '=> " . ($1 =~ s/\\/\\\\/gr) . q{'}}ge;
    my ($status, $output, $errors) = $node->psql($database, $sql, extra_params => ['--set=last=' . '0' x 32]);
    is($status, 0, "$page runs") or diag $errors;
    my @checked = $output =~ /^(.*)\n=> (.*)$/gm;
    is(@checked / 2, $promised || 0, "$page: each promised result was compared");
    while (my ($got, $expected) = splice @checked, 0, 2) {
        is($got, $expected, "$page: $expected");
    }
}

like(query($node, q{SET ROLE app; SET enable_seqscan = off; EXPLAIN SELECT * FROM orders WHERE id = private_id('e4b98970-eb53-4cc3-98c4-dc0c0c07398f')},
        'page_docs_hiding_md'), qr/Index Cond: \(id = private_id/, 'a masked id is looked up by the key');
like(error_of($node, 'SET ROLE app; TABLE secrets.mask', 'page_docs_hiding_md'), qr/permission denied/, 'and the application cannot read the secret');

my @reference_pages = qw(docs/reference.md docs/typeid.md);
my $reference = join '', map { slurp_file($_) } @reference_pages;
my $examples = join '', map { code_blocks($_, 'sql') } @reference_pages;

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
is_deeply([grep { index($reference, s/^[^_]+/<type>/r) < 0 } ours('opcname', 'pg_opclass')], [], 'each operator class too');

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
