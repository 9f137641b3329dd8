# Makes up a table that is to be partitioned, with some of all that can belong to one. Seed it with srand.
package RandomTables;

use strict;
use warnings;

use Exporter 'import';
use RandomValues qw(pick chance);

our @EXPORT_OK = qw(random_table);

# In the statements, @t is the table, @id its key, and @name a fresh name that may be long or need quotes.
# Each entry may begin with the least version that takes it.
my @carried = (
    q{COMMENT ON TABLE @t IS 'it''s \ here'; COMMENT ON COLUMN @t.n IS 'a number'; COMMENT ON CONSTRAINT the_key ON @t IS 'key'; COMMENT ON INDEX the_key IS 'index'},
    'GRANT SELECT, UPDATE (n) ON @t TO reader', 'GRANT INSERT (n, status), SELECT (@id) ON @t TO PUBLIC', 'REVOKE TRUNCATE ON @t FROM owner',
    'GRANT SELECT ON @t TO "Other One" WITH GRANT OPTION; SET ROLE "Other One"; GRANT SELECT ON @t TO reader; SET ROLE owner',
    q{ALTER TABLE @t ENABLE ROW LEVEL SECURITY; CREATE POLICY @name ON @t TO reader, "Other One" USING (n % 2 = 0) WITH CHECK (n > 0); COMMENT ON POLICY @name ON @t IS 'even'},
    'ALTER TABLE @t FORCE ROW LEVEL SECURITY; CREATE POLICY @name ON @t AS RESTRICTIVE FOR SELECT USING (EXISTS (SELECT FROM outside o WHERE o.k <> @t.n))',
    'CREATE TABLE notes AS SELECT @id AS ref FROM @t; ALTER TABLE notes ENABLE ROW LEVEL SECURITY; GRANT SELECT ON notes TO reader;'
      . 'CREATE POLICY @name ON notes USING (ref IN (SELECT @id FROM @t WHERE n < 9))',
    (map { "CREATE $_ EXECUTE FUNCTION public.nothing('a b'); ALTER TABLE \@t \@state TRIGGER \@name; COMMENT ON TRIGGER \@name ON \@t IS 'fires'" }
        'TRIGGER @name BEFORE UPDATE OF n ON @t FOR EACH ROW WHEN (NEW.n > 1)', 'TRIGGER @name AFTER INSERT ON @t REFERENCING NEW TABLE AS added FOR EACH STATEMENT',
        'CONSTRAINT TRIGGER @name AFTER DELETE ON @t DEFERRABLE FOR EACH ROW', 'TRIGGER @name BEFORE TRUNCATE ON @t'),
    q{CREATE INDEX @name ON @t (n DESC NULLS LAST) INCLUDE (k) WITH (fillfactor = 70) WHERE status IN ('a', 'b')},
    'CREATE INDEX @name ON @t (lower(status)); ALTER INDEX @name ALTER 1 SET STATISTICS 7', 'CREATE INDEX @name ON @t USING hash (k)',
    'CREATE UNIQUE INDEX @name ON @t (@id); ALTER TABLE @t CLUSTER ON @name', 'ALTER TABLE @t ADD CONSTRAINT @name UNIQUE (k, @id) DEFERRABLE INITIALLY DEFERRED',
    '180000 ALTER TABLE @t ADD CONSTRAINT @name EXCLUDE (@id WITH =, k WITH =)',
    q{ALTER TABLE @t ADD CONSTRAINT @name CHECK (status IN ('a', 'b', 'c')); COMMENT ON CONSTRAINT @name ON @t IS 'valid'},
    q{ALTER TABLE @t ADD CONSTRAINT @name CHECK (n > 5) NOT VALID; COMMENT ON CONSTRAINT @name ON @t IS 'not valid'},
    '180000 ALTER TABLE @t ADD CONSTRAINT @name CHECK (n > 7) NOT ENFORCED', 'ALTER TABLE @t ALTER n SET NOT NULL',
    q{ALTER TABLE @t ADD CONSTRAINT @name FOREIGN KEY (k) REFERENCES outside ON DELETE SET NULL; COMMENT ON CONSTRAINT @name ON @t IS 'out'},
    'ALTER TABLE @t ADD FOREIGN KEY (k) REFERENCES spread', '180000 ALTER TABLE @t ADD CONSTRAINT @name FOREIGN KEY (n) REFERENCES outside NOT VALID',
    'ALTER TABLE @t ADD up @type; UPDATE @t SET up = @id; ALTER TABLE @t ADD CONSTRAINT @name FOREIGN KEY (up) REFERENCES @t',
    q{CREATE TABLE kids AS SELECT @id AS ref FROM @t; ALTER TABLE kids ADD CONSTRAINT @name FOREIGN KEY (ref) REFERENCES @t @action DEFERRABLE;}
      . q{COMMENT ON CONSTRAINT @name ON kids IS 'in'; ALTER TABLE kids ADD FOREIGN KEY (ref) REFERENCES @t NOT VALID},
    'CREATE TABLE parts (ref @type REFERENCES @t) PARTITION BY HASH (ref); CREATE TABLE part PARTITION OF parts FOR VALUES WITH (MODULUS 1, REMAINDER 0);'
      . 'INSERT INTO parts SELECT @id FROM @t',
    'CREATE VIEW @name WITH (security_barrier) AS SELECT * FROM @t WHERE n < 15 WITH LOCAL CHECK OPTION; GRANT SELECT ON @name TO reader; CREATE VIEW above AS TABLE @name',
    '150000 CREATE VIEW @name WITH (security_invoker) AS SELECT @id, n, count(*) FROM @t GROUP BY @id; GRANT SELECT ON @name TO reader',
    'CREATE FUNCTION @name(low int DEFAULT 1) RETURNS bigint STABLE SECURITY DEFINER RETURN (SELECT count(*) FROM @t WHERE n > low)',
    'CREATE RULE @name AS ON DELETE TO outside DO ALSO UPDATE @t SET k = NULL WHERE k = OLD.k',
    (map { "SET search_path = \"The Shop\", aside; CREATE $_; SET search_path = \"The Shop\", public" }
        q{VIEW @name AS SELECT n, mail IS DISTINCT FROM 'a', CASE mail WHEN 'a' THEN 1 END FROM @t; GRANT SELECT ON @name TO reader},
        q{FUNCTION @name() RETURNS bigint RETURN (SELECT count(nullif(mail, 'a')) FROM @t)},
        q{POLICY @name ON @t USING (mail IS NOT DISTINCT FROM 'a' AND n < 12); ALTER TABLE @t ENABLE ROW LEVEL SECURITY; GRANT SELECT ON @t TO reader}),
    q{CREATE VIEW @name AS SELECT to_jsonb(n) FROM @t; SET ROLE "Other One"; CREATE FUNCTION to_jsonb(int) RETURNS jsonb RETURN jsonb '0'; SET ROLE owner},
    'GRANT SELECT (n) ON @t TO "Other One"; SET ROLE "Other One"; CREATE VIEW @name AS SELECT sum(n) FROM @t; GRANT SELECT ON @name TO reader; SET ROLE owner',
    'ALTER TABLE outside ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY; CREATE POLICY @name ON outside USING (k < 15)',
    'CREATE TABLE hidden (ref @type REFERENCES @t); INSERT INTO hidden SELECT @id FROM @t; ALTER TABLE hidden ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY',
    'ALTER TABLE @t ADD s serial', q{ALTER TABLE @t ADD big text; UPDATE @t SET big = (SELECT string_agg(md5(i::text), '') FROM generate_series(1, 200) AS i) WHERE n = 7}, 'ALTER TABLE @t ADD twice int GENERATED ALWAYS AS (n * 2) STORED',
    'ALTER TABLE @t ADD i int GENERATED BY DEFAULT AS IDENTITY (SEQUENCE NAME counter START 100 INCREMENT 5); GRANT USAGE ON counter TO reader',
    q{CREATE STATISTICS @name (ndistinct) ON n, k FROM @t; ALTER STATISTICS @name SET STATISTICS 9; COMMENT ON STATISTICS @name IS 'pairs'},
    'ALTER TABLE @t ALTER n SET STATISTICS 3, ALTER k SET (n_distinct = 4), ALTER status SET STORAGE EXTERNAL, ALTER status SET COMPRESSION pglz',
    'ALTER TABLE @t REPLICA IDENTITY @identity', 'ALTER TABLE @t SET (fillfactor = 60)', 'CREATE PUBLICATION @name FOR TABLE @t, outside',
    '150000 CREATE PUBLICATION @name FOR TABLE @t (@id, n) WHERE (n > 3) WITH (publish = insert)');

