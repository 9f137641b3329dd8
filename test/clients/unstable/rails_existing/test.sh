#!/usr/bin/env bash
# An application with keys of version 4 takes the files of examples/rails_existing, under traffic.
export ORDERS_TABLE=orders LINES_TABLE=lines
# shellcheck source=test/clients/support/existing.sh
. test/clients/support/existing.sh

rails_app
bin/rails generate model Order total:integer --primary-key-type=uuid >/dev/null
bin/rails generate model Line order:references amount:integer --primary-key-type=uuid >/dev/null
for file in db/migrate/*; do mv "$file" "${file/\/2???//2025}"; done # older than the example's
sed -i '/^class/a\  has_many :lines, dependent: :delete_all' app/models/order.rb
bin/rails db:migrate >/dev/null
cp "$TOP/examples/rails_existing/lib/tasks/expire.rake" lib/tasks
expires_rows bin/rails expire
shop_sql old_rows
shop_schema >before.sql

start_writer bin/rails runner "$HERE/writer.rb"
cp -R "$TOP"/examples/rails_existing/* .
rm db/schema.rb
expect 'has rows from after OLD_KEYS_UNTIL' sh -c '! bin/rails db:migrate'
sed -i "/OLD_KEYS_UNTIL = /s/'[0-9-]*/'$(date -u -d '2 days' +%F)/" db/migrate/*tie_created_at.rb
expect 'PartitionById: migrated' bin/rails db:migrate
start_writer bin/rails runner "$HERE/writer.rb"
expect 'TieCreatedAt: reverted' bin/rails db:rollback STEP=3
shop_schema | diff before.sql -
expect 'PartitionById: migrated' bin/rails db:migrate
stop_writers

cp "$HERE/partitioned_test.rb" test/models
cp db/structure.sql migrated.sql
RAILS_ENV='test' bin/rails db:drop db:create db:schema:load db:schema:dump >/dev/null
diff migrated.sql db/structure.sql
rails_tests_pass
are_pruned 6 bin/rails runner "$HERE/queries.rb"
expires bin/rails maintain_partitions

bin/rails generate migration AddNoteToLines note:string:index >/dev/null
expect 'AddNoteToLines: migrated' bin/rails db:migrate
rails_tests_pass

bin/rails generate migration RemoveOrderFromLines order:references >/dev/null
expect 'remove_reference.*foreign_key.*RemoveOrderFromLines: migrated' bin/rails db:migrate
