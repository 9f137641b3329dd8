#!/usr/bin/env bash
# shellcheck source=test/clients/support/stack.sh
. test/clients/support/stack.sh
node_app sequelize

node objects.js
queries_by_time node queries.js
