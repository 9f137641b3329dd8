# What docs/sharding.md says of TimescaleDB and pg_partman, and the planner beside hypopg.
use strict;
use warnings;

use Plans 'partitions_read';
use Servers qw(start_server query error_of);
use Test::More;

my $node = start_server('partitioners', conf => "shared_preload_libraries = 'timescaledb, hypopg'\ntimescaledb.telemetry_level = off");
query($node, <<~'SQL');
    SET client_min_messages = error;
    CREATE EXTENSION timescaledb; CREATE EXTENSION pg_partman; CREATE EXTENSION hypopg;
    CREATE TABLE times AS SELECT generate_series(timestamptz '2026-01-01', '2026-01-10 23:59', '1 min') AS t;
    CREATE TABLE native (id ulid PRIMARY KEY);
    CREATE TABLE plain (id uuid PRIMARY KEY DEFAULT gen_uuidv7());
    CREATE TABLE ranged (id ulid NOT NULL) PARTITION BY RANGE (id);
    CREATE TABLE ranged_plain (id uuid NOT NULL DEFAULT gen_uuidv7()) PARTITION BY RANGE (id);
    SQL
sub chunks_read { my ($sql) = @_; return scalar(() = query($node, "EXPLAIN $sql") =~ / on _hyper_\w+_chunk/g) }

like(error_of($node, q{SELECT create_hypertable('native', by_range('id', interval '1 day'))}), qr/ERROR/, 'TimescaleDB refuses our types');
query($node, q{SELECT create_hypertable('plain', by_range('id', interval '1 day')); INSERT INTO plain SELECT gen_uuidv7(t) FROM times});
my $late = q{SELECT count(*) FROM plain WHERE id >= uuidv7_floor('2026-01-10')::uuid};
is(query($node, $late), 1440, 'it takes a uuid column with our generator');
cmp_ok(chunks_read($late), '<=', 2, 'and skips its chunks');

query($node, q{CREATE TABLE unused (LIKE plain INCLUDING ALL); SELECT create_hypertable('unused', by_range('id', interval '1 day'))});
for my $table (qw(plain unused)) {
    like(error_of($node, "CALL id_expire('$table', keep => '1 day')"), qr/42809.*TimescaleDB/s, "id_expire refuses the hypertable $table");
    like(error_of($node, "SELECT id_partition_table('$table', '1 day', '1 day')"), qr/55000.*parent or children|0A000.*hypertables/s,
        'and so does id_partition_table');
}

query($node, <<~'SQL');
    SELECT create_hypertable('native', by_range('id', interval '1 day', partition_func => 'ulid_to_timestamptz'));
    INSERT INTO native SELECT gen_ulid(t) FROM times;
    SQL
for my $time (q{>= '2026-01-10'}, q{< '2026-01-02 00:00:00.0005'}, q{= '2026-01-05'}) {
    is(query($node, "SELECT count(*) FROM native WHERE id::timestamptz $time"), query($node, "SELECT count(*) FROM times WHERE t $time"),
        "with partition_func it takes ours, and a filter on the cast, $time, is right");
}
is(query($node, q{SELECT count(*) FROM native WHERE id < ulid_ceil('2026-01-02')}), 1440, 'but its pruning of id < x loses a row of 1441');

like(error_of($node, q{SELECT create_parent('public.ranged', 'id', '1 day')}), qr/ERROR/, 'pg_partman refuses our types');
is(query($node, <<~'SQL'), "t\nf", 'and takes a uuid column with our generator');
    SELECT create_parent('public.ranged_plain', 'id', '1 day', p_time_encoder => 'public.uuid7_time_encoder',
                         p_time_decoder => 'public.uuid7_time_decoder');
    INSERT INTO ranged_plain DEFAULT VALUES RETURNING tableoid::regclass::text ~ 'default';
    SQL

query($node, <<~'SQL');
    CREATE TABLE managed (id uuid DEFAULT gen_uuidv7(), at timestamp NOT NULL, PRIMARY KEY (id, at), CHECK (id_time_within(id, at, '1 hour')))
        PARTITION BY RANGE (at);
    SELECT create_parent('public.managed', 'at', '1 day', p_premake => 10);
    INSERT INTO managed SELECT gen_uuidv7(t), t + interval '1 hour' * (random() * 2 - 1)
    FROM generate_series(now() - interval '15 days', now() + interval '15 days', '20 min') AS t;
    CALL run_maintenance_proc();
    SQL
Plans::use_server($node);
my $today = query($node, q{SELECT id FROM managed WHERE at >= current_date + time '12:00' ORDER BY at LIMIT 1});
like(join(' ', partitions_read("SELECT FROM managed WHERE id = '$today'", q{LOAD 'ulid';})), qr/^managed_p\d+$/, "a tied table of pg_partman's is pruned by the id");
is(query($node, <<~'SQL'), 't|t', 'and each row is found by its id, in the default partition too');
    LOAD 'ulid';
    SELECT bool_and(EXISTS (SELECT FROM managed WHERE id = m.id OFFSET 0)), bool_or(tableoid = 'managed_default'::regclass) FROM managed AS m;
    SQL
is(query($node, <<~'SQL'), 't', 'id_expire serves that table');
    SET TimeZone = 'UTC';
    CALL id_expire('managed', keep => '5 days', time_column => 'at') \gset
    SELECT min(at) BETWEEN now() - interval '121 hours' AND now() - interval '117 hours' FROM managed;
    SQL

query($node, 'CREATE TABLE unindexed AS SELECT gen_ulid(t) AS id FROM times; ANALYZE unindexed');
like(query($node, <<~'SQL'), qr/Index Only Scan Backward using "<\d+>btree_unindexed_id".*Index Cond/s, "hypopg's indexes serve the time too");
    LOAD 'ulid';
    SELECT hypopg_create_index('CREATE INDEX ON unindexed (id)');
    EXPLAIN SELECT * FROM unindexed WHERE id::timestamptz < '2026-01-02' ORDER BY id::timestamptz DESC LIMIT 5;
    SQL

done_testing();
