#!/usr/bin/env bash
# shellcheck source=test/clients/support/stack.sh
. test/clients/support/stack.sh
node_app drizzle

echo 'export default { dialect: "postgresql", schema: "schema.js", dbCredentials: { url: process.env.DATABASE_URL } };' >drizzle.config.js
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
