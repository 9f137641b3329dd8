#!/usr/bin/env bash
# shellcheck source=test/clients/support/stack.sh
. test/clients/support/stack.sh

psql -Xq -v ON_ERROR_STOP=1 -f "$TOP/examples/drivers.sql"
expect 'orders: .*rowId.*total' node "$HERE/fields.js" Order
expect 'events: (id )?total$' node "$HERE/fields.js" Event
