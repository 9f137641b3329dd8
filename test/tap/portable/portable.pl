# The portable edition, as an ordinary role on a server that has no library of ours.
use strict;
use warnings;

use Manual 'code_blocks';
use PostgreSQL::Test::Utils;
use Servers qw(new_server start_server query error_of);
use Test::More;

my $native = start_server('native');
my $managed = new_server('managed', install_path => $ENV{SERVER_BINDIR} =~ s{/bin$}{}r);
$managed->start;
my ($install) = code_blocks('docs/installing.md', 'sh', 'On a managed service');
my ($first_use) = code_blocks('docs/installing.md', 'sql', 'On a managed service');
my ($move) = code_blocks('docs/reference/portable.md', 'sh', 'Changing editions');
my $schema = <<~'SQL';
    CREATE TABLE orders (
        id ulid PRIMARY KEY DEFAULT gen_ulid(),
        token uuidv7 UNIQUE DEFAULT gen_uuidv7(),
        created_at timestamptz GENERATED ALWAYS AS (ulid_to_timestamptz(id)) STORED);
    CREATE TABLE visits (id ulid PRIMARY KEY DEFAULT gen_ulid(), order_id ulid) PARTITION BY RANGE (id);
    CREATE TABLE visits_old PARTITION OF visits FOR VALUES FROM (MINVALUE) TO (ulid_floor('2026-01-01 00:00+00'));
    CREATE TABLE visits_new PARTITION OF visits FOR VALUES FROM (ulid_floor('2026-01-01 00:00+00')) TO (MAXVALUE);
    SQL
my $foreign_key = 'ALTER TABLE visits ADD FOREIGN KEY (order_id) REFERENCES orders;';

sub run_file {
    my ($database) = @_;
    local $ENV{PGUSER} = 'app';
    return $managed->command_ok(['sh', '-ec', 'cd src/portable; ' . $install =~ s/shop/$database/r], 'an ordinary role runs the file');
}

sub install_into {
    my ($database) = @_;
    query($managed, "CREATE DATABASE $database OWNER app");
    return run_file($database);
}

