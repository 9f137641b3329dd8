# Makes up tables whose rows are to expire. Seed it with srand. The table `t` has a number `n`, which is unique,
# an `age` in hours, and a `state`. Its time lies that many hours back, and well clear of any cutoff.
package RandomExpiry;

use strict;
use warnings;

use Exporter 'import';
use RandomValues qw(pick chance);

our @EXPORT_OK = qw(random_expiry);

my $moment = q{(date_trunc('day', now()) - age * interval '1 hour')};

# The type, its values, and which of them have a time.
sub kinds_of_time {
    my ($is_portable) = @_;
    my $mixed = "CASE WHEN n % 9 = 0 THEN overlay(gen_uuidv7($moment)::text PLACING '4' FROM 15)::uuid ELSE gen_uuidv7($moment)::uuid END";
    return ((map { [$_, "CASE WHEN n % 11 > 0 THEN $moment END", 'n % 11 > 0'] } qw(timestamptz timestamp date moment)),
        ['ulid', "gen_ulid($moment)"], ['uuidv7', "gen_uuidv7($moment)"], ['uuid', $mixed, 'n % 9 > 0'],
        $is_portable ? () : (['objectid', "gen_objectid($moment)"], ['typeid', "gen_typeid('row', $moment)"],
        ['bigint DEFAULT gen_snowflake(1400000000000)', "CASE WHEN n % 9 = 0 THEN n ELSE snowflake_floor($moment, 1400000000000) + n END", 'n % 9 > 0']));
}

sub table_t {
    my ($columns) = @_;
    my $form = pick(qw(plain plain plain inherited range list hash nested));
    my $keys = 'PRIMARY KEY (n), UNIQUE (n, k)';
    return "CREATE TABLE t ($columns, $keys);" if $form eq 'plain';
    return "CREATE TABLE t ($columns, $keys); CREATE TABLE heir (extra int) INHERITS (t);" if $form eq 'inherited';
    my @bounds = $form eq 'list' ? ('FOR VALUES IN (1, 2, 3, 50)', 'DEFAULT') : $form eq 'hash' ? map { "FOR VALUES WITH (MODULUS 2, REMAINDER $_)" } 0, 1
      : ('FOR VALUES FROM (1) TO (30)', 'FOR VALUES FROM (30) TO (MAXVALUE)');
    return "CREATE TABLE t ($columns, $keys) PARTITION BY @{[ $form =~ s/nested/range/r ]} (n); CREATE TABLE t_0 PARTITION OF t $bounds[0];"
      . "CREATE TABLE t_1 PARTITION OF t $bounds[1]" . ($form eq 'nested' ? ' PARTITION BY HASH (n); CREATE TABLE t_2 PARTITION OF t_1 FOR VALUES WITH (MODULUS 1, REMAINDER 0);' : ';');
}

# Fills a new column of `from` with references to some rows of `to`. Each table has the key (n, k), with k = n % 3.
sub reference {
    my ($from, $to, $number, $is_inherited) = @_;
    my $action = pick('NO ACTION', 'NO ACTION', 'RESTRICT', 'CASCADE', 'CASCADE', 'CASCADE', 'SET NULL', 'SET DEFAULT');
    my ($column, $second) = (qq{"ref %s $number"}, "k_$number");
    my $key = chance(0.3) ? "($column, $second) REFERENCES $to (n, k)" : "($column) REFERENCES $to (n)";
    my ($every, $step) = (pick(1, 2, 7, 40), pick(1, 1, 7, 59));
    my $target = pick("(a.n * $step + $number) % 60 + 1", 'a.n - 1', 'a.n + 1', 'a.n # 1');
    my $only = $is_inherited ? 'ONLY' : '';
    return "ALTER TABLE $from ADD $column int, ADD $second int;"
      . "UPDATE $from a SET ($column, $second) = (SELECT b.n, b.k FROM $only $to b WHERE b.n = $target) WHERE a.n % $every = 0;"
      . "ALTER TABLE $from ADD FOREIGN KEY $key ON DELETE $action " . pick('', '', 'DEFERRABLE INITIALLY DEFERRED') . ";\n";
}

my @reactions = (
    'CREATE TRIGGER archive AFTER DELETE ON t FOR EACH ROW EXECUTE FUNCTION archive();',
    'CREATE TRIGGER archive_all AFTER DELETE ON t REFERENCING OLD TABLE AS gone FOR EACH STATEMENT EXECUTE FUNCTION archive_all();',
    'CREATE TRIGGER veto BEFORE DELETE ON t FOR EACH ROW WHEN (OLD.n % 5 = 0) EXECUTE FUNCTION veto();',
    'CREATE RULE note AS ON DELETE TO t DO ALSO INSERT INTO log VALUES (-OLD.n);',
    'CREATE RULE soft AS ON DELETE TO t WHERE OLD.n % 7 = 0 DO INSTEAD UPDATE t SET state = state WHERE n = OLD.n;');

# Gives the SQL, the arguments after "keep", and the condition for the same DELETE.
sub random_expiry {
    my ($is_portable) = @_;
    my ($type, $value, $has_time) = @{ pick(kinds_of_time($is_portable)) };
    my $sql = table_t(qq{n int, k int, age int, state text, "The Time" $type});
    my $is_inherited = $sql =~ /INHERITS/;
    my $rows = "SELECT n, n % 3, age, (ARRAY['done', 'open', NULL])[n % 4], $value FROM generate_series(1, 60) AS n, "
      . 'LATERAL (SELECT ' . pick('60 - n', 'n * 37 % 60', 'n') . ' AS days) AS d, LATERAL (SELECT 24 * (days + CASE WHEN days > 20 THEN 10 ELSE 0 END) AS age) AS a';
    $sql .= "INSERT INTO t $rows;\nCREATE TABLE log (n int);" . ($is_inherited ? "INSERT INTO heir $rows;" =~ s/SELECT n,/SELECT n + 100,/r : '');
    $sql .= q{CREATE INDEX ON t ("The Time");} if chance(0.5);
    my @tables = ('t', map { "c$_" } 1 .. rand 4);
    $sql .= "CREATE TABLE $_ (n int PRIMARY KEY, k int, UNIQUE (n, k))"
      . (chance(0.2) ? " PARTITION BY HASH (n); CREATE TABLE ${_}_0 PARTITION OF $_ FOR VALUES WITH (MODULUS 1, REMAINDER 0);" : ';')
      . "INSERT INTO $_ SELECT n, n % 3 FROM generate_series(1, 60) AS n;" for @tables[ 1 .. $#tables ];
    my $number = 0;
    $sql .= reference($tables[$_], $tables[ rand $_ ], ++$number, $is_inherited && $_ > 0) =~ s/FROM ONLY c/FROM c/r for 1 .. $#tables;
    $sql .= reference(pick(@tables), pick(@tables), ++$number, $is_inherited) =~ s/FROM ONLY c/FROM c/r for 1 .. pick(0, 0, 1, 2);
    $sql .= pick(@reactions) if chance(0.4);
    my $has_condition = chance(0.3);
    $sql .= q{CREATE FUNCTION is_done(t) RETURNS boolean LANGUAGE sql IMMUTABLE AS 'SELECT $1.state = ''done'' OR $1.k = 1';} if $has_condition;
    return ($sql, q{time_column => 'The Time'} . ($has_condition ? q{, only_if => 'is_done'} : '') . pick('', '', ', rows_per_second => 100000'),
        join ' AND ', 'age > 24 * 25', $has_time ? $has_time =~ s/n/(n % 100)/r : (), $has_condition ? 'is_done(t)' : ());
}

1;
