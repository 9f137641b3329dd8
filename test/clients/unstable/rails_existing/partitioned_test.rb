# frozen_string_literal: true

require 'test_helper'

class PartitionedTest < ActiveSupport::TestCase
  test "the generator's fixtures" do
    assert_equal [lines(:one)], orders(:one).lines
    assert_match(/_p\d+$/, Order.pick(Arel.sql('tableoid::regclass::text')))
  end

  test 'backdated rows and a frozen clock' do
    old = Order.create!(created_at: 3.years.ago)
    later = travel_to(1.year.from_now) { old.lines.create! }
    assert_equal [later], Line.where(created_at: 1.month.from_now..).where(order: Order.where(created_at: ..1.year.ago)).to_a
  end

  test 'upserts' do
    Order.upsert_all([{ id: orders(:one).id, total: 5 }])
    Order.insert_all!([{ total: 6 }])
    Order.find_or_create_by!(total: 7)
    assert_equal [1, 5, 6, 7], Order.order(:total).pluck(:total)
  end

  test 'the foreign key holds' do
    assert_raises(ActiveRecord::InvalidForeignKey) { orders(:one).delete }
  end
end
