# frozen_string_literal: true

# Reads the tables, and blocks no writer. If it fails, it can be run again.
class ValidateCreatedAt < ActiveRecord::Migration[7.2]
  disable_ddl_transaction!

  def up
    PARTITIONED.each do |table|
      validate_check_constraint table, name: 'created_with_id'
      remove_index table, name: "#{table}_version_7", algorithm: :concurrently, if_exists: true
      add_index table, :id, name: "#{table}_version_7", where: 'uuidv7_time(id) IS NOT NULL', algorithm: :concurrently
    end
  end

  def down
    PARTITIONED.each { |table| remove_index table, name: "#{table}_version_7", algorithm: :concurrently, if_exists: true }
  end
end
