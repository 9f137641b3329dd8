#!/usr/bin/env bash
# shellcheck source=test/clients/support/stack.sh
. test/clients/support/stack.sh

rails_app
cp -R "$TOP"/examples/rails/* .
cp "$HERE/keys_test.rb" test/models

expect 'CreateShop: migrated' bin/rails db:migrate
cp db/schema.rb first_schema.rb
expect '^$' bin/rails db:migrate
bin/rails db:drop db:create db:schema:load db:schema:dump >/dev/null
diff first_schema.rb db/schema.rb
rails_tests_pass
queries_by_time bin/rails runner "$HERE/by_time.rb"
