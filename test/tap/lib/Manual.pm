# Reads the code blocks of the manual's pages, so that the tests can run them.
package Manual;

use strict;
use warnings;

use Exporter 'import';
use PostgreSQL::Test::Utils;

our @EXPORT_OK = qw(code_blocks);

sub code_blocks {
    my ($page, $language) = @_;
    my @blocks = slurp_file($page) =~ /^```$language\n(.*?)^```$/gms;
    return @blocks;
}

1;
