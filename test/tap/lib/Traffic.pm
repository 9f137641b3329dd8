# An application that goes on, with prepared statements, until it is stopped.
package Traffic;

use strict;
use warnings;

use Carp;
use IPC::Run;
use PostgreSQL::Test::Utils;
use Test::More;

my $started = 0;

# Each script is for pgbench, and runs on so many connections. Returns once all are at work.
sub start {
    my ($class, $node, $clients, @scripts) = @_;
    my $self = bless { node => $node, name => 'traffic' . ++$started, output => '' }, $class;
    my $directory = PostgreSQL::Test::Utils::tempdir;
    append_to_file("$directory/$_", $scripts[$_]) for 0 .. $#scripts;
    $self->{pgbench} = IPC::Run::start(
        [qw(pgbench -n -Mprepared -T600), "-c$clients", (map { "-f$directory/$_" } 0 .. $#scripts),
            $node->connstr('postgres') . " application_name=$self->{name}"], '&>', \$self->{output});
    $node->poll_query_until('postgres',
        "SELECT count(*) = $clients FROM pg_stat_activity WHERE application_name = '$self->{name}' AND query <> ''")
      or croak 'the traffic has not started';
    return $self;
}

# Tests that no transaction has failed. pgbench takes SIGALRM for the end of its time.
sub none_failed {
    my ($self, $name) = @_;
    $self->{pgbench}->signal('ALRM');
    my $ended_well = $self->{pgbench}->finish;
    return ok($ended_well && $self->{output} =~ /processed: [1-9]/ && $self->{output} !~ /failed transactions: [1-9]/, $name)
      || diag $self->{output};
}

1;
