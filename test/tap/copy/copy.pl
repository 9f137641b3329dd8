# COPY batches rows whose key is left to its default, and nowhere else does a generator repeat an id.
use strict;
use warnings;

use PostgreSQL::Test::Utils;
use Servers qw(new_server query error_of);
use Test::More;

my $node = new_server('copy', init => { allows_streaming => 'logical' }, conf => 'track_functions = all');
$node->start;
query($node, 'CREATE EXTENSION ulid_typeid CASCADE');
my $file = PostgreSQL::Test::Utils::tempdir . '/numbers';
append_to_file($file, join '', map { "$_\n" } 1 .. 3000);

# The generator bare, cast, and inside an SQL function that gets inlined.
query($node, q{CREATE FUNCTION wrapped() RETURNS ulid RETURN gen_ulid()});
my @defaults = (['ulid', 'gen_ulid()'], ['uuidv7', 'gen_uuidv7()'], ['uuid', 'gen_uuidv7()'], ['typeid', q{gen_typeid('user')}],
    ['text', 'gen_ulid()::text'], ['text', q{'usr_' || gen_ulid()}], ['text', q{'x' || ('y' || gen_typeid('a'))}], ['ulid', 'wrapped()']);

# Row by row, COPY writes about twice as much.
sub wal_of {
    my ($sql) = @_;
    return query($node, "SELECT pg_current_wal_insert_lsn() AS start \\gset\n$sql; SELECT pg_current_wal_insert_lsn() - :'start'");
}

for my $default (@defaults) {
    my ($type, $generator) = @$default;
    for my $layout ('', 'PARTITION BY RANGE (n); CREATE TABLE part PARTITION OF loaded DEFAULT') {
        query($node, "CREATE TABLE loaded (id $type DEFAULT $generator, n int) $layout");
        my $by_default = wal_of("COPY loaded (n) FROM '$file'");
        is(query($node, <<~"SQL"), 3000, "$type DEFAULT $generator: the ids follow the file's order");
            SELECT count(*) FILTER (WHERE id > before OR n = 1) FROM (SELECT *, lag(id) OVER (ORDER BY n) AS before FROM loaded) AS pairs;
            COPY (TABLE loaded) TO '$file.ids'; TRUNCATE loaded;
            SQL
        cmp_ok($by_default, '<', 1.05 * wal_of("COPY loaded FROM '$file.ids'"), 'with no more WAL than if they were supplied');
        query($node, 'DROP TABLE loaded');
    }
}

