# frozen_string_literal: true

class Order < ApplicationRecord
  self.record_timestamps = false # the database fills created_at
end
