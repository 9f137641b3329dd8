# The part of RandomSchemas that makes up partition keys and their bounds.
package RandomPartitionKeys;

use strict;
use warnings;

use List::Util 'uniq';
use RandomValues qw(pick chance offsets id_at);

# Sorted bounds for one column of a range key, between MINVALUE and MAXVALUE.
sub values_of {
    my ($self, $column) = @_;
    return ('MINVALUE', 0 .. 3, 'MAXVALUE') if $column !~ /^(id|at)$/;
    my @offsets = grep { $_ % 1000 == 0 || $self->{type} ne 'objectid' } grep { abs() < 1500 || chance(0.2) } offsets;
    return ('MINVALUE', (map { $self->own_time($self->{base} + $_) } @offsets), 'MAXVALUE') if $column ne 'id';
    @offsets = (0, 1000) if $self->{is_tricky} && chance(0.7);
    return ('MINVALUE', (map { my $at = $self->{base} + $_; map { id_at($self->{type}, $at, $_) } 0, 2 } @offsets), 'MAXVALUE');
}

sub range_bounds {
    my ($self, @columns) = @_;
    my @values = map { [$self->values_of($_)] } @columns;
    my $first = @{ $values[0] } > 6 && @columns > 1 ? [map { int rand @{ $values[0] } } 1 .. 3] : [0 .. $#{ $values[0] }];
    my @places = map { [pick(@$first), map { pick(0, $#$_, (int rand @$_) x 2) } @values[ 1 .. $#values ]] } 0 .. 1 + rand 5;
    push @places, map { [$places[0][0], $_] } 0, $#{ $values[1] } if @values > 1 && chance(0.5);
    push @places, [map { 0 } @values] if chance(0.5);
    push @places, [map { $#$_ } @values] if chance(0.5);
    my @bounds;
    for my $place (sort { $a->[0] <=> $b->[0] || ($a->[1] // 0) <=> ($b->[1] // 0) } @places) {
        my @bound = map { $values[$_][ $place->[$_] ] } 0 .. $#values;
        @bound = ($bound[0]) x @bound if $bound[0] =~ /VALUE$/;
        push @bounds, '(' . join(', ', @bound) . ')';
    }
    @bounds = uniq @bounds;
    return map { "FROM $bounds[$_ - 1] TO $bounds[$_]" } grep { chance(0.85) } 1 .. $#bounds;
}

# All bounds are of version 7, so they have the same order under this class.
sub v7_last_key {
    my ($self) = @_;
    my @columns = @{ pick((['id']) x 5, [qw(tenant id)], [qw(id k)]) };
    my @bounds = $self->range_bounds(@columns);
    return ('RANGE (' . join(', ', map { s/^id$/id uuid_v7_last_ops/r } @columns) . ')', @bounds, !@bounds || chance(0.4) ? 'DEFAULT' : ());
}

sub partition_key {
    my ($self) = @_;
    return $self->v7_last_key if $self->{type} eq 'uuid' && chance(0.35);
    my $key = $self->{is_tricky} ? pick('RANGE (id)', 'RANGE (tenant, id)', 'RANGE (id, k)') : pick(('RANGE (id)') x 6, ('RANGE (tenant, id)') x 3, ('RANGE (id, k)') x 2, 'RANGE (tenant, k)', 'RANGE (tenant)',
        'LIST (tenant)', 'LIST (tenant)', 'LIST (id)', 'HASH (id)', 'HASH (k)', "RANGE (($self->{time}))");
    return ($key, map { "WITH (MODULUS 2, REMAINDER $_)" } 0, 1) if $key =~ /^HASH/;
    my @bounds = $key eq 'LIST (tenant)' ? ('IN (0)', 'IN (1, NULL)', chance(0.5) ? 'IN (2, 3)' : ())
      : $key eq 'LIST (id)' ? map { "IN ($_)" } grep { !/VALUE/ && chance(0.1) } $self->values_of('id')
      : $self->range_bounds($key =~ /\(\(/ ? 'at' : $key =~ /(\w+)[,)]/g);
    return ($key, @bounds, !@bounds || chance(0.5) ? 'DEFAULT' : ());
}

1;
