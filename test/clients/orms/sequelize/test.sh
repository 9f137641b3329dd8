#!/usr/bin/env bash
# shellcheck source=test/clients/support/stack.sh
. test/clients/support/stack.sh
node_app sequelize

expect 'create-shop: migrated' sequelize db:migrate --url "$DATABASE_URL"
expect 'create-shop: reverted' sequelize db:migrate:undo --url "$DATABASE_URL"
expect 'create-shop: migrated' sequelize db:migrate --url "$DATABASE_URL"
expect '^orders_time$' sql -c 'SELECT stxname FROM pg_statistic_ext'
node objects.js
queries_by_time node queries.js
