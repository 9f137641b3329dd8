#!/usr/bin/env bash
# Prisma's migration engine is a download of its own, so it has not been run.
# shellcheck source=test/clients/support/stack.sh
. test/clients/support/stack.sh
node_app prisma

psql -Xq -v ON_ERROR_STOP=1 -f migration.sql
# The generator needs no migration engine, but would fetch one.
expect 'Generated Prisma Client' env CHECKPOINT_DISABLE=1 PRISMA_SCHEMA_ENGINE_BINARY=/bin/false prisma generate --schema=schema.prisma
node objects.js
queries_by_time node queries.js
