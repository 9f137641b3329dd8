# A clock for one server, which a test can step or freeze, through libfaketime.
package FakeClock;

use strict;
use warnings;

use Carp;
use PostgreSQL::Test::Utils;

sub new {
    my ($class, $setting) = @_;
    my $self = bless { file => PostgreSQL::Test::Utils::tempdir . '/clock' }, $class;
    $self->set($setting // '+0');
    return $self;
}

# An offset from the real time, such as -5 (seconds), -1h or +1y, or a time to stand still at.
sub set {
    my ($self, $setting) = @_;
    append_to_file("$self->{file}.new", "$setting\n");
    rename "$self->{file}.new", $self->{file} or croak "cannot set the clock: $!";
    return;
}

# A checkpointer that has seen the clock years away computes a timeout that overflows, and fails an assertion
# in WaitEventSetWait(). So it sleeps through such steps.
sub pause_checkpointer {
    my ($self, $node) = @_;
    my $process = q{FROM pg_stat_activity WHERE backend_type = 'checkpointer'};
    $node->poll_query_until('postgres', "SELECT wait_event = 'CheckpointerMain' $process") or croak 'the checkpointer is never idle';
    $self->{checkpointer} = $node->safe_psql('postgres', "SELECT pid $process");
    kill STOP => $self->{checkpointer} or croak "cannot pause the checkpointer: $!";
    return;
}

sub resume_checkpointer {
    my ($self) = @_;
    kill CONT => delete $self->{checkpointer} or croak "cannot resume the checkpointer: $!";
    return;
}

sub start {
    my ($self, $node) = @_;
    my ($library) = run_command([qw(faketime -f +0 printenv LD_PRELOAD)]);
    croak 'faketime does not work' unless $library;
    local @ENV{qw(LD_PRELOAD FAKETIME_TIMESTAMP_FILE FAKETIME_NO_CACHE FAKETIME_DONT_FAKE_MONOTONIC TZ)}
      = ($library, $self->{file}, 1, 1, 'UTC');
    $node->start;
    return;
}

1;
