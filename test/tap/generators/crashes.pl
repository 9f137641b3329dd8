# kill -9 during concurrent inserts loses no committed row, and harms no index or generator.
use strict;
use warnings;

use IPC::Run;
use PostgreSQL::Test::Utils;
use Servers qw(start_server query kill_server);
use Test::More;

my $node = start_server('crashes', conf => "restart_after_crash = on\nulid.snowflake_node = 1");
query($node, <<~'SQL');
    CREATE EXTENSION amcheck;
    CREATE TABLE rows (id ulid PRIMARY KEY DEFAULT gen_ulid(), v uuidv7 UNIQUE DEFAULT gen_uuidv7(),
                       o objectid UNIQUE DEFAULT gen_objectid(), s bigint UNIQUE DEFAULT gen_snowflake(),
                       writer int DEFAULT pg_backend_pid());
    SQL
my $script = PostgreSQL::Test::Utils::tempdir . '/inserts.sql';
append_to_file($script, "INSERT INTO rows SELECT FROM generate_series(1, 10) RETURNING id;\n" x 100_000);

# psql prints an id only once its transaction has committed.
sub crash_while_writing {
    my ($name, $crash) = @_;
    query($node, 'TRUNCATE rows');
    my $log_start = -s $node->logfile;
    my @outputs = map { "$script.$name.$_" } 1 .. 3;
    my @psql = (qw(psql -XAtq -v ON_ERROR_STOP=1 -f), $script, $node->connstr('postgres'));
    my @writers = map { IPC::Run::start(\@psql, '>', $_) } @outputs;
    ok($node->poll_query_until('postgres', 'SELECT count(DISTINCT writer) = 3 AND count(*) > 3000 FROM rows'),
        "$name: three writers are at work");
    $crash->();
    is((grep { $_->finish } @writers), 0, "$name: all are cut off");
    $node->wait_for_log(qr/automatic recovery in progress.*ready to accept connections/s, $log_start);

    my @committed = map { split /\n/, slurp_file($_) } @outputs;
    my $list = join ',', @committed;
    cmp_ok(scalar @committed, '>', 2000, "$name: many rows were acknowledged");
    is(query($node, "SELECT count(*) FROM rows WHERE id = ANY ('{$list}')"), scalar @committed, "$name: each is there");
    is(query($node, <<~'SQL'), "t\n4", "$name: the generators go on, and the indexes are sound");
        INSERT INTO rows DEFAULT VALUES RETURNING (id, v, s) > (SELECT max(id), max(v), max(s) FROM rows);
        SELECT count(bt_index_parent_check(indexrelid, true, true)) FROM pg_index WHERE indrelid = 'rows'::regclass;
        SQL
    return;
}

crash_while_writing('backend', sub { kill 'KILL', query($node, 'SELECT min(writer) FROM rows') });
crash_while_writing('postmaster', sub { kill_server($node); $node->start });

done_testing();
