# frozen_string_literal: true

model = ARGV.first.classify.constantize
start = Time.utc(2026, 1, 5, 10)
last = model.find_by!(total: 10_000)
latest = model.order(created_at: :desc, id: :desc).limit(20)
queries = [model.where(created_at: start...(start + 1.hour)), latest, model.where('DATE(created_at) = ?', start.to_date),
           latest.where('(created_at, id) < (?, ?)', last.created_at, last.id)]
puts(queries.map do |query|
  ActiveRecord::Base.connection_pool.disconnect!
  query.to_a.size
end.join(' '))
