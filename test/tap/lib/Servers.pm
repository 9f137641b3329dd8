# Servers for the TAP tests, and the few things that the tests do to them again and again.
package Servers;

use strict;
use warnings;

use Exporter 'import';
use IPC::Run;
use PostgreSQL::Test::Cluster;
use PostgreSQL::Test::Utils;
use Test::More;
use Time::HiRes 'usleep';

our @EXPORT_OK = qw(new_server start_server start_planner_server id_types start_standby query error_of has_no_orphans start_pgbench
  send_query wait_for_waiters kill_server);

# Options: conf, lines for postgresql.conf; init, for Cluster::init; install_path.
sub new_server {
    my ($name, %options) = @_;
    my @install = $options{install_path} ? (install_path => $options{install_path}) : ();
    my $node = PostgreSQL::Test::Cluster->new($name, @install);
    $node->init(extra => [qw(-E UTF8 --no-locale --data-checksums)], %{ $options{init} // {} });
    $node->append_conf('postgresql.conf',
        "log_statement = none\nautovacuum = off\ntimezone = UTC\n" . ($options{conf} // ''));
    return $node;
}

# A running server with the extension. With the option clock, a FakeClock, it runs on that.
sub start_server {
    my ($name, %options) = @_;
    my $node = new_server($name, %options);
    $options{clock} ? $options{clock}->start($node) : $node->start;
    query($node, 'CREATE EXTENSION ulid');
    return $node;
}

sub id_types { return qw(ulid uuidv7 objectid typeid) }

# A running server with the helpers of the regression tests, which answer questions about plans.
sub start_planner_server {
    my ($name, $conf) = @_;
    my $node = new_server($name, conf => "jit = off\n" . ($conf // ''));
    $node->start;
    query($node, slurp_file('sql/setup.sql'));
    query($node, q{CREATE FUNCTION gen_typeid(ts timestamptz) RETURNS typeid RETURN gen_typeid('test', ts)});
    return $node;
}

sub start_standby {
    my ($primary, $clock) = @_;
    $primary->backup('base');
    my $standby = PostgreSQL::Test::Cluster->new($primary->name . '_standby');
    $standby->init_from_backup($primary, 'base', has_streaming => 1);
    $clock ? $clock->start($standby) : $standby->start;
    return $standby;
}

sub query {
    my ($node, $sql, $database) = @_;
    return $node->safe_psql($database // 'postgres', $sql);
}

# The messages, with their SQLSTATEs.
sub error_of {
    my ($node, $sql, $database) = @_;
    return ($node->psql($database // 'postgres', "\\set VERBOSITY verbose\n$sql"))[2];
}

# Tests that no row breaks a foreign key, with the function from the regression tests.
sub has_no_orphans {
    my ($node, $database) = @_;
    local $Test::Builder::Level = $Test::Builder::Level + 1;
    my ($function) = slurp_file('sql/setup.sql') =~ /^CREATE FUNCTION (orphans.*?^END \$\$;)/ms;
    return is(query($node, "CREATE FUNCTION pg_temp.$function SELECT pg_temp.orphans()", $database), 'orphans: none.', 'no foreign key has an orphan');
}

# Runs the SQL on several connections at once. finish() on the result is true if all went well.
sub start_pgbench {
    my ($node, $clients, $times, $sql) = @_;
    my $script = PostgreSQL::Test::Utils::tempdir . '/script.sql';
    append_to_file($script, $sql);
    return IPC::Run::start(
        ['pgbench', '-n', "-c$clients", '-j2', "-t$times", "-f$script", $node->connstr('postgres')]);
}

# Starts the SQL on a background connection, and does not wait for it.
sub send_query {
    my ($connection, $sql) = @_;
    $connection->query_until(qr/begun/, "\\echo begun\n$sql;\n");
    return $connection;
}

sub wait_for_waiters {
    my ($node, $count) = @_;
    return $node->poll_query_until('postgres',
        "SELECT count(*) = $count FROM pg_locks WHERE NOT granted");
}

# kill -9 for the postmaster and for each of its children.
sub kill_server {
    my ($node) = @_;
    my @children = split /\n/,
      query($node, 'SELECT pid FROM pg_stat_activity WHERE pid <> pg_backend_pid()');
    $node->kill9;
    kill 'KILL', @children;

    # Nothing may have collected the dead postmaster yet, and then its pid would seem to be in use.
    unlink $node->data_dir . '/postmaster.pid', $node->host . '/.s.PGSQL.' . $node->port . '.lock';
    usleep(200_000);
    return;
}

1;
