# frozen_string_literal: true

# Partitions each table in a transaction of its own. If it fails, it can be run again.
# Rolling it back blocks a table while it moves the rows of all partitions but the largest.
class PartitionById < ActiveRecord::Migration[7.2]
  disable_ddl_transaction!

  def up
    PARTITIONED.each do |table|
      next if select_value("SELECT pg_partition_root('#{table}')::text")

      transaction do
        execute "SELECT id_partition_table('#{table}', step => '1 month', ahead => '3 months')::text"
        remove_index table, name: "#{table}_version_7" # under the locks of that call
      end
    end
  end

  def down
    PARTITIONED.reverse_each do |table|
      execute "SELECT id_unpartition_table('#{table}', move_rows => true)::text WHERE pg_partition_root('#{table}') IS NOT NULL"
      add_index table, :id, name: "#{table}_version_7", where: 'uuidv7_time(id) IS NOT NULL', algorithm: :concurrently, if_not_exists: true
    end
  end
end
