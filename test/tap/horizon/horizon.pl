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
      $is_portable ? () : ('gen_uuidv6()', 'bin_to_uuid(uuid_to_bin(gen_uuidv1(), true))', 'gen_objectid()', 'gen_monotonic_ulid()');
    is(query($node, q{CALL id_horizon('other', 42); CALL id_horizon('other', text 'any type')}), "42\nany type", 'it returns its argument');

    as_superuser($node, <<~'SQL');
        CREATE ROLE stranger LOGIN;
        CREATE FOREIGN DATA WRAPPER nowhere;
        CREATE SERVER far FOREIGN DATA WRAPPER nowhere;
        CREATE TABLE sharded (id ulid) PARTITION BY RANGE (id);
        CREATE FOREIGN TABLE shard PARTITION OF sharded DEFAULT SERVER far;
        GRANT SELECT ON sharded, shard TO PUBLIC;
        SQL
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
