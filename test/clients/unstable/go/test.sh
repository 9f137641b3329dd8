#!/usr/bin/env bash
# shellcheck source=test/clients/support/stack.sh
. test/clients/support/stack.sh
export GO111MODULE=off GOPATH=/usr/share/gocode GOFLAGS='' GOCACHE=$TOP/build/go

psql -Xq -v ON_ERROR_STOP=1 -f "$TOP/examples/drivers.sql"
for program in "$TOP/examples/pgx/main.go" "$HERE/database_sql.go"; do
    expect '^$' gofmt -l "$program"
    go vet "$program"
done
expect $'^1\n1\n2\n2\n2$' go run "$TOP/examples/pgx/main.go"
go run "$HERE/database_sql.go"