# Every other place where a lone expression is planned. Each gives "ok" only if it behaves as a volatile one must.
query($node, <<~'SQL');
    CREATE FUNCTION behaviour(type text, generator text) RETURNS text LANGUAGE plpgsql AS $$
    DECLARE
        statement text;
        distinct_ids bigint;
    BEGIN
        EXECUTE format('CREATE DOMAIN made AS %s DEFAULT %s CHECK ((%2$s)::text <> (%2$s)::text)', type, generator);
        FOREACH statement IN ARRAY ARRAY['ALTER TABLE t ADD id %s DEFAULT %s', 'ALTER TABLE t ADD id made',
            'ALTER TABLE t RENAME n TO id; ALTER TABLE t ALTER id TYPE %s USING %s',
            'ALTER TABLE t ADD id %s CHECK ((%s)::text < (%2$s)::text); UPDATE t SET id = %2$s',
            'ALTER TABLE t ADD id %s; ALTER TABLE t ALTER id SET DEFAULT %s; UPDATE t SET id = DEFAULT']
        LOOP
            CREATE TABLE t AS SELECT generate_series(1, 50) AS n;
            EXECUTE format(statement, type, generator);
            SELECT count(DISTINCT id) INTO distinct_ids FROM t;
            ASSERT distinct_ids = 50, statement;
            DROP TABLE t;
        END LOOP;
        EXECUTE format('CREATE TABLE t (id %s) PARTITION BY RANGE (id);
                        CREATE TABLE p PARTITION OF t FOR VALUES FROM (%s) TO (%2$s)', type, generator);
        FOREACH statement IN ARRAY ARRAY['CREATE INDEX ON p ((%2$s))', 'CREATE INDEX ON p (id) WHERE id > %2$s',
            'ALTER TABLE t ADD g %s GENERATED ALWAYS AS (%s) STORED', 'CREATE TABLE k (n int) PARTITION BY LIST ((%2$s))']
        LOOP
            BEGIN
                EXECUTE format(statement, type, generator);
                ASSERT false, statement;
            EXCEPTION WHEN invalid_object_definition THEN
            END;
        END LOOP;
        DROP TABLE t;
        DROP DOMAIN made;
        RETURN 'ok';
    END $$;
    CREATE TABLE cases (type text, generator text);
    CREATE FUNCTION try_case() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM behaviour(NEW.type, NEW.generator); RETURN NEW; END';
    CREATE TRIGGER try_case BEFORE INSERT ON cases FOR EACH ROW EXECUTE FUNCTION try_case();
    SQL

# A stand-in is called for a COPY's defaults, and for nothing else, even while a COPY runs.
my $stand_in_calls = q{SELECT coalesce(sum(calls), 0) FROM pg_stat_xact_user_functions WHERE funcname ~ '_in_copy'};
for my $default (@defaults) {
    my ($type, $generator) = @$default;
    is(query($node, "BEGIN; INSERT INTO cases VALUES ('$type', \$\$$generator\$\$); $stand_in_calls"), 0, "$generator is volatile in all DDL");
    is(query($node, "BEGIN; COPY cases FROM stdin;\n$type\t$generator\n\\.\n$stand_in_calls"), 0, 'in a trigger of a COPY too');
}

# The server keeps a domain's constraints as they were planned at its first use.
query($node, <<~'SQL');
    CREATE DOMAIN past AS ulid CHECK (VALUE < gen_ulid());
    CREATE TABLE checked (id past DEFAULT gen_ulid(), n int);
    SQL
for my $case (['(n)', '1', 1], ['(id)', '01GV5PA9EQG7D82Q3Y4PKBZSYV', 0]) {
    my ($columns, $row, $calls) = @$case;
    is(query($node, "BEGIN; COPY checked $columns FROM stdin;\n$row\n\\.\nINSERT INTO checked DEFAULT VALUES; $stand_in_calls"),
        $calls, "a domain that COPY $columns is the first to use keeps its own generator");
}

query($node, 'CREATE TABLE loaded (id ulid DEFAULT gen_ulid(), n int)');
my $load = "COPY loaded (n) FROM '$file'";
is(query($node, "BEGIN; $_->[0] $load; $stand_in_calls"), $_->[1], "$_->[0] COPY calls a stand-in $_->[1] times")
  for ['', 3000], ['SET ulid.batch_copy = off;', 0];
cmp_ok(wal_of("SET ulid.batch_copy = off; $load"), '>', 1.5 * wal_of($load), 'with the setting off, it writes row by row');

like(error_of($node, 'SELECT gen_ulid_in_copy(NULL)'), qr/42883|0A000/, 'SQL cannot call a stand-in');
query($node, <<~'SQL');
    CREATE ROLE loader;
    CREATE TABLE guarded (u ulid DEFAULT gen_ulid(), v uuid DEFAULT gen_uuidv7(), t typeid DEFAULT gen_typeid('t'), n int);
    GRANT ALL ON guarded TO loader;
    SQL
for my $case ((map { [$_, qr/42501: permission denied for function @{[ s{\(.*}{}r ]}\b/] } qw{gen_ulid() gen_uuidv7() gen_typeid(text)}),
    ['gen_ulid_in_copy, nextval', qr/^$/])
{
    like(error_of($node, "BEGIN; REVOKE ALL ON FUNCTION $case->[0] FROM PUBLIC; SET ROLE loader; COPY guarded (n) FROM stdin;\n1\n\\.\n"),
        $case->[1], "without the privilege on $case->[0], COPY is as it would be without stand-ins");
}

# A subscriber fills its own column, in the first copy and afterwards.
query($node, 'CREATE DATABASE subscriber');
query($node, <<~'SQL');
    CREATE TABLE source AS SELECT generate_series(1, 100) AS n;
    CREATE PUBLICATION source FOR TABLE source;
    SELECT pg_create_logical_replication_slot('copier', 'pgoutput');
    SQL
query($node, <<~"SQL", 'subscriber');
    CREATE EXTENSION ulid;
    CREATE TABLE source (n int, id ulid DEFAULT gen_ulid(), label text DEFAULT 'usr_' || gen_ulid());
    CREATE SUBSCRIPTION copier CONNECTION '@{[ $node->connstr ]} dbname=postgres' PUBLICATION source WITH (create_slot = false);
    SQL
$node->wait_for_subscription_sync($node, 'copier', 'subscriber');
query($node, 'INSERT INTO source SELECT generate_series(101, 200)');
$node->wait_for_catchup('copier');
is(query($node, 'SELECT count(DISTINCT id), count(DISTINCT label) FROM source', 'subscriber'), '200|200', 'logical replication repeats no id');

done_testing();
