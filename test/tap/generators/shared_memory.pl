# Before 17, the generators' state comes from spare shared memory, which can run out.
use strict;
use warnings;

use PostgreSQL::Test::Utils;
use Servers qw(start_server query error_of);
use Test::More;

my $hint = qr/53200.*HINT: .*shared_preload_libraries/s;

# Locks leave a few kilobytes. Copies of the library, each with another name for its state, take those.
sub use_up_spare_memory {
    my ($node) = @_;
    my $library = query($node, q{SELECT setting || '/ulid.so' FROM pg_config WHERE name = 'PKGLIBDIR'});
    my $dir = PostgreSQL::Test::Utils::tempdir;
    for my $number (100 .. 999) {
        append_to_file("$dir/$number.so", slurp_file($library) =~ s/ulid generators/copy number $number/gr);
        my $error = error_of($node, "CREATE FUNCTION pg_temp.f() RETURNS uuid AS '$dir/$number.so',"
              . q{'ulidext_gen_ulid' LANGUAGE C; SELECT pg_temp.f()});
        return $error if $error;
    }
    return 'it never ran out';
}

for my $preload ('', 'ulid') {
    my $node = start_server("preload_$preload", conf => "shared_preload_libraries = '$preload'");

    # The error is caught, so that the locks are gone before the next connection needs some.
    like(error_of($node, <<~'SQL'), qr/caught: out of shared memory/, 'the lock table has overflowed');
        DO $$ BEGIN
            PERFORM pg_advisory_xact_lock(generate_series(1, 10000000));
        EXCEPTION WHEN out_of_memory THEN RAISE WARNING 'caught: %', SQLERRM;
        END $$
        SQL
    if ($preload || query($node, 'SHOW server_version_num') >= 170_000) {
        is(query($node, q{SELECT count(*) FROM pg_shmem_allocations WHERE name ~ '^ulid'}),
            query($node, 'SHOW server_version_num') < 170_000 ? 1 : 0, 'the state is reserved, where it must be');
        is(error_of($node, 'SELECT gen_ulid()'), '', 'the generators work');
        next;
    }
    like(use_up_spare_memory($node), $hint, 'the spare memory is used up');
    like(error_of($node, 'SELECT gen_ulid()'), $hint, 'the error says what to do');
    $node->restart;
    is(error_of($node, 'SELECT gen_ulid()'), '', 'a restart helps');
}

done_testing();
