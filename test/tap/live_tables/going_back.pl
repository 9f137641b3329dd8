# id_unpartition_table() on tables that were made partitioned, id_partition_obstacles() and id_lock_briefly().
use strict;
use warnings;

use Servers qw(start_server query error_of send_query wait_for_waiters);
use Test::More;

my $node = start_server('going_back');
my $as_owner = 'SET ROLE owner;';
query($node, <<~"SQL");
    CREATE ROLE owner; CREATE ROLE other; GRANT CREATE ON SCHEMA public TO owner; CREATE SCHEMA aside AUTHORIZATION owner;
    CREATE EXTENSION postgres_fdw; CREATE SERVER far FOREIGN DATA WRAPPER postgres_fdw; GRANT USAGE ON FOREIGN SERVER far TO owner; $as_owner
    CREATE TABLE made (n int GENERATED ALWAYS AS IDENTITY, kind int, body text, twice int GENERATED ALWAYS AS (2 * kind) STORED) PARTITION BY LIST (kind);
    CREATE TABLE aside.made_1 PARTITION OF made FOR VALUES IN (1);
    CREATE TABLE made_rest PARTITION OF made DEFAULT;
    CREATE INDEX ON made (n);
    INSERT INTO made (kind, body) SELECT 1, 'short' FROM generate_series(1, 5000);
    INSERT INTO made (kind, body) SELECT NULL, string_agg(md5(n::text), '') FROM generate_series(1, 500) AS n;
    CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE ''fired''; END';
    CREATE TRIGGER fail BEFORE INSERT OR DELETE ON made FOR EACH ROW EXECUTE FUNCTION fail();
    ALTER TABLE made ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
    SQL
my $back = q{SELECT id_unpartition_table('made', move_rows => true)};
my $rows = q{SELECT md5(string_agg(m::text, '' ORDER BY n)) FROM made AS m};
my $before = query($node, $rows);

for my $case (
    ['CREATE TABLE made_2 PARTITION OF made FOR VALUES IN (2) PARTITION BY LIST (n)', 'made_2 has partitions of its own'],
    ['CREATE FOREIGN TABLE made_2 PARTITION OF made FOR VALUES IN (2) SERVER far', 'made_2 is a foreign table'],
    ['CREATE VIEW peek AS TABLE made_rest', 'view public.peek stands on partition public.made_rest alone'],
    ['CREATE UNIQUE INDEX only_here ON aside.made_1 (n)', 'index aside.only_here stands on partition'],
    ['ALTER TABLE aside.made_1 ADD CONSTRAINT picky CHECK (kind = 1)', 'constraint picky .*stands on partition'],
    ['CREATE TABLE made_2 (body text, n int NOT NULL, kind int, twice int GENERATED ALWAYS AS (2 * kind) STORED);'
          . 'INSERT INTO made_2 SELECT 1, generate_series(1, 20000), 2; ALTER TABLE made ATTACH PARTITION made_2 FOR VALUES IN (2)', 'another order of columns'],
    ['SET ROLE other', '42501'])
{
    like(error_of($node, "$as_owner BEGIN; $case->[0]; $back"), qr/$case->[1]/, "it refuses after $case->[0]");
}
like(error_of($node, "$as_owner BEGIN ISOLATION LEVEL REPEATABLE READ; $back"), qr/READ COMMITTED/, 'and in an older snapshot');
like(error_of($node, "$as_owner SELECT id_unpartition_table('made')"), qr/have rows, in \d+ kB.*move_rows/, 'rows that must move are refused with their size');
like(error_of($node, "SELECT id_unpartition_table($_->[0])"), qr/$_->[1]/, "$_->[0] is refused") for ['NULL', 22_004], [q{'pg_class'}, '42809|42501'], [0, '42P01'];

