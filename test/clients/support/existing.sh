# shellcheck shell=bash
# For the tests that bring an existing application to partitions. ORDERS_TABLE and LINES_TABLE name
# its tables.
# shellcheck source=test/clients/support/stack.sh
. test/clients/support/stack.sh

shop_sql() {
    sql -v orders="$ORDERS_TABLE" -v lines="$LINES_TABLE" -f "$SUPPORT/existing/$1.sql"
}

# start_writer COMMAND... runs it until the file "stop" exists. It prints the id of each order that it
# has committed, with two lines, and must never fail.
writers=()
start_writer() {
    : >"written.${#writers[@]}"
    "$@" >>"written.${#writers[@]}" &
    writers+=($!)
    trap 'touch stop; wait' EXIT
    await_writers
}

await_writers() {
    local n before
    for n in "${!writers[@]}"; do
        before=$(wc -l <"written.$n")
        while (($(wc -l <"written.$n") < before + 20)); do
            kill -0 "${writers[n]}"
            sleep 0.1
        done
    done
}

stop_writers() {
    local writer
    await_writers
    touch stop
    for writer in "${writers[@]}"; do wait "$writer"; done
    diff <(sort written.*) <(shop_sql written | sort)
}

# are_pruned COUNT COMMAND... The command sends so many queries for the day after next month's first.
are_pruned() {
    shop_sql coming_rows
    plans_of "${@:2}" | python3 "$SUPPORT/is_pruned.py" "$1"
}

# expires_rows COMMAND... runs the task that needs no migration, on the tables as they were.
expires_rows() {
    sql -c 'CREATE EXTENSION ulid'
    shop_sql three_orders
    expect $'lines?: 1 deleted\n.*orders?: 1 deleted, some left' "$@"
    expect '^2,3$' sql -c "SELECT string_agg(total::text, ',' ORDER BY total) FROM $ORDERS_TABLE WHERE total > 0"
    sql -c "TRUNCATE $ORDERS_TABLE CASCADE" -c 'DROP EXTENSION ulid'
}

shop_schema() {
    pg_dump --schema-only | grep -v 'restrict '
}

# expires COMMAND... runs the nightly job today, and then on a restored dump, 26 months later.
expires() {
    expect '^[1-9][0-9]* expired' shop_sql ages
    "$@"
    expect '^0 expired, 23 kept$' shop_sql ages

    pg_dump --file=shop.sql
    local -x APP=$PWD
    export -f sql shop_sql expect years_later
    SERVER_WRAPPER="env LD_PRELOAD='$(faketime -f +0 printenv LD_PRELOAD)' FAKETIME=+$(sql -c "SELECT
        (date_trunc('month', now()) + '26 months 10 days')::date - current_date")d" \
        "$TOP/scripts/with-server" -c fsync=off -c timezone=UTC bash -euc 'years_later "$@"' - "$@"
}

years_later() {
    cd "$APP"
    sql -c 'CREATE ROLE shop LOGIN' -c 'CREATE DATABASE shop OWNER shop'
    export PGUSER=shop PGDATABASE=shop
    sql -f shop.sql >/dev/null
    "$@"
    "$@" # the first partition of the lines goes on the night after its last old key
    expect $'^1 partitions with rows, 0 first, 4 ahead\n1 partitions with rows, 0 first, 4 ahead$' shop_sql partitions
}
