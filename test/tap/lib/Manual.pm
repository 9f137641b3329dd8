# Reads the code blocks of the manual's pages, so that the tests can run them.
package Manual;

use strict;
use warnings;

use Exporter 'import';
use File::Basename 'dirname';
use PostgreSQL::Test::Utils;

our @EXPORT_OK = qw(code_blocks linked_file);

# A reader has no checkout, and so can include only a file that the page links to.
sub linked_file {
    my ($page, $name) = @_;
    my ($path) = slurp_file($page) =~ m{\[\Q$name\E\]\((.*?/\Q$name\E)\)} or die "$page has no link to $name";
    return slurp_file(dirname($page) . "/$path");
}

# With a heading, only those of that section. The files that they include are spelled out.
sub code_blocks {
    my ($page, $language, $heading) = @_;
    my $text = slurp_file($page);
    ($text) = $text =~ /^## \Q$heading\E\n(.*?)(?=^## |\z)/ms if $heading;
    my @blocks = map { s/^\\i (.*)$/linked_file($page, "$1")/gemr } $text =~ /^```$language\n(.*?)^```$/gms;
    return @blocks;
}

1;
