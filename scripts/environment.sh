# shellcheck shell=bash
# What every script starts with. The scripts run in the top directory.
set -euo pipefail

if ((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1] < 404)); then
    echo "${0##*/}: this needs bash 4.4 or later first on the PATH; 'make' and 'make install' do not" >&2
    exit 1
fi

export PG_CONFIG=${PG_CONFIG:-pg_config}
if [[ $PG_CONFIG == [!/]*/* ]]; then PG_CONFIG=$PWD/$PG_CONFIG; fi
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# The server versions that are tested. NEXT is not yet in conda-forge or in a stable Debian.
VERSIONS=(14 15 16 17 18)
export OLDEST=${VERSIONS[0]} NEWEST=${VERSIONS[-1]} NEXT=19

# The oldest minor releases that are tested. conda-forge can install none from 14.13 to 14.19.
# shellcheck disable=SC2034 # for .ci/run
declare -A OLDEST_MINORS=([14]=14.20 [15]=15.8 [16]=16.4 [17]=17.0 [18]=18.0)

# The commit of each release. Every later version is tested against what these stored.
declare -A RELEASES=([1.0]=f5ff660 [1.1]=a67486d [1.2]=d61e8ae [1.3]=d058238)

export JOBS=${JOBS:-$(getconf _NPROCESSORS_ONLN)}
export JDBC_JAR=${JDBC_JAR:-/usr/share/java/postgresql.jar}
export PYTHONDONTWRITEBYTECODE=1
export DEBIAN_KEYRING=/usr/share/keyrings/debian-archive-keyring.gpg

die() {
    echo "${0##*/}: $*" >&2
    exit 1
}

# The system's Python, which sees the system's packages, even if another comes first on the PATH.
python() {
    if [[ -z ${PYTHON:-} && -e /etc/debian_version ]]; then local PYTHON=/usr/bin/python3; fi
    "${PYTHON:-python3}" "$@"
}

pg_major() {
    "$PG_CONFIG" --version | sed -E 's/^PostgreSQL ([0-9]+).*/\1/'
}

# Where the extension is built for this server. BUILD_VARIANT keeps other flags apart.
build_dir() {
    echo "$PWD/build/pg$(pg_major)${BUILD_VARIANT:+-$BUILD_VARIANT}"
}

# Runs make there. The Makefile is named by a relative path, since make cannot take spaces in one.
make_extension() {
    mkdir -p "$(build_dir)"
    make --silent --no-print-directory -C "$(build_dir)" -f ../../Makefile "$@"
}

# unified_sources DIR prints the files of src/pg as one translation unit for each folder, which saves
# reading the server's headers for each file. clang's analyzer follows the includes of such a name.
unified_sources() {
    local file
    rm -rf "$1" && mkdir -p "$1"
    find src/pg -name '*.cpp' | sort | while read -r file; do
        echo "#include \"${file#src/}\"  // NOLINT(bugprone-suspicious-include)" \
            >>"$1/UnifiedSource-$(basename "$(dirname "$file")").cpp"
    done
    printf '%s\n' "$1"/*
}

# unpack_release VERSION DIR
unpack_release() {
    git archive "${RELEASES[$1]}" | tar -x -C "$2" || die "release $1 is not in this repository's history"
}

# PostgreSQL's TAP modules. Some builds lack them, but those of any recent version will do.
tap_modules() {
    local dir
    for dir in "$(dirname "$("$PG_CONFIG" --pgxs)")/../test/perl" \
        /usr/lib/postgresql/*/lib/pgxs/src/test/perl; do
        if [[ -e $dir/PostgreSQL/Test/Cluster.pm ]]; then
            echo "$dir"
            return
        fi
    done
    return 1
}

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

has_package() {
    # shellcheck disable=SC2016 # the variable is dpkg's
    dpkg-query -W -f '${Status}' "$1" 2>/dev/null | grep -q 'ok installed'
}

# Runs a command as the user that servers run as, which cannot be root.
as_server_user() {
    if ((EUID == 0)); then
        setpriv --reuid=nobody --regid="$(id -g nobody)" --clear-groups env HOME=/nonexistent "$@"
    else
        "$@"
    fi
}

# Also puts Node on the PATH. Debian 12's is too old for the packages.
install_node_packages() {
    PATH=$(scripts/conda-env node nodejs=22)/bin:$PATH
    npm install --prefix test/clients --silent --no-package-lock --no-audit --no-fund --ignore-scripts
}

# run_check NAME COMMAND... runs one of several checks, and finish_checks fails if any did.
failed_checks=()
run_check() {
    if "${@:2}"; then
        echo "ok: $1"
    else
        echo "FAILED: $1"
        failed_checks+=("$1")
    fi
}

finish_checks() {
    ((${#failed_checks[@]} == 0)) || die "failed: ${failed_checks[*]}"
}

# Where servers and tools that Debian 12 lacks are kept between runs. It lies outside any home
# directory, since the user that servers run as must be able to read it.
cache_dir() {
    local dir=${CONDA_ENVS:-/var/tmp/ulid-ci-$EUID}
    mkdir -p "$dir"
    [[ -O $dir ]] || die "$dir belongs to another user; set CONDA_ENVS"
    echo "$dir"
}

# The Debian archive that this machine's apt uses.
debian_mirror() {
    # shellcheck disable=SC2016 # the variable is apt's
    apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sort -u | sed -n 1p | grep . ||
        die "apt has no list from a Debian archive; run apt-get update"
}

# with_mounts ROOT COMMAND... runs it with /proc and /dev in that root. The mounts are private, and end
# with the command.
with_mounts() {
    # shellcheck disable=SC2016 # for the inner shell
    unshare --mount sh -ec 'mount -t proc proc "$0/proc"; mount --rbind /dev "$0/dev"; exec "$@"' "$@"
}

# in_root ROOT COMMAND... runs it there, with a clean environment.
in_root() {
    with_mounts "$1" chroot "$1" env -i PATH=/usr/sbin:/usr/bin LANG=C.UTF-8 DEBIAN_FRONTEND=noninteractive \
        EXTRA_CXXFLAGS="${EXTRA_CXXFLAGS:-}" "${@:2}"
}

# Prints the README's first block in this language.
readme_block() {
    sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{/^\`\`\`\$/q;/^\`\`\`/!p}" README.md
}

# SQL for an installation's first use: the README's first example, and a look at the update scripts.
first_use() {
    readme_block sql
    cat test/after_first_example.sql
}

# Reads psql's output for that.
ends_well() {
    [[ $(tail -n 2 | xargs) == "1 $(scripts/version)" ]] || die "the first use went wrong"
}
