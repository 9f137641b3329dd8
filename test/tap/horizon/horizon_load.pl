# Eight writers commit late or roll back. A plain reader loses rows, and one with the horizon none.
use strict;
use warnings;

use Editions 'for_each_edition';
use Servers qw(query start_pgbench);
use Test::More;

# For each column: its type, its default, and the generator of the horizon, if that is another.
my ($node, %keys);

sub start_reader {
    my ($key, $kind) = @_;
    my ($wait, $limit) = $kind eq 'plain' ? ('', '') : ("CALL id_horizon('outbox', horizon);", "AND $key < horizon");
    return start_pgbench($node, 1, 1, <<~"SQL");
        DO \$\$
        DECLARE
            position outbox.$key%TYPE := (SELECT $key FROM outbox WHERE n = 1);
            horizon outbox.$key%TYPE;
            row outbox;
            is_last boolean;
        BEGIN
            INSERT INTO seen VALUES ('$kind $key', 1);
            LOOP
                is_last := EXISTS (TABLE finished);
                horizon := @{[ $keys{$key}[-1] ]};
                $wait
                FOR row IN SELECT * FROM outbox WHERE $key > position $limit ORDER BY $key LOOP
                    INSERT INTO seen VALUES ('$kind $key', row.n);
                    position := row.$key;
                END LOOP;
                COMMIT;
                EXIT WHEN is_last;
                PERFORM pg_sleep(0.005);
            END LOOP;
        END \$\$
        SQL
}

sub test_edition {
    ($node, my $is_portable) = @_;
    %keys = (u => ['ulid', 'gen_ulid()'], v => ['uuid', 'gen_uuidv7()']);
    %keys = (%keys, s => ['bigint', 'gen_snowflake()'], q => ['bigint', q{nextval('numbers')}]) if !$is_portable;
    $keys{c} = ['uuid', 'uuidv7()', 'gen_uuidv7()'] if query($node, 'SHOW server_version_num') >= 180_000;
    query($node, <<~"SQL");
        CREATE SEQUENCE numbers;
        CREATE TABLE outbox (n bigint GENERATED ALWAYS AS IDENTITY,
                             @{[ join ', ', map { "$_ $keys{$_}[0] UNIQUE DEFAULT $keys{$_}[1]" } keys %keys ]});
        INSERT INTO outbox DEFAULT VALUES;
        CREATE TABLE seen (reader text, n bigint);
        CREATE TABLE finished ();
        SQL

    my @readers = map { (start_reader($_, 'plain'), start_reader($_, 'horizon')) } keys %keys;
    ok($node->poll_query_until('postgres', 'SELECT count(*) = ' . @readers . ' FROM seen'), 'the readers are polling');
    ok(start_pgbench($node, 8, 150, <<~'SQL')->finish, 'the writers have finished');
        \set delay random(0, 20)
        BEGIN;
        INSERT INTO outbox SELECT FROM generate_series(1, 3);
        \sleep :delay ms
        \if :delay % 7 = 0
        ROLLBACK;
        \else
        COMMIT;
        \endif
        SQL
    query($node, 'INSERT INTO finished DEFAULT VALUES');
    is((grep { $_->finish } @readers), scalar @readers, 'and so have the readers');

    my $committed = query($node, 'SELECT count(*) FROM outbox');
    for my $key (sort keys %keys) {
        cmp_ok(query($node, "SELECT count(*) FROM seen WHERE reader = 'plain $key'"), '<', $committed, "$keys{$key}[1]: a plain reader loses rows");
        is(query($node, "SELECT count(*), count(DISTINCT outbox.n) FROM seen LEFT JOIN outbox USING (n) WHERE reader = 'horizon $key'"),
            "$committed|$committed", "$keys{$key}[1]: with the horizon, each is read exactly once");
    }
    return;
}

for_each_edition(\&test_edition, conf => "ulid.snowflake_node = 1\nmax_connections = 30");
done_testing();
