# frozen_string_literal: true

class CreateShop < ActiveRecord::Migration[7.2]
  def change
    enable_extension 'ulid'

    # A plain uuid key.
    create_table :orders, id: :uuid, default: -> { 'gen_uuidv7()' } do |t|
      t.virtual :created_at, type: :timestamptz, as: 'uuidv7_time(id)', stored: true, null: false
      t.integer :total
    end
    up_only { execute 'CREATE STATISTICS orders_time ON (uuidv7_time(id)) FROM orders' }

    # A key of the type ulid.
    create_table :events, id: :ulid, default: -> { 'gen_ulid()' } do |t|
      t.virtual :created_at, type: :timestamptz, as: 'id::timestamptz', stored: true
      t.integer :total
    end

    create_table :notes do |t|
      t.references :order, type: :uuid, foreign_key: true
      t.references :event, type: :ulid, foreign_key: true
    end
  end
end
