# frozen_string_literal: true

day = Time.current.next_month.beginning_of_month + 1.day
[Order, Line].each do |model|
  ActiveRecord::Base.connection_pool.disconnect!
  # After five runs, a prepared statement may get a generic plan.
  7.times do
    rows = model.where(created_at: day.all_day).order(:created_at).to_a
    raise "#{rows.size} rows" unless rows.size == 24

    model.find(rows.first.id).touch
  end
end
