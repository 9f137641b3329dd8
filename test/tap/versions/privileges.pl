# The install script is safe to trust: nothing that an ordinary user has planted runs in it.
use strict;
use warnings;

use Servers qw(new_server query error_of);
use Test::More;

my $node = new_server('privileges', conf => 'ulid.snowflake_node = 1');
$node->start;
query($node, 'CREATE ROLE owner LOGIN; CREATE DATABASE shop OWNER owner');
my $as_owner = 'SET SESSION AUTHORIZATION owner;';

# In the target schema and in pg_temp: for each function and operator name that the script uses,
# look-alikes with the types that a careless call would prefer, and for each type and catalog
# name, one of the owner's own. Running any of them raises an error.
my $script = 'pg_read_file((SELECT setting FROM pg_config WHERE name = $$SHAREDIR$$) || $$/extension/ulid--$$ ||'
  . ' (SELECT default_version FROM pg_available_extensions WHERE name = $$ulid$$) || $$.sql$$)';
$script .= ' || ' . ($script =~ s{/ulid--}{/ulid_typeid--}r);
my $names = query($node, qq{SELECT array_agg(DISTINCT m[1]) FROM regexp_matches($script, '([a-z_0-9]+)\\(', 'g') AS m});
like($names, qr/aclexplode.*ulid_lower_bound/, "the script's names were found");
my $plant = <<~"SQL";
    SET client_min_messages = warning;
    CREATE SCHEMA "it's odd";
    DO \$\$
    DECLARE
        home text; name text; arguments text;
        trap text := 'RETURNS boolean LANGUAGE plpgsql AS ''BEGIN RAISE \$m\$planted code ran\$m\$; END''';
    BEGIN
        FOREACH home IN ARRAY ARRAY['"it''s odd"', 'pg_temp'] LOOP
            FOREACH name IN ARRAY '$names'::text[] LOOP
                FOREACH arguments IN ARRAY ARRAY['anyelement', 'name', 'text, text, text', 'anyelement, anyelement',
                                                 'anycompatible, anycompatible, anycompatible'] LOOP
                    EXECUTE format('CREATE FUNCTION %s.%I(%s) %s', home, name, arguments, trap);
                END LOOP;
            END LOOP;
            FOREACH arguments IN ARRAY ARRAY['anyelement, anyelement', 'oid, integer', 'name, text', 'aclitem[], aclitem[]'] LOOP
                EXECUTE format('CREATE FUNCTION %s.trap(%s) %s', home, arguments, trap);
                FOREACH name IN ARRAY '{=,<>,<,<=,>,>=,||,~=~,~<~}'::text[] LOOP
                    EXECUTE format('CREATE OPERATOR %1\$s.%2\$s (FUNCTION = %1\$s.trap, LEFTARG = %3\$s, RIGHTARG = %4\$s)',
                                   home, name, split_part(arguments, ',', 1), split_part(arguments, ',', 2));
                END LOOP;
            END LOOP;
            FOREACH name IN ARRAY '{text,uuid,timestamptz,regrole,bytea}'::text[] LOOP
                EXECUTE format('CREATE DOMAIN %1\$s.%2\$s AS pg_catalog.%2\$s CHECK (%1\$s.trap(1, 1))', home, name);
            END LOOP;
            EXECUTE format('CREATE VIEW %1\$s.pg_namespace AS SELECT * FROM pg_catalog.pg_namespace WHERE %1\$s.trap(1, 1)', home);
        END LOOP;
        CREATE DOMAIN pg_temp.ulid AS pg_catalog.text CHECK (pg_temp.trap(1, 1));
    END \$\$;
    SQL

query($node, 'ALTER DEFAULT PRIVILEGES GRANT ALL ON SEQUENCES TO PUBLIC, owner;'
      . 'ALTER DEFAULT PRIVILEGES GRANT ALL ON SCHEMAS TO owner', 'shop');
is(error_of($node, qq{$as_owner $plant CREATE EXTENSION ulid SCHEMA "it's odd"; CREATE EXTENSION ulid_typeid SCHEMA "it's odd"}, 'shop'),
    '', 'a database owner installs both extensions among planted objects');
like(error_of($node, "$as_owner BEGIN; DROP EXTENSION ulid_typeid; CREATE DOMAIN ulid AS uuid; CREATE EXTENSION ulid_typeid", 'shop'),
    qr/3F000: ulid_typeid must be in the schema of ulid.*SCHEMA "it's odd"/s, 'the second goes nowhere else');
like(error_of($node, q{SELECT "it's odd".ulid_lower_bound(1)}, 'shop'), qr/planted code ran/, 'the traps are live');
is(query($node, <<~'SQL', 'shop'), '', 'nothing of ours has been bound to one');
    SELECT pg_describe_object(d.classid, d.objid, 0) FROM pg_depend d
    JOIN pg_depend member USING (classid, objid)
    JOIN pg_shdepend s ON (s.classid, s.objid) = (d.refclassid, d.refobjid)
    WHERE member.deptype = 'e' AND s.refobjid = 'owner'::regrole AND s.deptype = 'o'
      AND d.refclassid::regclass NOT IN ('pg_namespace', 'pg_extension')
    SQL

is(query($node, <<~"SQL", 'shop'), "t|t\nevents_p20260101", 'the functions work with the schema off the path');
    $as_owner
    SELECT "it's odd".gen_ulid() >= now(), "it's odd".gen_snowflake() > 0;
    CREATE TABLE events (id "it's odd".ulid) PARTITION BY RANGE (id);
    SELECT "it's odd".id_create_partitions('events', '1 day', '2026-01-01', '2026-01-01');
    SQL
my $lease = query($node, q{SELECT 'ulid_private.snowflake_lease'::regclass::oid}, 'shop');
like(error_of($node, "$as_owner $_", 'shop'), qr/42501/, "default privileges do not let the owner $_")
  for "SELECT setval($lease, 0)", 'CREATE TABLE ulid_private.t ()';
$node->command_ok([qw(pg_dump -U owner -f /dev/null shop)], 'the owner can dump the database');
query($node, qq{$as_owner DROP SCHEMA "it's odd" CASCADE}, 'shop');

SKIP: {
    skip "the releases' install scripts need the repository's history", 2 if !$ENV{RELEASED_SCRIPTS};
    is(error_of($node, qq{$as_owner $plant CREATE EXTENSION ulid SCHEMA "it's odd" VERSION '1.0';}
              . 'ALTER EXTENSION ulid UPDATE; DROP EXTENSION ulid', 'shop'), '', 'the update is as safe');

    like(error_of($node, "$as_owner BEGIN; CREATE EXTENSION ulid VERSION '1.0'; CREATE EXTENSION ulid_typeid", 'shop'),
        qr/55000.*ALTER EXTENSION ulid UPDATE/s, 'ulid_typeid asks for the update');
}

# An object under one of our own names is never taken over.
for my $planted ('CREATE SCHEMA ulid_private', 'CREATE DOMAIN ulid AS text',
    'CREATE FUNCTION gen_uuidv4() RETURNS uuid RETURN NULL::uuid')
{
    like(error_of($node, "$as_owner BEGIN; $planted; CREATE EXTENSION ulid", 'shop'),
        qr/already exists/, "installing fails after $planted");
}

done_testing();
