#!/usr/bin/env bash
# shellcheck source=test/clients/support/stack.sh
. test/clients/support/stack.sh
node_app drizzle

expect 'Your SQL migration file' drizzle-kit generate --custom --name extension
echo 'CREATE EXTENSION ulid;' >drizzle/0000_extension.sql
expect 'Your SQL migration file' drizzle-kit generate
expect 'Your SQL migration file' drizzle-kit generate --custom --name statistics
grep -o 'CREATE STATISTICS.*' schema.js >drizzle/0002_statistics.sql
expect 'applied successfully' drizzle-kit migrate
expect 'No schema changes' drizzle-kit generate
node objects.js
queries_by_time node queries.js

# Reading a schema back knows uuid alone.
expect 'schema file is ready' drizzle-kit pull
expect 'id: uuid\(' grep -A 1 'const orders' drizzle/schema.ts
expect 'id: unknown\(' grep -A 3 'const events' drizzle/schema.ts

expect 'No changes detected' drizzle-kit push
partition_tables orders events
sed -i 's/notPushed = \[/&"orders", "events", "notes"/' drizzle.config.js
expect 'No schema changes' drizzle-kit generate
expect 'No changes detected' drizzle-kit push
echo 'export const extras = pgTable("extras", { total: integer("total") });' >>schema.js
expect 'Changes applied' drizzle-kit push
expect '^0$' sql -c 'SELECT count(*) FROM extras'
