# After the call, everything means what it did before, or else the call was refused.
use strict;
use warnings;

use Servers qw(start_server query error_of);
use Test::More;

my $node = start_server('meanings', conf => "client_min_messages = error\nwal_level = logical\nmax_wal_senders = 1");
my $version = query($node, 'SHOW server_version_num');
query($node, 'CREATE SCHEMA aside; CREATE EXTENSION citext SCHEMA aside; CREATE ROLE owner; GRANT USAGE ON SCHEMA aside TO owner; GRANT CREATE ON DATABASE postgres TO owner');
my $path = 'SET search_path = shop, public;';
my $call = q{SELECT id_partition_table('orders', '1 day', '1 day') \gset} . "\n";
my $fresh = <<~"SQL";
    DROP SCHEMA IF EXISTS shop CASCADE; CREATE SCHEMA shop AUTHORIZATION owner; SET ROLE owner; $path
    CREATE TYPE mood AS ENUM ('good', 'bad');
    CREATE TABLE orders (id uuid PRIMARY KEY DEFAULT gen_uuidv7(), n int, mail aside.citext, mood mood);
    INSERT INTO orders (n, mail, mood) VALUES (1, 'A', 'good');
    SQL

sub keeps {
    my ($name, $schema, $query, $expected) = @_;
    return is(query($node, "$fresh $schema; $query; $call $query"), "$expected\n$expected", $name);
}

sub refuses {
    my ($schema, $reason) = @_;
    return like(error_of($node, "$fresh $schema; $call"), $reason, $schema);
}

keeps('a later overload is not taken', q{CREATE VIEW v AS SELECT to_jsonb(n) FROM orders; CREATE FUNCTION to_jsonb(int) RETURNS jsonb RETURN jsonb '0'}, 'TABLE v', 1);
keeps("$_ keeps its operator", "SET search_path = shop, aside; CREATE VIEW v AS SELECT $_; $path", 'TABLE v', 't')
  for q{mail IS NOT DISTINCT FROM 'a' FROM orders}, q{nullif(mail, 'a') IS NULL FROM orders}, q{CASE mail WHEN 'a' THEN true END FROM orders},
  q{count(*) = 1 FROM orders JOIN (VALUES (citext 'a')) AS v (mail) USING (mail)};
keeps('and so does a policy', "SET search_path = shop, aside; CREATE POLICY p ON orders USING (mail IS DISTINCT FROM 'a'); $path"
      . 'ALTER TABLE orders ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY', 'SELECT count(*) FROM orders', 0);
keeps('a null in an array stays one', q{CREATE VIEW v AS SELECT ('{NULL}'::text[])[n] IS NULL FROM orders; SET array_nulls = off}, 'TABLE v', 't');
keeps('a whole row in a record', q{CREATE FUNCTION f() RETURNS int LANGUAGE plpgsql AS 'DECLARE r record; BEGIN SELECT o INTO r FROM orders o; RETURN (r.o).n; END'}, 'SELECT f()', 1);
keeps('a comment that says "only orders"', q{CREATE FUNCTION f() RETURNS bigint LANGUAGE sql AS E'-- from only orders\nSELECT count(*) FROM orders'}, 'SELECT f()', 1);
is(query($node, "$fresh ALTER TABLE orders ALTER n SET (n_distinct = 77); $call ANALYZE orders; SELECT n_distinct FROM pg_stats WHERE (tablename, attname) = ('orders', 'n')"),
    77, 'n_distinct holds for the parent');
keeps('a row filter stays beside TABLES IN SCHEMA', 'RESET ROLE; CREATE PUBLICATION p FOR TABLE orders WHERE (n > 0), TABLES IN SCHEMA shop',
    'SELECT pg_get_expr(prqual, prrelid) FROM pg_publication_rel', '(n > 0)') if $version >= 150_000;
query($node, 'DROP PUBLICATION IF EXISTS p');

my $never_equal = 'CREATE FUNCTION never(mood, mood) RETURNS boolean RETURN false; CREATE OPERATOR = (FUNCTION = never, LEFTARG = mood, RIGHTARG = mood)';
refuses("CREATE VIEW v AS SELECT mood IS DISTINCT FROM mood FROM orders; $never_equal", qr/could come to use operator shop.=/);
refuses($_, qr/reads the table with ONLY/) for 'CREATE VIEW v AS SELECT * FROM ONLY orders', 'CREATE VIEW v AS SELECT 1 FROM (VALUES (1)) AS one, ONLY orders',
  'CREATE POLICY p ON orders USING (EXISTS (SELECT FROM ONLY orders))', 'CREATE FUNCTION f() RETURNS void BEGIN ATOMIC UPDATE ONLY orders SET n = 1; END',
  q{CREATE FUNCTION f() RETURNS void LANGUAGE plpgsql AS 'BEGIN delete from only shop."orders"; END'};