is(query($node, "$as_owner $back; RESET ROLE; $rows"), "\n$before", 'rows move past a policy and a trigger, with their identities and long values');
is(query($node, <<~"SQL"), "made|r|t\n5002\n1", 'into a plain table in the same schema, whose identity goes on and whose index has them');
    SELECT oid::regclass, relkind, relforcerowsecurity FROM pg_class WHERE relname ~ '^made(_1|_rest)?\$';
    DROP TRIGGER fail ON made; INSERT INTO made (kind) VALUES (7) RETURNING n;
    SET enable_seqscan = off; SELECT count(*) FROM made WHERE n = 5001;
    SQL
like(error_of($node, $back), qr/42809.*has no partitions/, 'a plain table is refused');

my $reader = $node->background_psql('postgres');
query($node, <<~"SQL");
    $as_owner
    CREATE TABLE aside.fit (id ulid PRIMARY KEY DEFAULT gen_ulid());
    CREATE TABLE aside.counted (id int PRIMARY KEY);
    CREATE TABLE aside.twice (id uuid PRIMARY KEY DEFAULT gen_uuidv7(), mail text UNIQUE, phone text UNIQUE);
    SQL
$reader->query_safe('BEGIN; LOCK aside.fit, aside.counted, aside.twice IN EXCLUSIVE MODE');
is(query($node, <<~"SQL"), "counted|1\nfit|0\nmade|1\ntwice|2", 'obstacles are rows, in a read-only transaction that locks as a reader does');
    $as_owner SET lock_timeout = '10s'; BEGIN READ ONLY;
    SELECT relname, (SELECT count(*) FROM id_partition_obstacles(oid)) FROM pg_class WHERE relowner = 'owner'::regrole AND relkind = 'r' ORDER BY 1;
    SQL
$reader->query_safe('COMMIT');

is(query($node, <<~"SQL"), "\nkids_a_fkey kids_a_fkey1 to_pair to_pair_1", 'a foreign key keeps a name that the server would derive from another');
    $as_owner BEGIN; CREATE TABLE kids (a ulid CONSTRAINT to_pair REFERENCES aside.fit CONSTRAINT to_pair_1 REFERENCES aside.fit REFERENCES aside.fit REFERENCES aside.fit);
    SELECT id_partition_table('aside.fit', '1 day', '1 day') \\gset
    SELECT id_unpartition_table('aside.fit');
    SELECT string_agg(conname, ' ' ORDER BY conname) FROM pg_constraint WHERE conrelid = 'kids'::regclass;
    SQL

my $lock = q{CALL id_lock_briefly('aside.fit', 'made')};
is(query($node, "$as_owner BEGIN; $lock; SELECT count(*) FROM pg_locks WHERE mode = 'AccessExclusiveLock' AND relation IN ('aside.fit'::regclass, 'made'::regclass)"),
    2, 'id_lock_briefly keeps its locks');
like(error_of($node, "$as_owner $lock"), qr/25P01/, 'so it needs a transaction block');
query($node, 'GRANT SELECT, INSERT ON made TO other');
like(error_of($node, q{SET ROLE other; BEGIN; CALL id_lock_briefly('made')}), qr/42501/, "and the rights that LOCK needs");
is(error_of($node, q{BEGIN; GRANT DELETE ON made TO other; SET ROLE other; CALL id_lock_briefly('made')}), '', 'but no more');
like(error_of($node, q{BEGIN; CALL id_lock_briefly('made', NULL)}), qr/22004/, 'a null is refused');

$reader->query_safe('BEGIN; SELECT FROM made LIMIT 0');
my $locker = send_query($node->background_psql('postgres'), "BEGIN; $lock");
wait_for_waiters($node, 1);
is(query($node, q{SET lock_timeout = '10s'; SELECT count(*) FROM aside.fit; SELECT count(*) FROM made}), "0\n5002", 'queries get past it while it waits');
$reader->query_safe('COMMIT');
is($locker->query_safe('SELECT 1'), 1, 'and then it gets its turn');
$_->quit for $reader, $locker;

done_testing();
