# For made-up tables, the call either refuses and changes nothing, or leaves the same definitions,
# rights and rows. The way back then gives the very same dump. SEEDS=FIRST..LAST names the tables.
use strict;
use warnings;

use Libraries qw(spare_library install);
use PostgreSQL::Test::Utils;
use RandomTables 'random_table';
use RandomValues 'pick';
use Servers qw(start_server query error_of);
use Test::More;

my ($first, $last) = split /\.\./, $ENV{SEEDS} // '1..16';
my $node = start_server('same_table', conf => "wal_level = logical\nmax_wal_senders = 1\nulid.snowflake_node = 1\nclient_min_messages = warning");
my $server = query($node, 'SHOW server_version_num');
query($node, <<~'SQL');
    CREATE EXTENSION ulid_typeid;
    CREATE ROLE owner; CREATE ROLE reader; CREATE ROLE "Other One"; CREATE ROLE stranger; GRANT CREATE ON DATABASE postgres TO owner;
    GRANT "Other One" TO owner; CREATE SCHEMA aside; GRANT USAGE ON SCHEMA aside TO PUBLIC; CREATE EXTENSION citext SCHEMA aside;
    CREATE EXTENSION amcheck;
    CREATE PROCEDURE move_ahead(parent regclass, count int) LANGUAGE plpgsql AS $$
    DECLARE key pg_attribute; later text; published text[]; name text;
    BEGIN
        SELECT a.* INTO key FROM pg_partitioned_table JOIN pg_attribute a ON (attrelid, attnum) = (partrelid, partattrs[0]) WHERE partrelid = parent;
        later := CASE key.atttypid::regtype::text WHEN 'bigint' THEN 'snowflake_floor($1) + n' WHEN 'typeid' THEN 'gen_typeid(''row'', $1)'
                 WHEN 'uuid' THEN 'gen_uuidv7($1)' ELSE format('gen_%s($1)', key.atttypid::regtype) END;
        -- Without a replica identity, a table whose updates are published cannot be updated.
        published := ARRAY(SELECT pubname FROM pg_publication WHERE pubupdate);
        FOREACH name IN ARRAY published LOOP EXECUTE format('ALTER PUBLICATION %I SET (publish = insert)', name); END LOOP;
        EXECUTE format('UPDATE %s SET %I = %s WHERE n > 5 AND n <= 5 + $2', parent, key.attname, later) USING now() + '1 day', count;
        IF count > 50 THEN EXECUTE format('DELETE FROM %s WHERE n <= 5', parent); END IF;
        FOREACH name IN ARRAY published LOOP EXECUTE format('ALTER PUBLICATION %I SET (publish = ''insert, update, delete, truncate'')', name); END LOOP;
    END $$;
    CREATE FUNCTION nothing() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NEW; END';
    CREATE FUNCTION seen_in(relation text) RETURNS text LANGUAGE plpgsql AS $$
    DECLARE seen text;
    BEGIN
        EXECUTE format('SELECT string_agg(r::text, $1 ORDER BY r::text) FROM %s AS r', relation) INTO seen USING ' ';
        RETURN coalesce(seen, 'nothing');
    EXCEPTION WHEN insufficient_privilege THEN RETURN 'nothing';
    END $$;
    SQL
my $path = 'SET search_path = "The Shop", public;';
my @roles = ('owner', 'reader', '"Other One"', 'stranger');

sub schema_dump {
    my (@left_out) = @_;
    return (run_command(['pg_dump', '--schema-only', (map { "--exclude-table=$_" } @left_out), $node->connstr('postgres')]))[0] =~ s/^\\(un)?restrict.*//gmr;
}

sub has_dump {
    my ($expected, $name) = @_;
    local $Test::Builder::Level = $Test::Builder::Level + 1;
    return is_deeply([split /\n/, schema_dump], [split /\n/, $expected], $name);
}

