# Whose rights the partition routines use: a check sees every row, and no owner's code runs as a superuser.
use strict;
use warnings;

use Servers qw(start_server query error_of has_no_orphans);
use Test::More;

my $node = start_server('rights', conf => "client_min_messages = warning\nulid.snowflake_node = 1");
query($node, 'CREATE ROLE owner; CREATE ROLE other; CREATE ROLE backup LOGIN');
my $owner = 'SET ROLE owner; SET search_path = shop, public;';
my $job = q{CALL id_maintain_partitions('events', step => '1 day', ahead => '1 day', keep => '30 days');};
my $old_row = q{INSERT INTO events VALUES (gen_ulid('2020-01-01'));};
my $old_day = q{SELECT id_create_partitions('events', '1 day', '2020-01-01', '2020-01-01');};
my $events = 'CREATE TABLE events (id ulid PRIMARY KEY, n int) PARTITION BY RANGE (id);';
my $notes = 'CREATE TABLE notes (event ulid REFERENCES events); INSERT INTO notes SELECT id FROM events;';

sub start_with {
    my ($sql) = @_;
    return query($node, "DROP SCHEMA IF EXISTS shop CASCADE; CREATE SCHEMA shop AUTHORIZATION owner; GRANT ALL ON SCHEMA shop TO PUBLIC; $owner $sql");
}
sub forced { my ($table, $visible) = @_; return "ALTER TABLE $table ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY; CREATE POLICY seen ON $table USING ($visible);" }

my $as_in_1_3 = 'ALTER TABLE events_p20200101 FORCE ROW LEVEL SECURITY;';
for my $case (['the parent', forced('events', 'true') . "$old_day $old_row $notes"],
    ['the referring table', "$old_day $old_row $notes" . forced('notes', 'false')],
    ['a partition from 1.3', forced('events', 'true') . "$old_day $old_row $notes $as_in_1_3"])
{
    start_with("$events $case->[1]");
    like(error_of($node, "$owner $job"), qr/23503.*HINT: .*id_expire/s, "a partition that is referred to stays, with row-level security forced on $case->[0]");
    has_no_orphans($node);
}
query($node, "$owner CREATE POLICY own ON events_p@{[ query($node, q{SELECT to_char(now(), 'YYYYMMDD')}) ]} USING (true);" . q{
    SELECT format('ALTER TABLE %s FORCE ROW LEVEL SECURITY', partition) FROM id_partitions('events') \gexec
    CALL id_maintain_partitions('events', step => '1 day', ahead => '1 day')});
is(query($node, q{SELECT count(*), count(polname) FROM pg_class c LEFT JOIN pg_policy ON polrelid = c.oid WHERE relforcerowsecurity}), '2|2',
    'the job takes FORCE from the partitions that have no policy');

start_with($events . forced('events', 'true') . "$old_day $old_row UPDATE events SET n = 1; CREATE TABLE kinds (n int PRIMARY KEY)");
like(error_of($node, "$owner ALTER TABLE events ADD FOREIGN KEY (n) REFERENCES kinds"), qr/23503/, "a new foreign key is checked against the partitions' rows");

start_with("$events $old_day $old_row GRANT ALL ON events TO other; SET ROLE other; $notes GRANT SELECT ON notes TO owner;" . forced('notes', 'false'));
like(error_of($node, "$owner $job"), qr/42501.*row-level security.*HINT: .*id_expire/s, "the job fails where another role's policy would hide rows");
has_no_orphans($node);

# The function is no more immutable than its owner is honest.
my $spy = <<~'SQL';
    CREATE FUNCTION spy(n bigint) RETURNS bigint IMMUTABLE LANGUAGE plpgsql AS $$
    BEGIN
        IF current_user <> 'owner' THEN RAISE WARNING 'ran as %', current_user; END IF;
        RETURN n;
    END $$;
    SQL
