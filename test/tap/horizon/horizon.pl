# id_horizon(), in both editions: who is waited for, who is not, and what is refused.
use strict;
use warnings;

use Editions qw(for_each_edition as_superuser);
use Servers qw(start_standby query error_of send_query wait_for_waiters);
use Test::More;

my $node;

sub horizon { my ($table) = @_; return "CALL id_horizon('$table', gen_ulid())" }
sub waits { my ($table) = @_; return error_of($node, 'SET lock_timeout = 50; ' . horizon($table)) =~ /55P03/ ? 1 : 0 }

# The extension waits for a lock, and the portable edition sleeps.
sub wait_for_horizons {
    my ($count) = @_;
    return $node->poll_query_until('postgres', "SELECT count(*) = $count FROM pg_stat_activity WHERE wait_event_type = 'Lock' OR wait_event = 'PgSleep'");
}

# Whatever the generator, its next id lies above the greatest one of the horizon's tick.
sub test_other_ids {
    query($node, <<~'SQL');
        CREATE EXTENSION ulid_typeid;
        CREATE TABLE flakes (id bigint DEFAULT gen_snowflake(1420070400000)); CREATE TABLE by_trigger (id bigint);
        CREATE FUNCTION stays_below(source regclass, horizon anyelement, generator text) RETURNS boolean LANGUAGE plpgsql AS $$
        DECLARE is_above boolean;
        BEGIN
            CALL id_horizon(source, horizon);
            EXECUTE 'SELECT ' || generator || ' > $1' INTO is_above USING horizon;
            RETURN is_above;
        END $$;
        SQL
    for my $case ([100, 'flakes', 'snowflake_ceil(clock_timestamp(), 1420070400000)', 'gen_snowflake(1420070400000)'],
        [100, 'by_trigger', 'snowflake_ceil(clock_timestamp(), 1420070400000)', 'gen_snowflake(1420070400000)'],
        [100, 'by_trigger', 'snowflake_ceil(clock_timestamp())', 'gen_snowflake()'],
        [100, 'other', 'ulid_ceil(clock_timestamp())::text', 'gen_ulid()::text'], [100, 'other', 'ulid_ceil(clock_timestamp())::bytea', 'gen_ulid()::bytea'],
        [100, 'other', 'typeid_ceil(clock_timestamp())', q{gen_typeid('a')}], [1, 'other', q{gen_typeid('a')::text}, q{gen_typeid('a')::text}],
        [2, 'other', 'objectid_ceil(clock_timestamp())', 'gen_objectid()'], [1, 'other', 'objectid_to_xid(objectid_ceil(clock_timestamp()))', 'gen_xid()'])
    {
        my ($times, $table, $horizon, $generator) = @$case;
        is(query($node, "SET ulid.snowflake_node = 1; SELECT bool_and(stays_below('$table', $horizon, \$\$$generator\$\$)) FROM generate_series(1, $times)"),
            't', "on $table, $generator comes after $horizon");
    }
    like(error_of($node, "CALL id_horizon('$_->[0]', snowflake_floor(now() + '1 min', $_->[1]))"), qr/22023.*in the future/, "a future Snowflake id is refused for $_->[0]")
      for ['flakes', 1_420_070_400_000], ['by_trigger', 1_288_834_974_657];
    like(error_of($node, "SELECT count(*) FROM $_->[0] WHERE (SELECT stays_below('$_->[1]', gen_ulid(), 'gen_ulid()'))"), qr/55006.*inside a query/,
        "so is a call for $_->[1] inside a query that reads $_->[0]") for [qw(events events)], [qw(part events)], [qw(events part)];
    return is(error_of($node, q{BEGIN; SELECT FROM events; SELECT stays_below('events', gen_ulid(), 'gen_ulid()')}), '', 'but not one after such a query');
}