# The statements of a dump, apart from the tables named, and without what must differ for a parent.
sub definitions {
    my (@left_out) = @_;
    my $dump = schema_dump(@left_out);
    $dump =~ s/^(--|SET ).*\n//gm;
    $dump =~ s/^(?:ALTER TABLE|ALTER PUBLICATION .* TABLE|CREATE (?:UNIQUE )?INDEX .* ON)\K ONLY\b//gm;
    $dump =~ s/\nPARTITION BY RANGE .*(?=;)|\nWITH \(fillfactor='60'\)|, n_distinct_inherited=4|, publish_via_partition_root = true//g;
    return [sort grep { !/CLUSTER ON|STATISTICS "The Shop"."?first_/ } map { s/^\s+//r } split /;\n/, $dump];
}

sub rows_for_each_role {
    my ($filter) = @_;
    return query($node, join '', $path, map { <<~"SQL" } @roles);
        SET ROLE $_;
        SELECT user, relname, seen_in(oid::regclass::text) FROM pg_class WHERE relnamespace = '"The Shop"'::regnamespace AND relkind IN ('r', 'p', 'v') AND $filter ORDER BY 2;
        SELECT user, proname, seen_in(oid::regproc || '()') FROM pg_proc
        WHERE pronamespace = '"The Shop"'::regnamespace AND pronargs = pronargdefaults AND '@{[ $filter =~ /^NOT/ ? 't' : 'f' ]}' ORDER BY 2;
        SQL
}

# It goes back as it is, with rows in later partitions, and with no first partition. The rows are moved by their
# keys, and no trigger or foreign key takes part in that.
sub goes_back {
    my ($table, $caller, $plain) = @_;
    my $call = sub { error_of($node, "$path SET ROLE $caller; SELECT id_$_[0]_table(\$\$$table\$\$, $_[1])") };
    my ($there, $rows) = (schema_dump, rows_for_each_role('NOT relispartition'));
    is($call->('unpartition', 'false'), '', 'it goes back');
    has_dump($plain, 'to the same dump');
    is(rows_for_each_role('NOT relispartition'), $rows, 'and the same rows for each role');
    is($call->('partition', q{'1 day', '1 day'}), '', 'it goes there again');
    has_dump($there, 'as it did the first time');

    my $way = pick('some', 'most', 'all');
    query($node, "$path SET session_replication_role = replica; CALL move_ahead(\$\$$table\$\$, @{[ { some => 3, most => 18, all => 99 }->{$way} ]});"
          . ($way eq 'all' ? " RESET session_replication_role; SELECT format('DROP TABLE %s CASCADE', partition) FROM id_partitions(\$\$$table\$\$) WHERE NOT EXISTS (SELECT FROM pg_constraint WHERE confrelid = partition) AND since = '-infinity' \\gexec" : ''));
    $rows = rows_for_each_role('NOT relispartition');
    like($call->('unpartition', 'false'), qr/have rows, in .*move_rows/, 'rows in other partitions need to be asked for') if $way ne 'all';
    is($call->('unpartition', 'true'), '', "it goes back with $way rows in a later partition");
    has_dump($plain, 'to the same dump');
    is(rows_for_each_role('NOT relispartition'), $rows, 'and the same rows for each role');
    return is(query($node, "$path SELECT count(bt_index_check(indexrelid, true)) > 0 FROM pg_index JOIN pg_class c ON c.oid = indexrelid WHERE indrelid = \$\$$table\$\$::regclass AND relam = 403"),
        't', 'which its indexes have too');
}

# A released library may have changed a meaning on the way there, so the way back must keep what it finds.
sub goes_back_from_release {
    my ($table) = @_;
    my $current = spare_library($node);
    install($ENV{RELEASED_LIBRARY});
    my $errors = error_of($node, "$path SET ROLE owner; SELECT id_partition_table(\$\$$table\$\$, '1 day', '1 day')");
    install($current);
    return 0 if $errors =~ /ERROR/;
    my @partitions = split /\n/, query($node, "SELECT partition FROM id_partitions(\$\$\"The Shop\".$table\$\$)");
    my ($definitions, $rows) = (definitions(@partitions), rows_for_each_role('NOT relispartition'));
    is(error_of($node, "$path SET ROLE owner; SELECT id_unpartition_table(\$\$$table\$\$)"), '', "a table from $ENV{RELEASE} goes back");
    is_deeply(definitions(), $definitions, 'with the same definitions');
    is(rows_for_each_role('NOT relispartition'), $rows, 'and the same rows for each role');
    return 1;
}

my $converted = 0;
for my $seed ($first .. $last) {
    srand $seed;
    my ($sql, $table, @obstacles) = random_table($server);
    query($node, qq{SET ROLE owner; CREATE SCHEMA "The Shop"; GRANT ALL ON SCHEMA "The Shop" TO PUBLIC; $path $sql ANALYZE $table;}
          . 'ALTER DEFAULT PRIVILEGES IN SCHEMA "The Shop" GRANT ALL ON TABLES TO stranger');
    if ($ENV{RELEASED_LIBRARY}) {
        $converted += goes_back_from_release($table) if !@obstacles;
        next;
    }
    my ($plain, $definitions, $rows) = (schema_dump, definitions(), rows_for_each_role('NOT relispartition'));
    my $caller = @obstacles ? 'owner' : pick('owner', 'owner', 'NONE');
    my $listed = query($node, "$path SET ROLE $caller; BEGIN READ ONLY; SELECT id_partition_obstacles(\$\$$table\$\$)");
    my ($status, $read, $errors) = $node->psql('postgres', <<~"SQL");
        $path SET ROLE $caller; SET DateStyle = 'SQL, DMY'; BEGIN;
        SELECT id_partition_table(\$\$$table\$\$, '1 day', '1 day') \\gset
        SELECT sum(seq_tup_read + idx_tup_fetch) FROM pg_stat_xact_user_tables; COMMIT;
        SQL
    is($listed, $errors =~ /DETAIL: +(.*)/s ? $1 : $errors, "seed $seed: id_partition_obstacles gives the lines of the error, or none");
    if (@obstacles) {
        is_deeply([grep { index($errors, $_) < 0 } @obstacles], [], "seed $seed: each obstacle is named") or diag $errors;
        is_deeply(definitions(), $definitions, 'and nothing has changed');
    } else {
        $converted++;
        is("$read$errors", 0, "seed $seed: it is partitioned, and no row is read") or diag $sql;
        my @partitions = split /\n/, query($node, "SELECT partition FROM id_partitions(\$\$\"The Shop\".$table\$\$)");
        is_deeply(definitions(@partitions), $definitions, 'the dumps agree');
        is(rows_for_each_role('NOT relispartition'), $rows, 'each role sees the same rows');
        unlike(rows_for_each_role(q{relispartition AND relname NOT IN ('all_of', 'part') AND user <> 'owner'}), qr/\(/, 'and none through a partition');
        is(query($node, <<~"SQL"), 't|t', 'which all belong to the owner, and on which nobody else has a right');
            $path SELECT bool_and(relowner = 'owner'::regrole), NOT bool_or(has_any_column_privilege(role, partition, 'SELECT, INSERT, UPDATE'))
            FROM id_partitions(\$\$$table\$\$) JOIN pg_class ON oid = partition, unnest('{reader,Other One,stranger}'::name[]) AS role
            SQL
        goes_back($table, $caller, $plain);
    }
} continue {
    query($node, qq{SELECT format('DROP PUBLICATION %I', pubname) FROM pg_publication \\gexec\nDROP SCHEMA "The Shop" CASCADE});
}
cmp_ok($converted, '>', ($last - $first) / 2, 'most tables could be partitioned');

done_testing();