# Each comes with what the error must say of it.
my @refused = (
    ['CREATE UNIQUE INDEX ON @t (n) INCLUDE (@id)', 'lacks the key'], ['ALTER TABLE @t ADD EXCLUDE (n WITH =)', 'Exclusion constraint'],
    ['ALTER TABLE @t ADD CHECK (n > 0) NO INHERIT', 'is NO INHERIT'], ['CREATE MATERIALIZED VIEW @name AS SELECT n FROM @t', 'The materialized view'],
    ['CREATE TABLE holder (whole @t[])', 'The column whole of table'], ['CREATE TABLE heir () INHERITS (@t)', 'a parent or children'],
    [q{CREATE TABLE pointer (r regclass DEFAULT '@t')}, 'The default value for column r'],
    ['CREATE VIEW @name AS SELECT n FROM ONLY @t', 'with ONLY'], ['CREATE PUBLICATION @name FOR TABLE @t, spread', 'has other partitioned tables'],
    ['RESET ROLE; CREATE VIEW foreign_view AS SELECT n FROM @t; SET ROLE owner', 'You may not replace view'],
    ['RESET ROLE; CREATE TABLE theirs (ref @type REFERENCES @t); SET ROLE owner', 'which you do not own'],
    ['CREATE TABLE lax (ref @type REFERENCES @t); RESET ROLE; ALTER TABLE lax DISABLE TRIGGER ALL; SET ROLE owner', 'not enabled as usual'],
    [q{CREATE INDEX broken ON @t (k); RESET ROLE; UPDATE pg_index SET indisvalid = false WHERE indexrelid = 'broken'::regclass; SET ROLE owner}, 'is invalid']);

