# What the planner adds never changes the rows, and never causes an error. Made-up statements run on
# made-up schemas. The right answer is that with our rewrites and the server's pruning both off.
#
# SEEDS=FIRST..LAST names the schemas, and STATEMENTS is the number for each. QUERY_SETTINGS is SQL to
# run before them, and CATALOG is the extension's version for all. MOST_TABLES skips larger schemas.
use strict;
use warnings;

use PostgreSQL::Test::Utils;
use RandomQueries 'random_statement';
use RandomSchemas;
use Servers qw(new_server query);
use Test::More;

my ($first, $last) = split /\.\./, $ENV{SEEDS} // '1..40';
my $node = new_server('same_rows', conf => "jit = off\nshared_preload_libraries = ulid\nmax_locks_per_transaction = 256");
$node->start;
query($node, 'CREATE ROLE reader');
my $server = query($node, 'SHOW server_version_num');
my $newest = query($node, q{SELECT default_version FROM pg_available_extensions WHERE name = 'ulid'});

# The library is preloaded, so the hooks also run where the extension is old or missing.
my @catalogs = $ENV{CATALOG} // (($newest) x 8, '1.1', ($newest) x 8, '1.1', '1.0', '');
my %databases;

sub database_with {
    my ($catalog) = @_;
    return $databases{$catalog} //= do {
        query($node, qq{CREATE DATABASE "at $catalog"});
        query($node, <<~"SQL", "at $catalog");
            @{[ $catalog ? "CREATE EXTENSION ulid VERSION '$catalog';" : '' ]}
            @{[ $catalog ge '1.1' ? "CREATE EXTENSION ulid_typeid VERSION '$catalog';" : '' ]}
            CREATE EXTENSION postgres_fdw;
            CREATE SERVER loopback FOREIGN DATA WRAPPER postgres_fdw
                OPTIONS (host '@{[ $node->host ]}', port '@{[ $node->port ]}', dbname 'at $catalog');
            CREATE USER MAPPING FOR PUBLIC SERVER loopback OPTIONS (user '@{[ query($node, 'SELECT user') ]}', password_required 'false');
            ALTER DEFAULT PRIVILEGES GRANT ALL ON TABLES TO reader;
            ALTER DEFAULT PRIVILEGES GRANT ALL ON SCHEMAS TO reader;
            SQL
        "at $catalog";
    };
}

# For each statement, its output and its first error.
sub answers {
    my ($database, $settings, @statements) = @_;
    my $script = join '', map { "BEGIN; SET LOCAL ROLE reader; $_\n\\echo :SQLSTATE\nROLLBACK; DEALLOCATE ALL;\n\\echo next\n" } @statements;
    my (undef, $output, $errors) = $node->psql($database, "$settings\n$script", on_error_stop => 0);
    note $_ for $errors =~ /ERROR: +(?!current transaction)(.*)/g;
    return [split /^next\n?/m, $output];
}

my ($total, $with_rows, $failing, $servers_own) = (0) x 4;
for my $seed ($first .. $last) {
    srand $seed;
    my $catalog = $catalogs[ $seed % @catalogs ];
    my $schema = RandomSchemas->new(server => $server, catalog => $catalog);
    next if $ENV{MOST_TABLES} && $schema->{tables} > $ENV{MOST_TABLES};
    my @statements = map { random_statement($schema) } 1 .. $ENV{STATEMENTS} // 50;
    my ($database, $path) = (database_with($catalog), "SET search_path = s$seed, public;");
    query($node, "\\set schema s$seed\nSET client_min_messages = error; CREATE SCHEMA :schema; $path $schema->{sql}", $database);

    my $off = "$path SET ulid.enable_rewrites = off;";
    my $right = answers($database, "$off SET enable_partition_pruning = off;", @statements);
    my $ours = answers($database, $path . ($ENV{QUERY_SETTINGS} // ''), @statements);
    my @differing = grep { ($ours->[$_] // '') ne ($right->[$_] // 'none') } 0 .. $#statements;
    # An internal error is wrong even if it comes with the rewrites off, since our estimators still run.
    my @wrong = grep { $ours->[$_] =~ /^XX/m } 0 .. $#statements;
    push @wrong, grep { (answers($database, $off, $statements[$_])->[0] // '') eq $right->[$_] } @differing;
    if (!is(scalar @wrong, 0, "seed $seed: $schema->{type}, $schema->{form}, catalog '$catalog'")) {
        diag "$statements[$wrong[0]]\ngives\n$ours->[$wrong[0]]\nand not\n$right->[$wrong[0]]";
        note $schema->{sql};
    }
    diag "seed $seed: the server's own pruning is wrong for: $statements[$differing[0]]" if @differing > @wrong;

    $total += @statements;
    $servers_own += @differing - @wrong;
    $with_rows += grep { /\A[1-9]/ } @$right;
    $failing += grep { !/^00000$/m } @$right;
    query($node, "SET client_min_messages = error; DROP SCHEMA s$seed CASCADE", $database);
}
diag "$total statements: $with_rows find rows, $failing fail either way, and in $servers_own the server prunes wrongly by itself" if $ENV{SEEDS};
cmp_ok($with_rows, '>', $total / 3, 'many statements find rows');
cmp_ok($failing, '<', $total / 20, 'and few fail either way');

done_testing();
