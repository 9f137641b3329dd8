# frozen_string_literal: true

# Needs the extension or its portable edition, and none of the migrations.
desc 'Delete old lines and orders. Run it every night'
task expire: :environment do
  # Unless its foreign key cascades in the database, an order stays until its lines have gone.
  %w[lines orders].each do |table|
    result = ActiveRecord::Base.connection.select_one(
      "CALL id_expire('#{table}', keep => '2 years', time_column => 'created_at', time_limit => '1 h')"
    )
    puts "#{table}: #{result['deleted']} deleted#{', some left' unless result['finished']}"
  end
end
