#!/usr/bin/env bash
# shellcheck source=test/clients/support/stack.sh
. test/clients/support/stack.sh
PATH=$(python_frameworks)/bin:$PATH

alembic init migrations >/dev/null
cp -R "$TOP"/examples/sqlalchemy/* "$HERE"/*.py .
alembic upgrade head
expect 'Generating.*done' alembic revision --autogenerate
alembic upgrade head
expect 'No new upgrade operations' alembic check
python objects.py
queries_by_time python by_time.py

partition_tables orders events
expect 'No new upgrade operations' alembic check
sed -i 's/=include_object/=None/' migrations/env.py
expect "remove_table', Table\('orders_first'" sh -c '! alembic check'
alembic downgrade base
expect '^$' psql -XAtc "SELECT to_regtype('ulid')"