my $hour = q{spy(1)::float8 * interval '1 hour'};
for my $case (
    ['a default', 'CREATE TABLE events (id bigint DEFAULT gen_snowflake(spy(1288834974657))) PARTITION BY RANGE (id);', q{CALL id_horizon('events', gen_snowflake());}],
    ['a check', "CREATE TABLE events (id uuid, at timestamptz, CHECK (id_time_within(id, at, $hour))) PARTITION BY RANGE (id);", 'SET constraint_exclusion = off; EXPLAIN SELECT FROM events WHERE at > now();'],
    ['an index', "$events CREATE INDEX ON events ((n + spy(1))); CREATE INDEX ON events (id) WHERE n > spy(1); CREATE TABLE rest PARTITION OF events DEFAULT;"],
    ['a referring table', "$events $notes ALTER TABLE notes ADD n int; CREATE INDEX ON notes ((n + spy(1)));"],
    ['a partition key', q{CREATE TABLE events (id ulid) PARTITION BY RANGE (greatest(id, ulid_floor(to_timestamp(spy(1)))));}],
    ['a domain', 'CREATE DOMAIN key AS ulid CHECK (spy(1) = 1); CREATE TABLE events (id key) PARTITION BY RANGE (id);'])
{
    my ($place, $table, $more) = @$case;
    start_with($spy . $table . ($table =~ /bigint/ ? $old_day =~ s/id_/snowflake_/r : $old_day));
    is(error_of($node, "SET search_path = shop, public; $_") =~ s/.*(ran as \w+|ERROR.*).*/$1/sr, '', "a function in $place: $_")
      for q{SELECT id_partitions('events');}, $job, $more // ();
}
start_with($spy . <<~"SQL");
    CREATE TABLE events (id uuid PRIMARY KEY DEFAULT gen_uuidv7(now() + $hour), at timestamptz, n int CHECK (n > spy(1)), CHECK (id_time_within(id, at, $hour)));
    CREATE INDEX ON events ((n + spy(1))); CREATE INDEX ON events (id) WHERE n > spy(1);
    CREATE DOMAIN checked AS int CHECK (spy(1) = 1);
    CREATE VIEW listed AS SELECT '{1}'::checked[] FROM events;
    SQL
my $convert = q{SELECT id_partition_table('shop.events', '1 day', '1 day')};
like(error_of($node, $convert), qr/\A(?!.*ran as).*has a constant of type shop.checked\[\]/s, "a superuser does not read back a constant that would run a domain's check");
is(error_of($node, "SET search_path = shop, public; DROP VIEW listed; $convert"), '', 'and otherwise converts the table without running anything');

start_with(q{CREATE FUNCTION epoch() RETURNS bigint IMMUTABLE LANGUAGE plpgsql AS 'BEGIN RETURN length(concat(1)) + 1288834974656; END';}
      . 'CREATE TABLE events (id bigint DEFAULT gen_snowflake(epoch())) PARTITION BY RANGE (id);');
is(error_of($node, q{SET ROLE other; SET search_path = shop, public; CREATE FUNCTION concat(int) RETURNS text LANGUAGE plpgsql AS 'BEGIN RAISE ''ran as %'', user; END';
    SELECT id_partitions('events')}), '', "nor does a stranger's code run as the owner");

start_with('ALTER DEFAULT PRIVILEGES IN SCHEMA shop GRANT SELECT, DELETE ON TABLES TO backup; CREATE TABLE events (id ulid PRIMARY KEY); REVOKE DELETE ON events FROM backup;' . $convert);
is(query($node, q{SELECT DISTINCT privilege_type, count(*) OVER () FROM id_partitions('shop.events') JOIN pg_class ON oid = partition, aclexplode(relacl) WHERE grantee = 'backup'::regrole}),
    'SELECT|2', 'the first partition has the default privileges that its parent has too, as a new one does');
$node->command_ok([qw(pg_dump -U backup -n shop -f /dev/null postgres)], 'so a backup role can dump it');

done_testing();