sub as_app { my ($sql, $database) = @_; return query($managed, "SET SESSION AUTHORIZATION app; $sql", $database // 'shop') }

query($managed, 'CREATE ROLE app LOGIN');
install_into('shop');
is(as_app("BEGIN; $first_use"), 0, "and runs the manual's example");

# Each older installation is brought up to date in place, and its rows and defaults stay.
my $functions = q{SELECT proname, pg_get_function_arguments(oid), CASE WHEN proname ~ '^gen_|^id_(exp|hor)' THEN pg_get_functiondef(oid) END,
                         obj_description(oid, 'pg_proc') FROM pg_proc WHERE proowner = 'app'::regrole ORDER BY 1, 2};
my @releases = $ENV{RELEASED_SCRIPTS} ? glob "$ENV{RELEASED_SCRIPTS}/ulid_portable--*.sql" : ();
SKIP: {
    skip "the released files need the repository's history", 1 if !$ENV{RELEASED_SCRIPTS};
    cmp_ok(scalar @releases, '>=', 3, 'there are released files');
}
for my $release (@releases) {
    my $database = 'from_' . $release =~ s/.*--|\D//gr;
    query($managed, "CREATE DATABASE $database OWNER app");
    as_app("\\i $release\nCREATE TABLE kept (id ulid DEFAULT gen_ulid(), token uuidv7 DEFAULT gen_uuidv7(), n serial); INSERT INTO kept DEFAULT VALUES", $database);
    run_file($database);
    is(as_app($functions, $database), as_app($functions), "over $release, it leaves the functions of a new installation");
    is(as_app('INSERT INTO kept SELECT FROM generate_series(1, 9); SELECT array_agg(n ORDER BY id) = array_agg(n ORDER BY n), min(token::text) FILTER (WHERE n > 1)'
              . ' > min(token::text) FILTER (WHERE n = 1) FROM kept', $database), 't|t', 'whose ids follow the old ones');
    is(as_app(q{CALL id_expire('kept', '1 day', time_column => 'id')}, $database), '0|t', 'and id_expire works');
}
is(as_app(q{SET search_path = ''; CALL public.id_horizon('pg_class', pg_catalog.text '01GV5PA9EQG7D82Q3Y4PKBZSYV')}), '01GV5PA9EQG7D82Q3Y4PKBZSYV', 'it has the horizon');
is(query($managed, <<~'SQL', 'shop'), 'plpgsql|t|0', 'no extension and no C function takes part, and all has a comment');
    SELECT (SELECT string_agg(extname, ' ') FROM pg_extension), bool_and(lanname IN ('sql', 'plpgsql')),
           count(*) FILTER (WHERE obj_description(p.oid, 'pg_proc') IS NULL)
    FROM pg_proc p JOIN pg_language l ON l.oid = prolang WHERE proowner = 'app'::regrole
    SQL

srand 20_260_101;
my $held = join ',', q{'epoch'}, q{'10889-08-02 05:31:50.655999+00'}, q{'2026-03-08 02:30'}, q{'2026-11-01 01:30'},
  map { sprintf q{'%04d-%02d-%02d 12:34:%09.6f'}, 1971 + rand($_ % 2 ? 100 : 8900), 1 + rand 12, 1 + rand 28, rand 60 } 1 .. 150;
my $uuids = join ',', map { q{'} . join('', map { sprintf '%x', rand 16 } 1 .. 32) . q{'} } 1 .. 200;
for my $zone (qw(UTC Asia/Tokyo America/St_Johns)) {
    for my $type (qw(ulid uuidv7)) {
        my $sql = <<~"SQL";
            SET TimeZone = '$zone';
            SELECT ${type}_floor(t), ${type}_ceil(t), ${type}_to_timestamptz(gen_$type(t)), ${type}_is_valid(gen_$type(t)::text),
                   (SELECT string_agg(concat(id < u, id <= u, id > u, id >= u, u < id, u <= id, u > id, u >= id, id < t::date), ' ')
                    FROM (VALUES (${type}_floor(t)), (${type}_ceil(t))) AS ids (id),
                         unnest(ARRAY[t - interval '1 ms', t, t + interval '1 ms', 'infinity', '-infinity', '1900-01-01', NULL]) AS u)
            FROM unnest(ARRAY[$held, NULL]::timestamptz[]) AS t;
            SQL
        is_deeply([split /\n/, as_app($sql)], [split /\n/, query($native, $sql)], "$type in $zone: the extension's answers");
    }
}
my $converted = "SELECT ulid_from_uuid(u), ulid_to_uuid(ulid_from_uuid(u)), uuidv7_is_valid(u::text), ulid_to_timestamptz(ulid_from_uuid(u))"
  . " FROM unnest(ARRAY[$uuids, repeat('0', 32), repeat('f', 32), NULL]::uuid[]) AS u";
is(as_app($converted), query($native, $converted), "so are the conversions'");

for my $case (map({ ['ulid', $_] } qw(80000000000000000000000000 01GV5PA9EQG7D82Q3Y4PKBZSYU 01gv5pa9eqg7d82q3y4pkbzsyv 01GV5),
        "01GV5PA9EQG7D82Q3Y4PKBZSYV\n"),
    map { ['uuidv7', $_] } qw(919108f7-52d1-4320-9bac-f847db4148a8 017f22e2-79b0-7cc3-18c4-dc0c0c07398f junk))
{
    my ($type, $text) = @$case;
    like(error_of($managed, "SELECT '$text'::$type", 'shop'), qr/23514|22P02/, "$type refuses a bad value");
    is(as_app("SELECT ${type}_is_valid('$text')"), 'f', 'and calls it invalid');
}
like(error_of($managed, "SELECT $_", 'shop'), qr/22008/, "$_ is refused") for q{gen_ulid('1969-12-31')}, q{uuidv7_ceil('infinity')};
is(as_app(q{SET search_path = ''; SELECT public.ulid_to_timestamptz(public.gen_ulid()) BETWEEN now() - interval '1 ms' AND clock_timestamp(),
            public.uuidv7_to_timestamptz(public.gen_uuidv7()) BETWEEN now() - interval '1 ms' AND clock_timestamp()}),
    't|t', 'new ids have the present time, with any search path');

is(as_app(<<~'SQL'), '32|t|t', "each of a ulid's random digits takes every value, no two are alike, and two digits count microseconds");
    CREATE TEMP TABLE drawn AS SELECT gen_ulid() AS id FROM generate_series(1, 2000);
    SELECT min(kinds), max(same) < 150, (SELECT max(ulid_number(substr(id, 11, 2))) BETWEEN 900 AND 999 FROM drawn)
    FROM (SELECT count(DISTINCT substr(id, a, 1)) AS kinds, count(*) FILTER (WHERE substr(id, a, 1) = substr(id, b, 1)) AS same
          FROM drawn, generate_series(13, 26) AS a, generate_series(13, 26) AS b WHERE a <> b GROUP BY a, b) AS pairs
    SQL

as_app(<<~"SQL");
    $schema $foreign_key
    INSERT INTO orders SELECT FROM generate_series(1, 30000);
    INSERT INTO visits SELECT gen_ulid(timestamptz '2025-12-31 00:00+00' + row_number() OVER () * interval '10 s'), id FROM orders;
    ANALYZE;
    SQL
query($managed, 'CREATE EXTENSION pgstattuple', 'shop');
is(query($managed, q{SELECT min(avg_leaf_density) >= 85 FROM unnest('{orders_pkey,orders_token_key}'::text[]) AS i, pgstatindex(i)}, 'shop'),
    't', 'the leaves are at least 85% full');
like(as_app("EXPLAIN SELECT * FROM orders WHERE $_"), qr/Index Cond/, "$_ uses the index")
  for q{id >= now() + interval '1 hour'}, q{current_date + 2 < token}, q{token BETWEEN date '2020-01-01' AND date '2020-01-02'};
like(as_app(q{SET plan_cache_mode = force_generic_plan; PREPARE p AS SELECT * FROM visits WHERE id BETWEEN $1::timestamptz AND $2::timestamptz;}
      . q{EXPLAIN EXECUTE p('2026-01-02', '2026-01-02 01:00')}), qr/Subplans Removed: 1.*Index Cond/s, 'a generic plan prunes too');
unlike(as_app(q{EXPLAIN SELECT * FROM visits WHERE id < timestamptz '2025-12-31 01:00+00'}), qr/visits_new/, 'and so does a constant');

my $rows = q{SELECT md5(string_agg(t::text, '' ORDER BY id)) FROM orders t; SELECT md5(string_agg((tableoid::regclass, t)::text, '' ORDER BY id)) FROM visits t};
sub move {
    my ($from, $to) = @_;
    return command_ok(['bash', '-eo', 'pipefail', '-c', $move =~ s/old_db/"$from"/r =~ s/new_db/"$to"/r], 'the data moves');
}
query($native, $schema);
move($managed->connstr('shop') . ' user=app', $native->connstr('postgres'));
is(query($native, $foreign_key . $rows), as_app($rows), 'to the extension, whole and in the same order');
query($native, 'INSERT INTO orders SELECT FROM generate_series(1, 100)');
install_into('again');
as_app($schema, 'again');
move($native->connstr('postgres'), $managed->connstr('again') . ' user=app');
is(as_app($foreign_key . $rows, 'again'), query($native, $rows), 'and back');

done_testing();
