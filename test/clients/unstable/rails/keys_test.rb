# frozen_string_literal: true

require 'test_helper'

class KeysTest < ActiveSupport::TestCase
  { Order => 2022, Event => 2023 }.each do |model, year|
    test "#{model} has its fixture, with the time of its id" do
      assert_equal year, model.sole.created_at.year
    end

    test "one #{model} and many are saved once" do
      row = model.create!(total: 2)
      assert_in_delta Time.current, row.created_at, 60
      row.update!(total: 3)
      ids = model.insert_all!([{ total: 4 }, { total: 5 }]).pluck('id')
      assert_equal [3, 4, 5], model.where(id: [row.id, *ids]).order(:id).pluck(:total)
      assert_equal 4, model.count
    end

    test "a malformed id of #{model} is not found" do
      assert_raises(ActiveRecord::RecordNotFound) { model.find('junk') }
    end
  end

  test 'foreign keys' do
    note = Note.find(Note.create!(order: orders(:first), event: events(:first)).id)
    assert_equal [orders(:first), events(:first)], [note.order, note.event]
    assert_equal 1, Note.joins(:order, :event).count
  end
end
