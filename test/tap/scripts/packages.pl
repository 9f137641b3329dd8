# scripts/apt-install never upgrades an installed server. apt, dpkg and sudo are stand-ins here.
use strict;
use warnings;

use IPC::Run;
use PostgreSQL::Test::Utils;
use Test::More;

my $bin = PostgreSQL::Test::Utils::tempdir;
my %programs = (
    sudo => 'exec "$@"',
    'dpkg-query' => <<~'SH',
        case "$*" in *libpq-dev) exit 1 ;; esac
        echo "installed libpq5 postgresql-15 15.1"
        [ -z "$SERVER" ] || echo "installed postgresql-15 postgresql-15 $SERVER"
        SH
    'apt-cache' => <<~'SH',
        case "$*" in
            *=*) case " $OFFERED " in *" ${2#*=} "*) echo Package: found ;; esac ;;
            *postgresql* | *libpq*) echo Source: postgresql-15 ;;
        esac
        SH
    # Like apt, it upgrades all of a source's packages once one of them is wanted in the newest version.
    'apt-get' => <<~'SH');
        case "$* " in
            *--simulate*" postgresql-server-dev-15 "* | *--simulate*" libpq-dev "*)
                [ -z "$SERVER" ] || echo "Inst postgresql-15 [$SERVER] (15.2 Debian [amd64])" ;;
            *--simulate*) echo "Inst postgresql-server-dev-15 (15.1 Debian [amd64])" ;;
            *) echo "installed $*" >&2 ;;
        esac
        SH
for my $name (keys %programs) {
    append_to_file("$bin/$name", "#!/bin/sh\n$programs{$name}\n");
    chmod 0755, "$bin/$name";
}

# Whether it succeeds, and what it says.
sub install {
    my (%machine) = @_;
    local @ENV{qw(PATH SERVER OFFERED)} = ("$bin:$ENV{PATH}", @machine{qw(server offered)});
    my $ok = IPC::Run::run([qw(scripts/apt-install faketime postgresql-server-dev-15)], '2>', \my $said);
    return ($ok ? 'ok' : 'failed') . ": $said";
}

like(install(server => '15.1', offered => '15.1 15.2'), qr/^ok: .*^installed .* faketime postgresql-server-dev-15=15.1 libpq-dev=15.1$/ms,
    "the headers are those of the installed server");
my $refusal = install(server => '15.1', offered => '15.2');
like($refusal, qr/^failed: .*upgrade or remove postgresql-15\..*sudo apt-get install .* faketime postgresql-server-dev-15$/s,
    'where those are not to be had, it stops and gives the command');
unlike($refusal, qr/^installed/m, 'and installs nothing');
like(install(server => '', offered => '15.2'), qr/^ok: .*^installed .* postgresql-server-dev-15 /ms, 'without a server, the newest will do');

done_testing();
