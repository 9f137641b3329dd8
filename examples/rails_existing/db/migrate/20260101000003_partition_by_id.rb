# frozen_string_literal: true

# Partitions each table in a transaction of its own. If it fails, it can be run again.
class PartitionById < ActiveRecord::Migration[7.2]
  disable_ddl_transaction!

  def up
    PARTITIONED.each do |table|
      next if select_value("SELECT pg_partition_root('#{table}')::text")

      transaction do
        execute "SELECT id_partition_table('#{table}', step => '1 month', ahead => '3 months')::text"
        remove_index table, name: "#{table}_version_7"
      end
    end
  end
end
