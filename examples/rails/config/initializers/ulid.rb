# frozen_string_literal: true

require 'active_record/connection_adapters/postgresql_adapter'

# The extension makes this schema itself, so schema.rb must not.
module WithoutUlidSchema
  def schema_names = super - ['ulid_private']
end
ActiveRecord::ConnectionAdapters::PostgreSQLAdapter.prepend(WithoutUlidSchema)

# schema.rb would lose the statistics object, which makes the server load the extension.
module WithStatistics
  def tables(stream)
    super
    statements = @connection.select_values('SELECT pg_get_statisticsobjdef(oid) FROM pg_statistic_ext ORDER BY stxname')
    statements.each { |statement| stream.puts "  execute #{statement.inspect}" }
  end
end
ActiveRecord::ConnectionAdapters::PostgreSQL::SchemaDumper.prepend(WithStatistics)

# The rest is for the type ulid. A plain uuid key does not need it.

# Text that is no ULID counts as nil, as for Rails's own uuid. So it is not found.
class UlidType < ActiveModel::Type::Value
  def type = :ulid
  def serialize(value) = cast(value)

  private

  def cast_value(value) = value.to_s.upcase[/\A[0-7][0-9A-HJKMNP-TV-Z]{25}\z/]
end

module WithUlidType
  def initialize_type_map(map)
    map.register_type('ulid', UlidType.new)
    super
  end
end

module ActiveRecord
  module ConnectionAdapters
    PostgreSQLAdapter.singleton_class.prepend(WithUlidType)
    PostgreSQLAdapter::NATIVE_DATABASE_TYPES[:ulid] = { name: 'ulid' }
    PostgreSQL::TableDefinition.class_eval { define_column_methods :ulid }
  end
end
