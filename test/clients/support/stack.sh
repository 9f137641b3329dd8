# shellcheck shell=bash
# What the tests of whole stacks start with. Each builds an application in a folder of its own.
set -euo pipefail
HERE=$(cd "$(dirname "$0")" && pwd)
TOP=$PWD
export HERE TOP
cd "$(mktemp -d "$SCRATCH/app.XXXXXX")"

# expect PATTERN COMMAND... fails unless the command succeeds, and prints something that matches.
expect() {
    local output
    if ! output=$("${@:2}" 2>&1) || [[ ! $output =~ $1 ]]; then
        printf '%s: expected "%s" in:\n%s\n' "${*:2}" "$1" "$output" >&2
        return 1
    fi
}

# queries_by_time COMMAND... runs it once for each table, whose name it gets as its last argument. It
# must send four queries, each on a new connection: for an hour, the latest 20, one day, and the page
# after a cursor. It prints their numbers of rows. The server's log shows how they were planned.
queries_by_time() {
    local table log_start
    psql -Xq -v ON_ERROR_STOP=1 -c 'SET client_min_messages = warning' -f "$TOP/test/clients/support/by_time.sql"
    for table in events orders; do
        # As the manual says, a plain uuid table needs this, and our types do not.
        [[ $table == events ]] || psql -Xqc "ALTER DATABASE shop SET session_preload_libraries = 'ulid'"
        log_start=$(wc -c <"$SERVER_LOG")
        expect '^60 20 1440 20$' "$@" "$table"
        tail -c +"$((log_start + 1))" "$SERVER_LOG" | python3 "$TOP/test/clients/support/uses_the_key.py" "$table"
    done
}

# Prints the folder of an environment with the current Python frameworks.
python_frameworks() {
    (cd "$TOP" && scripts/conda-env python django=6.0 sqlalchemy=2.1 alembic psycopg)
}

# node_app NAME copies that example and the test's own scripts here, beside the installed packages.
node_app() {
    cp -R "$TOP/examples/$1"/* "$TOP/examples/node/ids.js" "$HERE"/*.js "$TOP/test/clients/support/by_time.js" .
    ln -s "$TOP/test/clients/node_modules" .
    echo '{"type": "module"}' >package.json
    PATH=$PWD/node_modules/.bin:$PATH
}
