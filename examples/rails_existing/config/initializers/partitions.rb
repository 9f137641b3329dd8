# frozen_string_literal: true

# The partitioned tables, each before those that refer to it.
PARTITIONED = %w[orders lines].freeze

# schema.rb cannot describe partitions. Their names depend on the date, so structure.sql leaves them out.
ActiveRecord.schema_format = :sql
ActiveRecord::Tasks::DatabaseTasks.structure_dump_flags =
  ["--exclude-table=(#{PARTITIONED.join('|')})_(first|default|p[0-9]+)"]

# Puts a time and the version 7 into another UUID.
module Uuid7
  def self.at(time, uuid = SecureRandom.uuid)
    "#{format('%012x', time.to_r * 1000).insert(8, '-')}-7#{uuid[15..]}"
  end
end

# A new row's id has the time of its created_at, so backdating and travel_to go on working.
ActiveSupport.on_load(:active_record) do
  before_create { self.id ||= Uuid7.at(created_at) if PARTITIONED.include?(self.class.table_name) }
end

# A fixture's id has the present time, as its created_at has. One with another created_at must give an id too.
module FixtureIdsWithTime
  def identify(label, column_type = :integer)
    column_type == :uuid ? Uuid7.at(@started ||= Time.now, super) : super
  end
end
ActiveSupport.on_load(:active_record_fixture_set) { singleton_class.prepend(FixtureIdsWithTime) }
