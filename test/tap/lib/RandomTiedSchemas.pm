# Makes up a schema like RandomSchemas, but `at` is an ordinary column. A CHECK of id_time_within()
# ties it to the id, or only seems to. The rows lie at the very edge of the distance, and beyond it.
package RandomTiedSchemas;

use strict;
use warnings;

use parent 'RandomSchemas';

use RandomValues qw(pick chance offsets time_at);

sub choose_time {
    my ($self) = @_;
    $self->{type} = 'uuid' if !$self->{is_tricky} && chance(0.3);
    $self->{storage} = 'ORDINARY';
    $self->{time} = 'at';
    $self->{is_local} = chance(0.5);
    $self->{time_type} = $self->{is_local} ? 'timestamp' : 'timestamptz';
    $self->{distance} = pick(0, 1, 1000, 1_000_000, 1_000_000, 3_600_000_000, 86_400_000_000);
    $self->{others_before} = chance(0.5) ? $self->{base} + pick(-60_000, 0, 0, 1000) : undef;
    return;
}

sub time_column { my ($self) = @_; return "at $self->{time_type}" }

# In microseconds from an id's time.
sub edge { my ($self) = @_; return $self->{distance} * pick(-1, 0, 0, 1) }

sub written_time {
    my ($self, $millis) = @_;
    return pick('NULL', q{'infinity'}, q{'-infinity'}) if chance(0.03);
    return $self->own_time($self->{base} + pick(offsets)) if chance(0.1);
    return $self->own_time($millis, $self->edge + pick(-1, (0) x 6, 1));
}

# A partition may have other arguments than its siblings.
sub a_proof {
    my ($self) = @_;
    my ($distance, $others) = ($self->{distance} * pick((1) x 9, 60), chance(0.1) ? $self->{base} + 1000 : $self->{others_before});
    my $more = defined $others ? ', ' . pick('', 'others_before => ') . time_at($others) : '';
    my $call = "id_time_within(id, at, '@{[ sprintf '%.6f', $distance / 1e6 ]} s'$more)";
    return pick(($call) x 12, "$call OR k = 0", "$call AND n <> 0", "id_time_within(id, at, k * interval '1 hour')");
}

sub may_check_version { return 0 }

sub partition_key {
    my ($self) = @_;
    return $self->SUPER::partition_key if chance(0.5);
    my @columns = @{ pick((['at']) x 6, [qw(tenant at)], [qw(at k)], [qw(at id)]) };
    my @bounds = $self->range_bounds(@columns);
    return ('RANGE (' . join(', ', @columns) . ')', @bounds, !@bounds || chance(0.5) ? 'DEFAULT' : ());
}

1;