refuses("ALTER TABLE orders ALTER id SET DEFAULT $_", qr/default makes ids that do not hold the present time/)
  for 'gen_ulid()', q{gen_uuidv5(gen_random_uuid(), 'a')}, 'md5(random()::text)::uuid', q{gen_uuidv7('2020-01-01')};
keeps('a default that cannot be tried is trusted', q{ALTER TABLE orders ALTER id SET DEFAULT current_setting('shop.id')::uuid}, 'SELECT n FROM orders', 1);
my $trigger = q{CREATE FUNCTION f() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN %s; RETURN NEW; END'; CREATE TRIGGER t BEFORE INSERT ON orders FOR EACH ROW EXECUTE FUNCTION f()};
refuses(sprintf($trigger, $_), qr/Trigger t assigns the key/) for 'NEW.id := gen_uuidv7()', 'IF true THEN new."id" = gen_uuidv7(); END IF', 'SELECT 1, gen_uuidv7() INTO NEW.n, NEW.id';
keeps('a trigger may read the key', sprintf($trigger, 'IF NEW.id = NEW.id THEN NEW.n := 1; END IF; INSERT INTO log VALUES (NEW.id)'), 'SELECT n FROM orders', 1);
like(error_of($node, "$fresh INSERT INTO orders VALUES (gen_uuidv7(now() + '175 years')); SELECT id_partition_table('orders', '50 years', '200 years')"),
    qr/or a year in the future/, 'no "ahead" lets a far key stretch the first partition');
refuses('BEGIN ISOLATION LEVEL REPEATABLE READ', qr/0A000.*READ COMMITTED/s);

query($node, $fresh);
my $other = $node->background_psql('postgres');
$other->query_safe('CREATE TEMP VIEW v AS TABLE shop.orders');
like(error_of($node, "$path $call"), qr/is a temporary one of another connection/, "another connection's view has a remedy");
$other->query_safe(q{DROP VIEW v; CREATE FUNCTION shop.f() RETURNS int LANGUAGE plpgsql AS 'DECLARE r record; BEGIN SELECT o INTO r FROM shop.orders o; RETURN (r.o).n; END'; SELECT shop.f()});
query($node, "$path $call");
is($other->query_safe('SELECT shop.f()'), 1, 'an open connection plans anew');

query($node, "$path ALTER TABLE orders ADD up uuid CONSTRAINT up REFERENCES orders");
$other->query_safe('BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT 1');
query($node, "$path ALTER TABLE orders ALTER CONSTRAINT up DEFERRABLE; TRUNCATE orders");
is($other->query_safe(q{DO $$ BEGIN PERFORM id_drop_partitions('shop.orders', 'infinity'); EXCEPTION WHEN serialization_failure THEN END $$; COMMIT;
    SELECT condeferrable FROM pg_constraint WHERE conname = 'up' AND conparentid = 0}), 't', 'a removal does not bring back an older form of a foreign key');
$other->quit;

# An event trigger makes the overload in the middle, when the obstacles have been looked for.
like(error_of($node, <<~"SQL"), qr/rule _RETURN on view shop.v would change its meaning/, 'what is made again is compared with what was there');
    $fresh CREATE VIEW v AS SELECT to_jsonb(n) FROM orders; RESET ROLE; BEGIN;
    CREATE FUNCTION meddle() RETURNS event_trigger LANGUAGE plpgsql AS \$\$ BEGIN CREATE OR REPLACE FUNCTION shop.to_jsonb(int) RETURNS jsonb RETURN jsonb '0'; END \$\$;
    CREATE EVENT TRIGGER meddle ON ddl_command_end WHEN TAG IN ('CREATE TABLE') EXECUTE FUNCTION meddle();
    $call
    SQL
like(error_of($node, q{CREATE TABLE "Odd Name" (); SELECT id_partition_table('"Odd Name"', '1 day', '1 day')}), qr/ "Odd Name" has no/, 'a name has one pair of quotes');

done_testing();
