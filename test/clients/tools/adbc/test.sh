#!/usr/bin/env bash
# shellcheck source=test/clients/support/stack.sh
. test/clients/support/stack.sh

psql -Xq -v ON_ERROR_STOP=1 -f "$TOP/examples/drivers.sql" -c "INSERT INTO events VALUES ('01GV5PA9EQG7D82Q3Y4PKBZSYV')"
"$(cd "$TOP" && scripts/conda-env adbc adbc-driver-postgresql pyarrow importlib_resources)/bin/python" "$HERE/columns.py"