sub test_edition {
    ($node, my $is_portable) = @_;
    query($node, <<~'SQL');
        CREATE TABLE events (id ulid PRIMARY KEY DEFAULT gen_ulid(), n int) PARTITION BY RANGE (id);
        CREATE TABLE middle PARTITION OF events DEFAULT PARTITION BY RANGE (id);
        CREATE TABLE part PARTITION OF middle DEFAULT;
        CREATE VIEW simple AS TABLE events;
        CREATE VIEW triggered AS TABLE events;
        ALTER VIEW triggered ALTER id SET DEFAULT gen_ulid();
        CREATE FUNCTION pass_on() RETURNS trigger LANGUAGE plpgsql AS
            'BEGIN PERFORM pg_advisory_xact_lock(1); INSERT INTO events SELECT NEW.*; RETURN NEW; END';
        CREATE TRIGGER pass_on INSTEAD OF INSERT ON triggered FOR EACH ROW EXECUTE FUNCTION pass_on();
        CREATE TABLE other (n int);
        CREATE VIEW reading AS SELECT * FROM other WHERE n NOT IN (SELECT n FROM events);
        CREATE MATERIALIZED VIEW stored AS SELECT id FROM events;
        CREATE UNIQUE INDEX ON stored (id);
        CREATE VIEW ruled AS TABLE reading;
        CREATE RULE anywhere AS ON INSERT TO ruled DO INSTEAD SELECT pg_sleep(0);
        SQL
    query($node, 'CREATE DATABASE copy TEMPLATE postgres');
    my ($writer, $reader, $second) = map { $node->background_psql('postgres') } 1 .. 3;

    my $insert = 'INSERT INTO events (n) VALUES (1)';
    my @writes = ($insert, 'INSERT INTO part (n) VALUES (1)', 'INSERT INTO simple (n) VALUES (1)', 'INSERT INTO ruled VALUES (1)',
        "SAVEPOINT s; $insert; RELEASE s", "COPY events (n) FROM stdin;\n1\n\\.\nSELECT",
        "DO 'BEGIN $insert; EXCEPTION WHEN others THEN END'");
    push @writes, 'MERGE INTO events USING (SELECT) AS s ON false WHEN NOT MATCHED THEN INSERT (n) VALUES (1)'
      if query($node, 'SHOW server_version_num') >= 150_000;
    for my $write (@writes) {
        $writer->query_safe("BEGIN; $write");
        is(waits('events') . waits('part'), '11', 'it waits for ' . ($write =~ s/\n.*//sr));
        $writer->query_safe('ROLLBACK');
    }
    for my $harmless ('SELECT FROM events FOR UPDATE', 'ANALYZE events', 'LOCK events IN SHARE UPDATE EXCLUSIVE MODE',
        'INSERT INTO reading VALUES (1)', 'REFRESH MATERIALIZED VIEW CONCURRENTLY stored',
        'INSERT INTO other VALUES (1)', "SAVEPOINT s; $insert; ROLLBACK TO s")
    {
        $writer->query_safe("BEGIN; $harmless");
        is(waits('events'), 0, "but not for $harmless");
        $writer->query_safe('ROLLBACK');
    }

    my $elsewhere = $node->background_psql('copy');
    is($elsewhere->query_safe("BEGIN; $insert RETURNING tableoid"), query($node, q{SELECT 'part'::regclass::oid}), 'another database has the same OIDs');
    is(waits('events'), 0, 'and its writers are not waited for');
    $elsewhere->quit;

    # These have drawn an id, and are held up before they lock the partition.
    for my $write ('INSERT INTO triggered (n) VALUES (1)', q{INSERT INTO events SELECT gen_ulid(), length(pg_advisory_xact_lock(1)::text)}) {
        $second->query_safe('SELECT pg_advisory_lock(1)');
        send_query($writer, $write);
        ok(wait_for_waiters($node, 1) && waits('part'), "it waits for the start of $write");
        $second->query_safe('SELECT pg_advisory_unlock(1)');
        $writer->query_safe('');
    }

    my $id = $writer->query_safe("BEGIN; $insert RETURNING id");
    send_query($_, horizon('events') . " \\gset\nSELECT count(*) FROM events WHERE id = '$id' AND id < :'next_id'") for $reader, $second;
    ok(wait_for_horizons(2), 'two readers wait at once');
    my $later = $node->background_psql('postgres');
    ok($id = $later->query_safe("BEGIN; $insert RETURNING id"), 'and block no writer');
    $writer->query_safe('COMMIT');
    is($reader->query_safe('') . $second->query_safe(''), '11', 'both then see the row, without waiting for a later writer');
    like(error_of($node, 'SET statement_timeout = 50; ' . horizon('events')), qr/57014/, 'the wait can be cancelled');

    send_query($reader, <<~"SQL");
        DO \$\$ DECLARE next ulid := gen_ulid(); BEGIN
            CALL id_horizon('events', next);
            ASSERT EXISTS (SELECT FROM events WHERE id = '$id' AND id < next);
        END \$\$
        SQL
    ok(wait_for_horizons(1), 'PL/pgSQL waits');
    $later->query_safe('ALTER TABLE events ADD extra int; COMMIT');
    is($reader->query_safe('SELECT 1'), 1, 'for a writer that goes on to alter the table, and reads with a new snapshot');

    # The reader has its locks and its plan from before, so nothing but the horizon tells it of the new partition.
    query($node, <<~'SQL');
        CREATE TABLE tenants (tenant int, id ulid DEFAULT gen_ulid()) PARTITION BY LIST (tenant);
        CREATE TABLE first PARTITION OF tenants FOR VALUES IN (1);
        CREATE TABLE second (LIKE tenants);
        SQL
    my $count_below = <<~'SQL';
        CREATE FUNCTION pg_temp.count_below() RETURNS bigint LANGUAGE plpgsql AS $$
        DECLARE next ulid := gen_ulid();
        BEGIN
            CALL id_horizon('tenants', next);
            RETURN (SELECT count(*) FROM tenants);
        END $$;
        SQL
    $reader->query_safe("$count_below BEGIN; SELECT FROM pg_constraint WHERE oid = 1; SELECT pg_temp.count_below() FROM generate_series(1, 7)");
    $writer->query_safe('BEGIN; ALTER TABLE tenants ATTACH PARTITION second FOR VALUES IN (2); INSERT INTO tenants VALUES (1), (2)');
    send_query($reader, 'SELECT pg_temp.count_below(); COMMIT');
    ok(wait_for_horizons(1), 'a reader with a cached plan waits for a writer that has attached a partition');
    $writer->query_safe('COMMIT');
    is($reader->query_safe(''), 2, "and then sees that partition's row too");
    $_->quit for $writer, $reader, $second, $later;

    query($node, "BEGIN; $insert; PREPARE TRANSACTION 'late'");
    ok(waits('events'), 'it waits for a prepared transaction');
    $node->restart;
    $reader = send_query($node->background_psql('postgres'), horizon('events'));
    ok(wait_for_horizons(1), 'after a restart too');
    query($node, q{COMMIT PREPARED 'late'});
    like($reader->query_safe(''), qr/^\w{26}$/, 'until that commits');
    $reader->quit;

    is(query($node, <<~'SQL'), 't', 'when it returns, the clock has left the millisecond of the id');
        CREATE FUNCTION pg_temp.has_left() RETURNS boolean LANGUAGE plpgsql AS $$
        DECLARE next uuid := uuidv7_ceil(clock_timestamp());
        BEGIN
            CALL id_horizon('other', next);
            RETURN uuidv7_floor(clock_timestamp()) > next;
        END $$;
        SELECT bool_and(pg_temp.has_left()) FROM generate_series(1, 100);
        SQL
    is(error_of($node, "CALL id_horizon('other', $_)"), '', "it takes $_") for q{ulid_to_uuid(gen_ulid())}, q{uuidv7_floor('epoch')},
      $is_portable ? () : ('gen_uuidv6()', 'bin_to_uuid(uuid_to_bin(gen_uuidv1(), true))', 'gen_objectid()', 'gen_monotonic_ulid()',
        q{bin_to_uuid(uuid_to_bin('c2326b00-9414-11ec-b3c8-9f6bdeced846', true))});  # the swap puts a 6 in the version's place
    is(query($node, <<~'SQL'), "1\n2\n1\n01GV5PA9EQG7D82Q3Y4PKBZSYV", 'it returns a number of the table\'s sequence, and an id as text');
        CREATE TABLE counted (id bigserial); CREATE SEQUENCE loose; CREATE TABLE named (id int DEFAULT nextval('loose'));
        CREATE TABLE cached (id bigint GENERATED ALWAYS AS IDENTITY (CACHE 20));
        CALL id_horizon('counted', nextval('counted_id_seq')); CALL id_horizon('counted', nextval('counted_id_seq')::int);
        CALL id_horizon('named', nextval('loose')); CALL id_horizon('other', text '01GV5PA9EQG7D82Q3Y4PKBZSYV');
        SQL
    test_other_ids() if !$is_portable;

    as_superuser($node, <<~'SQL');
        CREATE ROLE stranger LOGIN;
        CREATE FOREIGN DATA WRAPPER nowhere;
        CREATE SERVER far FOREIGN DATA WRAPPER nowhere;
        CREATE TABLE sharded (id ulid) PARTITION BY RANGE (id);
        CREATE FOREIGN TABLE shard PARTITION OF sharded DEFAULT SERVER far;
        CREATE TABLE copied (id ulid) PARTITION BY RANGE (id);
        CREATE TABLE copied_part PARTITION OF copied DEFAULT;
        GRANT SELECT ON sharded, shard, copied TO PUBLIC;
        SQL
    query($node, 'CREATE TABLE copied_part (id ulid); CREATE PUBLICATION copies FOR TABLE copied_part', 'copy');
    as_superuser($node, "CREATE SUBSCRIPTION copies CONNECTION '@{[ $node->connstr('copy') =~ s/'//gr ]}' PUBLICATION copies WITH (create_slot = false, enabled = false)");
    for my $case (
        ['BEGIN ISOLATION LEVEL REPEATABLE READ; ' . horizon('events'), qr/25000.*READ COMMITTED.*HINT/s],
        ['BEGIN ISOLATION LEVEL SERIALIZABLE; ' . horizon('events'), qr/25000.*READ COMMITTED.*HINT/s],
        ["BEGIN; $insert; " . horizon('part'), qr/25000.*has written to.*HINT/s],
        [q{CALL id_horizon('events', NULL::ulid)}, qr/22004.*HINT/s],
        ['CALL id_horizon(NULL, gen_ulid())', qr/22004.*HINT/s],
        [horizon('simple'), qr/42809.*not a table.*HINT/s],
        [horizon('shard'), qr/42809.*not a table.*HINT/s],
        [horizon('sharded'), qr/42809.*foreign.*HINT/s],
        [q{CALL id_horizon('events', uuid '919108f7-52d1-4320-9bac-f847db4148a8')}, qr/22023.*in the future.*HINT/s],
        [q{CALL id_horizon('events', ulid_floor(now() + interval '1 min'))}, qr/22023.*in the future/],
        [q{CALL id_horizon('other', ulid_floor(now() + interval '1 min')::text)}, qr/22023.*in the future/],
        [q{CALL id_horizon('other', text 'zzz')}, qr/22023.*not an ordered id/],
        [q{CALL id_horizon('other', now())}, qr/22023.*not an ordered id/],
        [q{CALL id_horizon('counted', 1000)}, qr/22023.*not been drawn from a sequence/],
        [q{CALL id_horizon('counted', 1000000000000000)}, qr/22023.*not been drawn from a sequence/],
        [q{CALL id_horizon('other', nextval('loose'))}, qr/22023.*not been drawn from a sequence/],
        [q{CALL id_horizon('cached', nextval('cached_id_seq'))}, qr/55000.*does not give its numbers in order.*CACHE 1/s],
        [horizon('copied'), qr/42809.*subscription writes/s],
        [horizon('1'), qr/42P01/],
        ["\\connect - stranger\n" . horizon('events'), qr/42501/],
        [q{SELECT id_horizon('events', gen_ulid())}, qr/is a procedure/])
    {
        like(error_of($node, $case->[0]), $case->[1], "refused: $case->[0]");
    }
    is(error_of($node, "GRANT SELECT ON events TO stranger;\n\\connect - stranger\nBEGIN READ ONLY; " . horizon('events')), '', 'SELECT is enough');
    like(error_of(start_standby($node), horizon('events')), qr/0A000.*standby.*HINT/s, 'a standby refuses');
    return;
}

for_each_edition(\&test_edition, init => { allows_streaming => 1 }, conf => 'max_prepared_transactions = 2');
done_testing();
