# What id_expire refuses before it deletes anything, and what it makes of odd names, times and paths.
use strict;
use warnings;

use Editions qw(for_each_edition as_superuser);
use Servers qw(query error_of);
use Test::More;

for_each_edition(sub {
    my ($node, $is_portable) = @_;
    my $role = query($node, 'SELECT user');
    as_superuser($node, qq{CREATE ROLE worker; GRANT worker TO "$role"; CREATE EXTENSION postgres_fdw; CREATE SERVER nowhere FOREIGN DATA WRAPPER postgres_fdw;}
          . qq{GRANT USAGE ON FOREIGN SERVER nowhere TO "$role"});
    my $fill = q{TRUNCATE events CASCADE; INSERT INTO events SELECT gen_ulid(at), at FROM generate_series(now() - interval '99 days', now(), '1 day') AS at;};
    query($node, <<~"SQL");
        CREATE TABLE events (id ulid PRIMARY KEY, at timestamptz, body text); $fill
        CREATE VIEW seen AS TABLE events;
        CREATE TABLE keyless (at date); CREATE TABLE numbered (id bigserial PRIMARY KEY);
        CREATE TABLE spread (at date) PARTITION BY RANGE (at); CREATE FOREIGN TABLE far PARTITION OF spread DEFAULT SERVER nowhere;
        CREATE TABLE hashed AS SELECT md5(n::text)::uuid AS id FROM generate_series(1, 20000) AS n;
        CREATE TABLE random AS SELECT gen_random_uuid() AS id FROM generate_series(1, 50);
        CREATE TABLE halved AS SELECT gen_ulid(now() + unnest('{-1 year, 2 years}'::interval[])) AS id;
        CREATE FUNCTION of_other(keyless) RETURNS boolean RETURN true;
        SQL
    my $call = q{CALL id_expire('events', '30 days')};
    for my $case ([q{NULL, '1 day'}, '22004'], [q{'events', NULL}, '22004'], (map { ["'events', '$_'", '22023.*at least an hour'] } 0, 90, '59 min', '-1 day'),
        [q{'events', '1 day', time_limit => '-1 s'}, '22023'], [q{'events', '1 day', rows_per_second => 0}, '22023'], [q{1, '1 day'}, '42P01'],
        [q{'events', '1 day', 'missing'}, '42703'], [q{'events', '1 day', 'body'}, '22023.*holds no time'], [q{'numbered', '1 day'}, '22023.*holds no time'],
        [q{'keyless', '1 day'}, '22023.*time_column'], [q{'seen', '1 day'}, '42809'], [q{'spread', '1 day', 'at'}, '42809'],
        (map { ["'events', '1 day', only_if => '$_'", '22023.*only_if'] } qw(of_other now)),
        map { ["'$_', '1 hour', 'id'", '22023.*not ordered by time.*time_column'] } qw(hashed random halved))
    {
        like(error_of($node, "CALL id_expire($case->[0])"), qr/ERROR: +$case->[1]/s, $case->[0]);
    }
    like(error_of($node, $_), qr/2D000.*must be able to commit.*autocommit/s, $_) for "BEGIN; $call", "SELECT 1 \\; $call", "DO \$\$ BEGIN $call; EXCEPTION WHEN no_data_found THEN END \$\$" =~ s/'30 days'/$&, deleted => n, finished => f/r =~ s/BEGIN/DECLARE n bigint; f bool; $&/r;
    like(error_of($node, "SET ROLE worker; $call"), qr/42501/, 'it needs the rights of a DELETE');
    query($node, 'GRANT SELECT, DELETE ON events TO worker; ALTER TABLE events ENABLE ROW LEVEL SECURITY');
    like(error_of($node, "SET ROLE worker; $call"), qr/42501.*row-level security/, 'and must see every row');
    is(query($node, q{ALTER TABLE events DISABLE ROW LEVEL SECURITY; BEGIN READ ONLY; CALL id_expire('events', '30 days 1 hour', dry_run => true); SELECT count(*) FROM events}),
        "69|f\n100", 'nothing has been deleted, and a dry run counts');

    query($node, q{CREATE TABLE notes (a int, event ulid REFERENCES events ON DELETE CASCADE, pad text); ALTER TABLE events ADD a int, ADD UNIQUE (a, id);
        ALTER TABLE notes ADD FOREIGN KEY (a, event) REFERENCES events (a, id)});
    like(error_of($node, $call =~ s/\)/, dry_run => true)/r), qr/NOTICE.*will need an index.*ON public.notes \(a, event\);\n.*ON public.notes \(event\);/s, 'a dry run names the missing indexes of a small table');
    query($node, q{INSERT INTO notes (pad) SELECT repeat('x', 1000) FROM generate_series(1, 9000)});
    like(error_of($node, "CREATE INDEX ON notes $_; $call"), qr/55000.*CREATE INDEX CONCURRENTLY ON public.notes \(a, event\);/s, "a large one is refused, also with an index on $_")
      for '(a)', '(event)', '(a) INCLUDE (event)', q{(a, event) WHERE pad <> ''};
    is(query($node, "CREATE INDEX ON notes (event, a) WHERE a IS NOT NULL; SET ROLE worker; CALL id_expire('events', '30 days 1 hour')"), '69|t',
        'with the index, a role that may only read and delete the table expires it');

    query($node, "$fill DROP TABLE notes; CREATE TABLE notes (event ulid REFERENCES events); INSERT INTO notes SELECT id FROM events ORDER BY id LIMIT 2");
    like(error_of($node, $call), qr/WARNING.* 2 expired rows are left in public.events\nDETAIL: +Foreign keys still refer/, 'a warning says how many rows stay, and why');
    like(error_of($node, "SET ROLE worker; $call"), qr/ 2 expired rows are left.*violates foreign key constraint/s, 'also where the caller cannot see who holds them');
    like(error_of($node, q{CREATE TABLE mixed AS SELECT unnest(ARRAY[gen_uuidv7()::uuid, '00000001-0000-4000-8000-000000000000']) AS id; CALL id_expire('mixed', '1 day', 'id')}),
        qr/WARNING.*whose keys hold no time stay/, 'and so for keys of another version');
    is(query($node, "$fill SET client_min_messages = error; CALL id_expire('events', '1 hour', time_limit => '0')"), '16|f', 'one batch runs before the time limit counts');
    is(query($node, "$fill SELECT clock_timestamp() AS began \\gset\nCALL id_expire('events', '69 days 1 hour', rows_per_second => 20); SELECT clock_timestamp() - :'began' > '700 ms'"),
        "30|t\nt", 'a rate makes it pause');
    is(query($node, "$fill CREATE PROCEDURE nightly(INOUT n bigint DEFAULT NULL) LANGUAGE plpgsql AS \$\$ DECLARE done boolean; BEGIN "
          . "CALL id_expire('events', '30 days 1 hour', deleted => n, finished => done); n := n + (SELECT count(*) FROM events); END \$\$; CALL nightly()"),
        100, "a user's procedure can call it, and keeps its search path");

    my $around = q{CREATE TABLE local AS SELECT (now() - interval '1 day' + h * interval '1 hour' + '30 min') AT TIME ZONE 'UTC' AS at FROM generate_series(-12, 11) AS h;};
    is(query($node, "$around SET TimeZone = '$_->[0]'; CALL id_expire('local', '24 hours', 'at'); DROP TABLE local"), "$_->[1]|t", "a timestamp is read in UTC or in $_->[0], whichever keeps more")
      for ['Asia/Tokyo', 12], ['Etc/GMT+5', 7];

    my $traps = join '', map { "CREATE FUNCTION trap.$_ LANGUAGE plpgsql AS 'BEGIN RAISE ''trapped''; END';" }
      'lt(date, timestamptz) RETURNS boolean', 'eq(tid, tid) RETURNS boolean', 'eq(int, int) RETURNS boolean', 'minus(timestamptz, interval) RETURNS timestamptz',
      'now() RETURNS timestamptz', 'cardinality(tid[]) RETURNS int', 'tidsend(tid) RETURNS bytea', 'set_config(text, text, boolean) RETURNS text', 'is_done(t anyelement) RETURNS boolean';
    is(query($node, <<~"SQL"), "2|f\n2", 'names stay text, nothing on the search path is called, and triggers still have that path');
        CREATE SCHEMA trap; $traps CREATE SCHEMA "a.'b"; CREATE TABLE trap.log (n int); CREATE DOMAIN trap.tid AS int; CREATE DOMAIN trap.text AS int;
        CREATE OPERATOR trap.< (FUNCTION = trap.lt, LEFTARG = date, RIGHTARG = timestamptz); CREATE OPERATOR trap.= (FUNCTION = trap.eq, LEFTARG = tid, RIGHTARG = tid);
        CREATE OPERATOR trap.= (FUNCTION = trap.eq, LEFTARG = int, RIGHTARG = int); CREATE OPERATOR trap.- (FUNCTION = trap.minus, LEFTARG = timestamptz, RIGHTARG = interval);
        CREATE TABLE "a.'b"."x""; --%s" (t int PRIMARY KEY, "%1\$s \$1" date); INSERT INTO "a.'b"."x""; --%s" SELECT generate_series(1, 3), '2020-01-01';
        CREATE TABLE "a.'b"."%I" ("%s" int REFERENCES "a.'b"."x""; --%s"); INSERT INTO "a.'b"."%I" VALUES (1);
        CREATE FUNCTION "a.'b".is_done("a.'b"."x""; --%s") RETURNS boolean LANGUAGE plpgsql AS 'BEGIN PERFORM FROM log; RETURN true; END';
        SET search_path = trap, pg_catalog; SET client_min_messages = error;
        CALL public.id_expire('"a.''b"."x""; --%s"', '1 day', '%1\$s \$1', '"a.''b".is_done', dry_run => true) \\gset
        CALL public.id_expire('"a.''b"."x""; --%s"', '1 day', '%1\$s \$1', '"a.''b".is_done');
        CREATE FUNCTION public.note() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN INSERT INTO log VALUES (1); RETURN OLD; END';
        CREATE TRIGGER note BEFORE DELETE ON public.keyless FOR EACH ROW EXECUTE FUNCTION public.note(); INSERT INTO public.keyless VALUES ('2020-01-01'), ('2020-01-01');
        CALL public.id_expire('public.keyless', '1 day', 'at') \\gset
        SELECT count(*) FROM log;
        SQL

    is(query($node, <<~'SQL'), "100|f\nt", 'rows that are held, directly or below a cascade, cost no transaction ids');
        CREATE TABLE parents AS SELECT n, date '2020-01-01' AS at FROM generate_series(1, 2100) AS n; ALTER TABLE parents ADD PRIMARY KEY (n);
        CREATE TABLE children (n int PRIMARY KEY REFERENCES parents ON DELETE CASCADE); INSERT INTO children SELECT n FROM parents;
        CREATE TABLE holders (parent int REFERENCES parents, child int REFERENCES children ON DELETE RESTRICT);
        INSERT INTO holders SELECT n, n + 1000 FROM generate_series(1, 1000) AS n;
        SELECT txid_current() AS before \gset
        SET client_min_messages = error; CALL id_expire('parents', '1 day', 'at');
        SELECT txid_current() - :before < 20;
        SQL
});

done_testing();
