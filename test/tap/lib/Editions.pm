# A server with the extension, or one with the portable edition, on which the tests are no superuser.
package Editions;

use strict;
use warnings;

use Exporter 'import';
use PostgreSQL::Test::Utils;
use Servers qw(new_server start_server query);

our @EXPORT_OK = qw(for_each_edition as_superuser);

my $superuser = getpwuid $>;

sub as_superuser {
    my ($node, $sql) = @_;
    local $ENV{PGUSER} = $superuser;
    return query($node, $sql);
}

# Calls test(node, is_portable) for each. The options are those of new_server.
sub for_each_edition {
    my ($test, %options) = @_;
    $test->(start_server('native', %options), 0);

    my $node = new_server('portable', %options);
    $node->start;
    query($node, 'CREATE ROLE app LOGIN CREATEDB REPLICATION; ALTER DATABASE postgres OWNER TO app; GRANT ALL ON SCHEMA public TO app');
    local $ENV{PGUSER} = 'app';
    query($node, slurp_file('src/portable/ulid_portable.sql'));
    return $test->($node, 1);
}

1;
