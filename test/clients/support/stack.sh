# shellcheck shell=bash
# What the tests of whole stacks start with. Each builds an application in a folder of its own.
set -euo pipefail
HERE=$(cd "$(dirname "$0")" && pwd)
TOP=$PWD
SUPPORT=$TOP/test/clients/support
export HERE TOP SUPPORT
cd "$(mktemp -d "$SCRATCH/app.XXXXXX")"

sql() {
    PGOPTIONS='-c client_min_messages=warning' psql -XAtq -v ON_ERROR_STOP=1 "$@"
}

# expect PATTERN COMMAND... fails unless the command succeeds, and prints something that matches.
expect() {
    local output
    if ! output=$("${@:2}" 2>&1) || [[ ! $output =~ $1 ]]; then
        printf '%s: expected "%s" in:\n%s\n' "${*:2}" "$1" "$output" >&2
        return 1
    fi
}

# plans_of COMMAND... runs it, and prints what the server has logged meanwhile.
plans_of() {
    local start
    start=$(wc -c <"$SERVER_LOG")
    "$@" >&2 && tail -c +"$((start + 1))" "$SERVER_LOG"
}

# queries_by_time COMMAND... runs it once for each table, whose name it gets as its last argument. It
# must send four queries, each on a new connection: for an hour, the latest 20, one day, and the page
# after a cursor. It prints their numbers of rows.
queries_by_time() {
    local table
    sql -f "$SUPPORT/by_time.sql"
    for table in events orders; do
        plans_of expect '^60 20 1440 20$' "$@" "$table" | python3 "$SUPPORT/uses_the_key.py" "$table"
    done
}

# Partitions the tables that are named, and gives each a row in a later partition.
partition_tables() {
    local table
    for table in "$@"; do
        sql -c "SELECT id_partition_table('$table', '1 month', '3 months')" >/dev/null
        sql -c "INSERT INTO $table (id, total) VALUES (gen_uuidv7(now() + '40 days'), 1)"
    done
}

# Prints the folder of an environment with the current Python frameworks.
python_frameworks() {
    (cd "$TOP" && scripts/conda-env python django=6.0 sqlalchemy=2.1 alembic psycopg)
}

# in_django_projects FUNCTION calls it in a new project with an app "shop", for each supported version.
in_django_projects() {
    local environment
    for environment in "$(cd "$TOP" && scripts/conda-env django5 django=5.2 psycopg)" "$(python_frameworks)"; do
        local PATH=$environment/bin:$PATH
        (
            export DJANGO_SETTINGS_MODULE=project.settings
            sql -d postgres -f "$SUPPORT/empty_database.sql"
            cd "$(mktemp -d "$PWD/project.XXXXXX")"
            env -u DJANGO_SETTINGS_MODULE django-admin startproject project .
            python manage.py startapp shop
            cat "$SUPPORT/django_settings.txt" >>project/settings.py
            "$1"
        )
    done
}

# Makes a new Rails application here.
rails_app() {
    rails new . --name shop --minimal --database postgresql --skip-bundle --skip-git --skip-asset-pipeline --skip-docker --skip-bootsnap >/dev/null
    # Debian has no package for the other gems that the new Gemfile names.
    printf 'gem "rails"\ngem "pg"\n' >Gemfile
    printf '%s:\n  adapter: postgresql\n  database: %s\n' development shop test shop_test >config/database.yml
    unset DATABASE_URL
}

# Rails itself needs a superuser to load fixtures that have foreign keys.
rails_tests_pass() {
    PGUSER=postgres expect '[1-9][0-9]* assertions, 0 failures, 0 errors' bin/rails test
}

# node_app NAME copies that example and the test's own scripts here, beside the installed packages.
node_app() {
    cp -R "$TOP/examples/$1"/* "$TOP/examples/node/ids.js" "$HERE"/*.js "$SUPPORT/by_time.js" .
    ln -s "$TOP/test/clients/node_modules" .
    echo '{"type": "module"}' >package.json
    PATH=$PWD/node_modules/.bin:$PATH
}
