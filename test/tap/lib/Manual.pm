# Reads the code blocks of the manual's pages, so that the tests can run them.
package Manual;

use strict;
use warnings;

use Exporter 'import';
use PostgreSQL::Test::Utils;

our @EXPORT_OK = qw(code_blocks);

# With a heading, only those of that section.
sub code_blocks {
    my ($page, $language, $heading) = @_;
    my $text = slurp_file($page);
    ($text) = $text =~ /^## \Q$heading\E\n(.*?)(?=^## |\z)/ms if $heading;
    my @blocks = $text =~ /^```$language\n(.*?)^```$/gms;
    return @blocks;
}

1;
