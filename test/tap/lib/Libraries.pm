# Changes the library under a running server.
package Libraries;

use strict;
use warnings;

use Exporter 'import';
use File::Copy 'copy';
use PostgreSQL::Test::Utils;
use Servers 'query';
use Test::More;

our @EXPORT_OK = qw(spare_library install);
my $installed;

# Returns a copy of the library that the server has now. Call it first.
sub spare_library {
    my ($node) = @_;
    $installed = query($node, q{SELECT setting || '/ulid.so' FROM pg_config WHERE name = 'PKGLIBDIR'});
    my $spare = PostgreSQL::Test::Utils::tempdir . '/ulid.so';
    copy($installed, $spare) or BAIL_OUT("cannot copy: $!");
    return $spare;
}

# As with make install, the old file goes, and those who have it open keep it.
sub install {
    my ($library) = @_;
    return (unlink $installed and copy($library, $installed)) || BAIL_OUT("cannot install: $!");
}

1;
