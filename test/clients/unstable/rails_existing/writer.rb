# frozen_string_literal: true

$stdout.sync = true
until File.exist?('stop')
  order = Order.create!(total: 1, lines: [Line.new(amount: 1)])
  Order.transaction do
    order.lines.create!(amount: 2)
    order.update!(total: 3)
  end
  Order.where(created_at: order.created_at..).joins(:lines).where(total: 3, lines: { amount: 2 }).find(order.id)
  puts order.id
end
