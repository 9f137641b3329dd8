#!/usr/bin/env bash
# shellcheck source=test/clients/support/stack.sh
. test/clients/support/stack.sh

rails new . --name shop --minimal --database postgresql --skip-bundle --skip-git --skip-asset-pipeline --skip-docker --skip-bootsnap >/dev/null
# Debian has no package for the other gems that the new Gemfile names.
printf 'gem "rails"\ngem "pg"\n' >Gemfile
printf '%s:\n  adapter: postgresql\n  database: %s\n' development shop test shop_test >config/database.yml
unset DATABASE_URL
cp -R "$TOP"/examples/rails/* .
cp "$HERE/keys_test.rb" test/models

expect 'CreateShop: migrated' bin/rails db:migrate
cp db/schema.rb first_schema.rb
expect '^$' bin/rails db:migrate
bin/rails db:drop db:create db:schema:load db:schema:dump >/dev/null
diff first_schema.rb db/schema.rb
expect '[1-9][0-9]* assertions, 0 failures, 0 errors' bin/rails test
queries_by_time bin/rails runner "$HERE/by_time.rb"
