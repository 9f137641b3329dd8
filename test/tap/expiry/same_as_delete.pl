# On made-up tables, id_expire leaves what DELETE leaves. Where DELETE fails, it takes all that can go and no more.
# SEEDS=FIRST..LAST names the tables.
use strict;
use warnings;

use Editions 'for_each_edition';
use RandomExpiry 'random_expiry';
use Servers qw(query);
use Test::More;

my ($first, $last) = split /\.\./, $ENV{SEEDS} // '1..60';

my $helpers = <<~'SQL';
    CREATE DOMAIN moment AS timestamptz;
    CREATE FUNCTION archive() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN INSERT INTO log VALUES (OLD.n); RETURN OLD; END';
    CREATE FUNCTION archive_all() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN INSERT INTO log SELECT n FROM gone; RETURN NULL; END';
    CREATE FUNCTION veto() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NULL; END';
    CREATE FUNCTION rows_of(source regclass, OUT rows text) LANGUAGE plpgsql AS $$
        BEGIN EXECUTE format('SELECT array_agg(r::text ORDER BY r::text) FROM %s AS r', source) INTO rows; END $$;
    CREATE FUNCTION contents() RETURNS text LANGUAGE sql AS $$
        SELECT md5(string_agg(concat(relname, rows_of(oid)), '' ORDER BY relname))
        FROM pg_class WHERE relnamespace = current_schema::regnamespace AND relkind = 'r' $$;

    -- What the tables hold after the deletion, which is undone. Null if it fails.
    CREATE FUNCTION after_delete(condition text, OUT contents text) LANGUAGE plpgsql AS $$
    BEGIN
        EXECUTE 'DELETE FROM t WHERE ' || condition;
        SET CONSTRAINTS ALL IMMEDIATE;
        contents := contents();
        RAISE no_data_found;
    EXCEPTION WHEN no_data_found OR integrity_constraint_violation THEN
    END $$;

    CREATE FUNCTION could_go_alone(number int, OUT could boolean) LANGUAGE plpgsql AS $$
    BEGIN
        DELETE FROM t WHERE n = number;
        SET CONSTRAINTS ALL IMMEDIATE;
        could := NOT EXISTS (SELECT FROM t WHERE n = number);
        RAISE no_data_found;
    EXCEPTION WHEN no_data_found OR integrity_constraint_violation THEN
    END $$;
    SQL

for_each_edition(sub {
    my ($node, $is_portable) = @_;
    query($node, ($is_portable ? '' : 'CREATE EXTENSION ulid_typeid;') . $helpers);
    my %outcomes;
    for my $seed ($first .. $last) {
        srand $seed;
        my ($sql, $arguments, $condition) = random_expiry($is_portable);
        my $path = "SET client_min_messages = error; SET search_path = s$seed, public;";
        my $call = "CALL id_expire('t', keep => '25 days', $arguments)";
        my ($expected, $is_dry_run_right, $got, $is_finished_right) = split /\n/, query($node, <<~"SQL");
            $path CREATE SCHEMA s$seed; $sql
            CREATE TEMP TABLE kept AS SELECT n FROM t WHERE ($condition) IS NOT TRUE;
            SELECT coalesce(after_delete(\$\$$condition\$\$), 'fails');
            @{[ $call =~ s/\)$/, dry_run => true)/r ]} \\gset
            SELECT :deleted = count(*) FROM t WHERE $condition;
            $call \\gset
            SELECT contents();
            SELECT :'finished' = (count(*) = 0) AND (NOT EXISTS (TABLE kept EXCEPT SELECT n FROM t)
                OR EXISTS (SELECT FROM pg_constraint WHERE (conrelid, confdeltype) = ('t'::regclass, 'c'))) FROM t WHERE $condition;
            SQL
        $outcomes{ $expected eq 'fails' ? 'fails' : 'succeeds' }++;
        if ($expected eq 'fails') {
            1 while query($node, "$path $call") !~ /^0/;
            ($expected, $got) = ('', query($node, "$path SELECT n FROM (SELECT n FROM t WHERE $condition OFFSET 0) AS expired WHERE could_go_alone(n)"));
        }
        is("$got|$is_dry_run_right|$is_finished_right", "$expected|t|t", "seed $seed") or diag "$sql\n$call";
        query($node, "SET client_min_messages = error; DROP SCHEMA s$seed CASCADE");
    }
    cmp_ok($outcomes{$_} // 0, '>', ($last - $first) / 6, "DELETE often $_") for qw(succeeds fails);
});

done_testing();
