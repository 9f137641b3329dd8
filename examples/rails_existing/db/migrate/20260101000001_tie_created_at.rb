# frozen_string_literal: true

# Switches to keys of version 7, and ties created_at to them.
class TieCreatedAt < ActiveRecord::Migration[7.2]
  # Set this to a day after your deployment. Until then, rows may have keys of version 4.
  OLD_KEYS_UNTIL = '2026-01-02 00:00+00'

  def up
    PARTITIONED.each do |table|
      later = select_value("SELECT 1 FROM #{table} WHERE created_at >= '#{OLD_KEYS_UNTIL}' LIMIT 1")
      raise "#{table} has rows from after OLD_KEYS_UNTIL" if later
    end
    enable_extension 'ulid'
    lock_tables
    PARTITIONED.each do |table|
      change_column_default table, :id, -> { 'gen_uuidv7()' }
      add_check_constraint table, "id_time_within(id, created_at, '1 hour', others_before => '#{OLD_KEYS_UNTIL}')",
                           name: 'created_with_id', validate: false
      execute "CREATE STATISTICS #{table}_time ON (uuidv7_time(id)) FROM #{table}"
    end
  end

  def down
    lock_tables
    PARTITIONED.each do |table|
      execute "DROP STATISTICS #{table}_time"
      remove_check_constraint table, name: 'created_with_id'
      change_column_default table, :id, -> { 'gen_random_uuid()' }
    end
    execute 'DROP EXTENSION ulid' # disable_extension can cascade
  end

  private

  def lock_tables
    execute "CALL id_lock_briefly(#{PARTITIONED.map { |table| connection.quote(table) }.join(', ')})"
  end
end
