# frozen_string_literal: true

maintain = ->(table, keep = 'NULL') { "CALL id_maintain_partitions('#{table}', step => '1 month', ahead => '3 months', keep => #{keep})" }

desc 'Make the coming partitions, and remove expired orders. Run it every night'
task maintain_partitions: :environment do
  keep = "interval '2 years'"
  # The orders of the months that have expired. A key can be an hour older than its created_at.
  expired = "created_at < least(date_trunc('month', now() - #{keep}, 'UTC') + '1 hour', now() - #{keep})"
  [
    # The coming partitions are made first, whatever fails later.
    maintain['orders'],
    maintain['lines', keep],
    # Lines that are younger than their order, and rows with keys of version 4, go one by one.
    "DELETE FROM lines WHERE order_id IN (SELECT id FROM orders WHERE #{expired})",
    "DELETE FROM orders WHERE #{expired} AND uuidv7_time(id) IS NULL",
    maintain['orders', keep]
  ].each { |step| ActiveRecord::Base.connection.execute(step) }
end

# A database that is loaded from structure.sql gets the partitions of that day. Its default partition
# takes all other rows, so a developer's database needs no nightly job.
Rake::Task['db:schema:dump'].enhance do
  File.open('db/structure.sql', 'a') do |file|
    PARTITIONED.select { |table| ActiveRecord::Base.connection.select_value("SELECT pg_partition_root(to_regclass('#{table}'))::text") }.each do |table|
      file.puts "CREATE TABLE #{table}_default PARTITION OF #{table} DEFAULT;", "#{maintain[table]};"
    end
  end
end
