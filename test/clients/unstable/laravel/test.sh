#!/usr/bin/env bash
# No skeleton of an application is packaged, so the folder "skeleton" is the least that one needs.
# shellcheck source=test/clients/support/stack.sh
. test/clients/support/stack.sh

cp -R "$HERE"/skeleton/* "$TOP"/examples/laravel/* .
# Debian keeps the default settings where the framework does not look for them.
cp -R /usr/share/php/Illuminate/config .
mkdir -p bootstrap/cache storage/{logs,framework/views}
export DB_CONNECTION=pgsql DB_URL=$DATABASE_URL CACHE_STORE=array SESSION_DRIVER=array APP_ENV=local APP_KEY=0123456789abcdef0123456789abcdef

expect 'create_shop.*DONE' php artisan migrate
expect 'Nothing to migrate' php artisan migrate
expect 'schema dumped' php artisan schema:dump
expect 'pgsql-schema.sql.*DONE' php artisan migrate:fresh
expect '^all is well$' php artisan check:keys
queries_by_time php artisan check:by-time
