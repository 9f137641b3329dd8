# The times and ids of a made-up schema. They lie close together, so that rows meet bounds.
package RandomValues;

use strict;
use warnings;

use Exporter 'import';
use POSIX qw(floor strftime);

our @EXPORT_OK = qw(pick chance new_base clock_change offsets time_at id_at other_uuids);

sub pick { my (@choices) = @_; return $choices[ rand @choices ] }
sub chance { my ($share) = @_; return rand() < $share }

# Changes of the clocks, by their Unix time: the zone, and its minutes east of Greenwich before and after.
# The date went back in St. Johns, and a day was skipped in Apia.
my %clock_changes = (1_162_089_060 => ['America/St_Johns', -150, -210], 1_325_239_200 => ['Pacific/Apia', -600, 840],
    1_759_591_800 => ['Australia/Lord_Howe', 630, 660], 1_762_063_200 => ['America/New_York', -240, -300],
    1_772_953_200 => ['America/New_York', -300, -240]);

# In Unix milliseconds: New Year 2026, the year 2000, from which times are rounded, or a change of the clocks.
sub new_base { return 1000 * pick(1_767_225_600, 946_684_800, 1_772_953_200, sort keys %clock_changes) }
sub clock_change { my ($base) = @_; return @{ $clock_changes{ $base / 1000 } // ['UTC', 0, 0] } }

# The milliseconds from the base at which there are rows, in order.
sub offsets {
    my @near = map { my $second = $_; map { 1000 * $second + $_ } -1, 0, 1, 5, 499, 500 } -1 .. 2;
    my @sorted = sort { $a <=> $b } @near, map { (60_000 * $_, -60_000 * $_) } 1, 2, 30, 59, 60, 210, 600, 1380, 1440, 2880, 10_020, 44_640;
    return @sorted;
}

sub time_at {
    my ($millis, $micros) = @_;
    $micros = 1000 * $millis + ($micros // 0);
    my $seconds = floor($micros / 1e6);
    return sprintf q{timestamptz '%s.%06d+00'}, strftime('%Y-%m-%d %H:%M:%S', gmtime $seconds), $micros - 1e6 * $seconds;
}

sub typed {
    my ($type, $hex) = @_;
    return $type eq 'typeid' ? "typeid_from_uuid('', '$hex')" : "$type '$hex'";
}

# Place 0 is the least id of that time, 1 one in between, and 2 the greatest.
sub id_at {
    my ($type, $millis, $place) = @_;
    my $digit = qw(0 5 f)[$place];
    return typed($type, sprintf('%08x', $millis / 1000) . $digit x 16) if $type eq 'objectid';
    my $rest = $type =~ /^uuid/ ? '7' . $digit x 3 . qw(8 9 b)[$place] . $digit x 15 : $digit x 20;
    return typed($type, sprintf('%012x', $millis) . $rest);
}

# Nil and Max. For a uuid, also other versions and variants that look as if they were of this time,
# and versions 1 and 6 that are.
sub other_uuids {
    my ($type, $millis) = @_;
    my @ends = map { typed($type, $_ x ($type eq 'objectid' ? 24 : 32)) } 0, 'f';
    return @ends if $type ne 'uuid';
    my $ticks = sprintf '%015x', 10_000 * $millis + 122_192_928_000_000_000;
    my ($high, $middle, $low) = $ticks =~ /(...)(....)(.*)/;
    return @ends, map { "uuid '${_}123456789abcdef'" } "$low${middle}1${high}8", $ticks =~ s/(...)$/6${1}8/r,
      'c' x 12 . '41239', map { sprintf '%012x%s', $millis, $_ } qw(11238 4123a 61238 8123b 71230 7123c);
}

1;
