# The key serves as a time column. Each plan is made by the first query of a new connection.
use strict;
use warnings;

use Plans qw(ask reads_at_most);
use PostgreSQL::Test::Utils;
use Servers qw(start_planner_server id_types query error_of send_query wait_for_waiters);
use Test::More;

my $node = start_planner_server('plans', 'max_parallel_workers_per_gather = 0');
Plans::use_server($node);
my $version = query($node, 'SHOW server_version_num');
is(query($node, q{SELECT count(*) FROM pg_settings WHERE name ~ '^ulid'}), 0, 'a new connection has not loaded the library');
query($node, 'CREATE ROLE reader; CREATE EXTENSION btree_gin; CREATE EXTENSION postgres_fdw');

my $generic = 'SET plan_cache_mode = force_generic_plan;';
my $hour = q{BETWEEN '2026-01-05 10:00' AND '2026-01-05 11:00'};

for my $type (id_types) {
    # A row a minute, for two weeks.
    query($node, <<~"SQL");
        CREATE SCHEMA $type; GRANT USAGE ON SCHEMA $type TO reader;
        ALTER DATABASE postgres SET search_path = $type, public; SET search_path = $type, public;
        CREATE DOMAIN key AS $type;
        CREATE TABLE orders (id $type PRIMARY KEY, tenant int, at timestamptz GENERATED ALWAYS AS (id::timestamptz) STORED);
        INSERT INTO orders SELECT gen_$type(timestamptz '2026-01-01' + n * interval '1 min'), n % 20 FROM generate_series(1, 20000) AS n;
        CREATE INDEX ON orders (tenant, id);
        CREATE VIEW shown AS SELECT id, tenant, id::timestamptz AS at FROM orders;
        CREATE VIEW guarded WITH (security_barrier) AS SELECT id, tenant FROM orders WHERE tenant >= 0;
        CREATE TABLE typed (id key PRIMARY KEY, tenant int, at timestamptz(3) GENERATED ALWAYS AS (${type}_to_timestamptz(id)) STORED,
                            rounded timestamptz(0) GENERATED ALWAYS AS (id::timestamptz) STORED);
        CREATE INDEX ON typed (tenant, id DESC NULLS LAST);
        CREATE TABLE days (LIKE orders INCLUDING ALL) PARTITION BY RANGE (id);
        SELECT id_create_partitions('days', '1 day', '2026-01-01', '2026-01-15');
        CREATE TABLE indexed (LIKE orders INCLUDING GENERATED, PRIMARY KEY (id)) PARTITION BY RANGE (id);
        SELECT id_create_partitions('indexed', '1 day', '2026-01-01', '2026-01-15');
        CREATE INDEX by_tenant ON indexed_p20260105 (tenant, at);
        CREATE INDEX by_cast ON indexed_p20260106 (tenant, (id::timestamptz));
        CREATE INDEX partial ON indexed_p20260107 (tenant) WHERE at >= '2026-01-07 12:00';
        CREATE TABLE secret (LIKE orders INCLUDING ALL);
        ALTER TABLE secret ENABLE ROW LEVEL SECURITY;
        CREATE POLICY own ON secret USING (tenant::text <> 'x');
        CREATE TABLE elder (LIKE orders INCLUDING ALL);
        CREATE TABLE old (CHECK (at < '2026-01-05'), PRIMARY KEY (id)) INHERITS (elder);
        CREATE TABLE new (CHECK (at >= '2026-01-05'), PRIMARY KEY (id)) INHERITS (elder);
        INSERT INTO old SELECT id, tenant FROM orders WHERE at < '2026-01-05';
        INSERT INTO new SELECT id, tenant FROM orders WHERE at >= '2026-01-05';
        SELECT format('INSERT INTO %s SELECT id, tenant FROM orders ORDER BY id', unnest('{typed,days,indexed,secret}'::text[])) \\gexec
        CREATE TABLE moments AS SELECT timestamptz '2026-01-05 10:00' AS t;
        GRANT SELECT ON guarded, secret TO reader;
        VACUUM ANALYZE;
        SQL

    for my $table (qw(orders shown days)) {
        reads_at_most(61, "SELECT * FROM $table WHERE at $hour");
        reads_at_most(1, "SELECT * FROM $table WHERE at = '2026-01-05 10:00'");
        reads_at_most(120, "SELECT * FROM $table WHERE date '2026-01-01' >= at OR at > timestamp '2026-01-14 20:00'");
        reads_at_most(40, "SELECT * FROM $table ORDER BY at DESC LIMIT 20");
        reads_at_most(40, "SELECT * FROM $table WHERE tenant = 7 ORDER BY at DESC, id DESC LIMIT 20");
        reads_at_most(32, "SELECT min(at), max(at) FROM $table");
        reads_at_most(16, "SELECT max(at) FROM $table WHERE tenant = 7");
        reads_at_most(40, "SELECT lag(at) OVER (ORDER BY at) FROM $table LIMIT 20");
        reads_at_most(70, "SELECT * FROM moments LEFT JOIN $table ON at >= t AND at < t + interval '1 hour'");
        reads_at_most(61, 'EXECUTE w($$2026-01-05 10:00$$, $$2026-01-05 11:00$$)',
            "$generic PREPARE w(timestamptz, timestamp) AS SELECT * FROM $table WHERE at BETWEEN \$1 AND \$2;");
    }
    reads_at_most(61, "SELECT * FROM typed WHERE at $hour");
    reads_at_most(20, 'SELECT * FROM typed WHERE tenant = 7 ORDER BY id::timestamptz DESC NULLS LAST LIMIT 20');
    reads_at_most(122, "SELECT * FROM (SELECT id FROM orders UNION ALL SELECT id FROM secret) AS both_tables WHERE id::timestamptz $hour");
    reads_at_most(61, "SELECT * FROM guarded WHERE id::timestamptz $hour", 'SET ROLE reader;');
    reads_at_most(61, "SELECT * FROM secret WHERE ${type}_to_timestamptz(id) $hour", 'SET ROLE reader;');
    reads_at_most(61, "SELECT * FROM typed WHERE rounded $hour");
    reads_at_most(21, 'SELECT * FROM typed ORDER BY rounded DESC, id DESC LIMIT 20');
    is(ask('rows_read(', "SELECT * FROM orders WHERE at $hour", 'SET ulid.enable_rewrites = off;'), 20_000, 'the setting turns it off');

    reads_at_most(20, 'SELECT * FROM days ORDER BY at DESC, id DESC LIMIT 20');
    reads_at_most(2, 'SELECT min(at), max(at) FROM days');
    is(ask('tables_read(', "SELECT * FROM days WHERE at $hour"), '{days_p20260105}', 'partitions are pruned');
    is(ask(q{plan_values(path => 'strict $.** ? (@."Subplans Removed" > 0)."Subplans Removed"', query =>},
        q{SELECT * FROM days WHERE id::timestamptz < date '2026-01-03'}), '{13}', 'at the start of the run, for a date');
    is(ask('tables_read(', "SELECT * FROM elder WHERE at $hour", q{LOAD 'ulid';}), '{elder,new}', 'checks on the time still exclude a child');
    ok(ask(qq{uses_index('$_->[0]',}, "SELECT * FROM indexed WHERE tenant = 7 AND $_->[1]") eq 't', "the user's index $_->[0] stays usable")
      for ['by_tenant', q{at >= '2026-01-05' AND at < '2026-01-06'}], ['by_cast', q{id::timestamptz >= date '2026-01-06'}],
          ['partial', q{at > '2026-01-07 12:00' AND at < '2026-01-08'}];
    is(ask('tables_read(', "SELECT * FROM indexed WHERE at $hour"), '{indexed_p20260105}', 'and that table is pruned too');
    is(error_of($node, 'CREATE INDEX ON orders (tenant); CLUSTER orders USING orders_pkey;'
        . "SELECT FROM orders TABLESAMPLE SYSTEM (1) WHERE at $hour ORDER BY at"), '', 'other users of the planner are unharmed');
}
query($node, 'ALTER DATABASE postgres SET search_path = ulid, public');

query($node, 'REVOKE EXECUTE ON FUNCTION ulid_first_from FROM PUBLIC');
is(query($node, "SET ROLE reader; SELECT count(*) FROM secret WHERE at >= date '2026-01-14'"), 1281, 'a rewrite needs no new privilege');
reads_at_most(61, "SELECT * FROM orders WHERE at $hour");
query($node, 'GRANT EXECUTE ON FUNCTION ulid_first_from TO PUBLIC');

query($node, <<~'SQL');
    CREATE TABLE by_time (id ulid) PARTITION BY RANGE ((id::timestamptz));
    CREATE TABLE early PARTITION OF by_time FOR VALUES FROM (MINVALUE) TO ('2026-01-02');
    CREATE TABLE late PARTITION OF by_time DEFAULT;
    CREATE TABLE hashed (LIKE orders INCLUDING GENERATED);
    CREATE INDEX by_hash ON hashed USING hash (at);
    INSERT INTO hashed SELECT id, tenant FROM orders;
    ANALYZE hashed;
    SQL
is(ask('tables_read(', "SELECT * FROM by_time WHERE id::timestamptz $hour", q{LOAD 'ulid';}), '{late}', 'a key on the cast still prunes');
reads_at_most(1, q{SELECT * FROM hashed WHERE at = '2026-01-05 10:00'}, q{LOAD 'ulid';});

is(query($node, <<~'SQL'), 20_000, "bounds in different arms of an OR are no equality, for the user's index");
    CREATE INDEX ON hashed (at);
    SET enable_seqscan = off;
    LOAD 'ulid';
    SELECT count(*) FROM hashed WHERE at >= '2026-01-05' OR at <= '2026-01-05';
    SQL
is(query($node, <<~'SQL'), "1\n20000", 'a volatile operand is evaluated once for each row');
    CREATE SEQUENCE calls;
    SELECT count(*) FROM orders WHERE at = timestamptz '2026-01-05' + nextval('calls') * interval '0';
    SELECT currval('calls');
    SQL
is(query($node, <<~'SQL'), '2026-01-01 00:01:00+00', 'a partial index gives no order for other rows');
    CREATE TABLE partly AS SELECT id, tenant FROM orders;
    CREATE INDEX ON partly (id) WHERE tenant = 7;
    SELECT id::timestamptz FROM partly ORDER BY 1 LIMIT 1;
    SQL

# What is known of a table is cached for the connection.
is(query($node, <<~"SQL"), "61\n62", 'a column that is no longer generated is no longer the time of the id');
    CREATE TABLE thawed (LIKE orders INCLUDING ALL);
    INSERT INTO thawed SELECT id, tenant FROM orders;
    ANALYZE thawed;
    SELECT count(*) FROM thawed WHERE at $hour;
    ALTER TABLE thawed ALTER at DROP EXPRESSION;
    INSERT INTO thawed VALUES (gen_ulid('2020-01-01'), 0, '2026-01-05 10:30');
    SELECT count(*) FROM thawed WHERE at $hour;
    SQL
is(query($node, <<~"SQL"), "1\n1", "a time that is rounded to $_ digits is not taken for the id's own") for 0 .. 2;
    CREATE TEMP TABLE coarse (id ulid PRIMARY KEY, at timestamptz($_) GENERATED ALWAYS AS (id::timestamptz) STORED);
    INSERT INTO coarse VALUES (gen_ulid('2026-01-01 23:59:59.996')), (gen_ulid('2026-01-03 00:00:00.004'));
    SET enable_seqscan = off;
    SELECT count(*) FROM coarse WHERE at = '2026-01-02';
    SELECT count(*) FROM coarse WHERE at > '2026-01-02' AND at <= '2026-01-03';
    SQL

SKIP: {
    skip "this server cannot change a partition's generation expression", 3 if $version < 170_000;
    my ($open, $alterer) = map { $node->background_psql('postgres', on_error_stop => 0) } 1 .. 2;
    my $change = q{ALTER at SET EXPRESSION AS (timestamptz '2026-01-05 10:30+00')};
    is($open->query_safe("PREPARE w AS SELECT count(*) FROM days WHERE at $hour; EXECUTE w"), 61, 'a plan is cached');
    query($node, "ALTER TABLE days_p20260102 $change");
    is($open->query_safe('EXECUTE w'), 61 + 1440, 'and made again when a pruned partition gets an expression of its own');

    $alterer->query_safe("BEGIN; ALTER TABLE indexed_p20260105 $change");
    send_query($open, "SELECT count(*) FROM indexed WHERE at $hour");
    wait_for_waiters($node, 1);
    $alterer->query_safe('COMMIT');
    is($open->query_safe(''), 1440, 'a partition that is altered during the planning is scanned as it is afterwards');
    $_->quit for $open, $alterer;
}

# A uuid value plans like one of the column's own type.
for my $type (qw(ulid uuidv7)) {
    my $tenant = '017f22e2-79b0-7cc3-98c4-dc0c0c07398f';
    query($node, <<~"SQL");
        ALTER DATABASE postgres SET search_path = $type, public; SET search_path = $type, public;
        CREATE TABLE items (tenant $type, id $type, n int, PRIMARY KEY (tenant, id));
        INSERT INTO items SELECT CASE WHEN tenant < 10 THEN '$tenant' ELSE id END, id, tenant FROM orders ORDER BY 2;
        CREATE TABLE tenants (id $type PRIMARY KEY);
        INSERT INTO tenants SELECT DISTINCT tenant FROM items;
        CREATE TABLE special AS TABLE items;
        CREATE INDEX special_n ON special (n) WHERE tenant = uuid '$tenant';
        CREATE TABLE plain AS SELECT tenant::uuid, n FROM items;
        CREATE INDEX ON plain (tenant);
        CREATE SERVER $type FOREIGN DATA WRAPPER postgres_fdw
            OPTIONS (host '@{[ $node->host ]}', port '@{[ $node->port ]}', dbname 'postgres', extensions 'ulid');
        CREATE USER MAPPING FOR CURRENT_USER SERVER $type;
        CREATE FOREIGN TABLE far (tenant $type, id $type) SERVER $type OPTIONS (schema_name '$type', table_name 'items');
        VACUUM ANALYZE;
        SQL
    my $one = query($node, 'SELECT max(id)::uuid FROM tenants');
    for my $case ([20, $tenant, 'SELECT * FROM items WHERE tenant = $1 ORDER BY id DESC LIMIT 20'],
        [1, $tenant, 'SELECT max(id) FROM items WHERE $1 = tenant'],
        [2, $one, 'SELECT * FROM tenants t LEFT JOIN (SELECT tenant, sum(n) FROM items GROUP BY 1) s ON s.tenant = t.id WHERE t.id = $1'],
        [2, $one, 'SELECT * FROM tenants t LEFT JOIN (SELECT tenant, sum(n) FROM plain GROUP BY 1) s ON s.tenant = t.id WHERE t.id = $1'])
    {
        my ($most, $value, $sql) = @$case;
        reads_at_most($most, $sql =~ s/\$1/uuid '$value'/r);
        reads_at_most($most, "EXECUTE p('$value')", "$generic PREPARE p(uuid) AS $sql;");
    }
    is(ask(q{uses_index('special_n',}, "SELECT * FROM special WHERE tenant = uuid '$tenant' AND n = 3", q{LOAD 'ulid';}),
        't', 'a partial index on a uuid value stays usable');
    my $v4 = '919108f7-52d1-4320-9bac-f847db4148a8';
    is(query($node, <<~"SQL"), "0\n0\n0\n10001", 'a version 4 matches nothing, also on a foreign server');
        SELECT count(*) FROM tenants t JOIN far ON far.tenant = t.id WHERE t.id = uuid '$v4';
        $generic PREPARE p(uuid) AS SELECT count(*) FROM tenants t JOIN far ON far.tenant = t.id WHERE t.id = \$1;
        EXECUTE p('$v4');
        PREPARE q(uuid) AS SELECT count(*) FROM tenants WHERE id > \$1; EXECUTE q('$v4');
        PREPARE r(uuid) AS SELECT count(*) FROM tenants WHERE (id = \$1) IS FALSE AND id < \$1; EXECUTE r('$v4');
        SQL
    is(query($node, "EXPLAIN (VERBOSE) SELECT FROM tenants t JOIN far ON far.tenant = t.id WHERE t.id = uuid '$v4'") =~ /Remote SQL.*WHERE/ ? 1 : 0,
        $type eq 'ulid' ? 1 : 0, 'it is sent there only as a type that can hold it');
    unlike(query($node, qq{LOAD 'ulid'; EXPLAIN (VERBOSE) SELECT * FROM far WHERE id::timestamptz >= now()}), qr/first_from/,
        "a foreign table's conditions are left alone");

    # Indexes with one of uuid's classes.
    my @indexes = ('CREATE INDEX other ON rooms USING gin (id uuid_ops)', 'CREATE INDEX other ON rooms USING brin (id uuid_bloom_ops)',
        'CREATE INDEX other ON rooms USING brin (id uuid_minmax_multi_ops)',
        'ALTER TABLE rooms ADD CONSTRAINT other EXCLUDE USING gist ((id::uuid) WITH =, during WITH &&)');
    push @indexes, 'ALTER TABLE rooms ADD CONSTRAINT other PRIMARY KEY (id, during WITHOUT OVERLAPS)' if $version >= 180_000;
    for my $index (@indexes) {
        query($node, "CREATE TABLE rooms AS SELECT id, int4range(1, 5) AS during FROM orders LIMIT 2000; $index; ANALYZE rooms");
        my ($first, $second) = split /\n/, query($node, 'SELECT id FROM rooms LIMIT 2');
        for my $case ([1, "id = '$first'"], [1, "'$first' = id"], [2, "id IN ('$first', '$second')"], [1, "id ~=~ uuid '$one' OR id = '$first'"]) {
            my $sql = "SELECT count(*) FROM rooms WHERE $case->[1]";
            is(query($node, "SET enable_seqscan = off; SELECT uses_index('other', \$\$$sql\$\$), ($sql)"), "t|$case->[0]", "$index: $case->[1]");
        }
        query($node, 'DROP TABLE rooms');
    }
}

done_testing();
