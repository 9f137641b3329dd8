#!/usr/bin/env bash
# shellcheck source=test/clients/support/stack.sh
. test/clients/support/stack.sh
node_app typeorm

expect 'CreateExtension.* has been executed' typeorm -d data-source.js migration:run
expect 'has been generated' typeorm -d data-source.js migration:generate --outputJs --esm migrations/Shop
sed -i "0,/^    }/s//$(grep -o 'await queryRunner.*' data-source.js)\n}/" migrations/*Shop.js
expect 'Shop.* has been executed' typeorm -d data-source.js migration:run
expect 'No changes in database schema' typeorm -d data-source.js migration:generate --check migrations/Again
node objects.js
queries_by_time node queries.js

partition_tables orders events
expect 'No changes in database schema' typeorm -d data-source.js migration:generate --check migrations/Again
