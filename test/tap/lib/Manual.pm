# Reads the code blocks of the manual's pages, so that the tests can run them.
package Manual;

use strict;
use warnings;

use Exporter 'import';
use PostgreSQL::Test::Utils;

our @EXPORT_OK = qw(code_blocks for_server);

# With a heading, only those of that section.
sub code_blocks {
    my ($page, $language, $heading) = @_;
    my $text = slurp_file($page);
    ($text) = $text =~ /^## \Q$heading\E\n(.*?)(?=^## |\z)/ms if $heading;
    my @blocks = $text =~ /^```$language\n(.*?)^```$/gms;
    return @blocks;
}

# What the manual says to write before PostgreSQL 18, in place of that version's own functions.
sub for_server {
    my ($sql, $version) = @_;
    return $sql if $version >= 180_000;
    return $sql =~ s/DEFAULT uuidv7\(\)/DEFAULT gen_uuidv7()/gr =~ s/uuid_extract_version\(id\) [A-Z= ]+ 7/uuidv7_time(id) IS NOT NULL/gr
      =~ s/uuid_extract_timestamp\(id\)\) VIRTUAL/uuidv7_time(id)) STORED/gr;
}

1;