my %generators = (uuid => 'gen_uuidv7()', ulid => 'gen_ulid()', uuidv7 => 'gen_uuidv7()', objectid => 'gen_objectid()',
    typeid => q{gen_typeid('row')}, bigint => 'gen_snowflake()');

my $names = 0;
sub fresh_name { return sprintf pick('plain_%04d', '"Mixed; %%s %04d"', '"a""b.%04d"', 'long_' . 'x' x 54 . '%04d', '"' . "\xc3\xa4" x 29 . '_%04d"'), ++$names }

# Gives the SQL, the table's name, and a text for each obstacle. The argument is the server's version.
sub random_table {
    my ($server) = @_;
    $names = 0;
    my ($table, $key, $type) = (fresh_name, pick('id', '"The Key"'), pick('uuid', 'uuid', sort keys %generators));
    my @obstacles = chance(0.3) ? grep { chance(0.2) } @refused : ();
    my @features = map { /^(\d+) (.*)/ ? $server >= $1 ? $2 : () : $_ } grep { chance(0.3) } @carried;
    my $sql = <<~"SQL";
        CREATE TABLE outside AS SELECT generate_series(0, 20) AS k; ALTER TABLE outside ADD PRIMARY KEY (k); GRANT SELECT ON outside TO PUBLIC;
        CREATE TABLE spread (k int PRIMARY KEY) PARTITION BY HASH (k); CREATE TABLE all_of PARTITION OF spread FOR VALUES WITH (MODULUS 1, REMAINDER 0);
        INSERT INTO spread TABLE outside;
        CREATE TABLE $table (gone int, n int, $key $type DEFAULT $generators{$type} CONSTRAINT the_key PRIMARY KEY, k int, status varchar(9) DEFAULT 'a',
                             mail aside.citext DEFAULT 'A');
        ALTER TABLE $table DROP gone;
        INSERT INTO $table (n, k) SELECT n, n % 4 FROM generate_series(1, 20) AS n;
        SQL
    $sql .= "INSERT INTO $table (n, $key) VALUES (21, 'c19b76da-a800-4000-8000-000000000000');\n" if $type eq 'uuid';
    for my $statements ((sort { ($b =~ /ADD up/) - ($b =~ /TABLE \@t FORCE/) <=> ($a =~ /ADD up/) - ($a =~ /TABLE \@t FORCE/) } @features), map { $_->[0] } @obstacles) {
        my %words = (t => $table, id => $key, type => $type, name => fresh_name, state => pick('ENABLE', 'DISABLE', 'ENABLE ALWAYS', 'ENABLE REPLICA'),
            identity => pick('FULL', 'NOTHING', 'USING INDEX the_key'), action => $server >= 150_000 ? 'ON DELETE CASCADE' : 'ON UPDATE CASCADE');
        $sql .= ($statements =~ s/\@(\w+)/$words{$1}/gr) . ";\n";
    }
    return ($sql, $table, map { $_->[1] } @obstacles);
}

1;
