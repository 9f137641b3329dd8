# frozen_string_literal: true

class Event < ApplicationRecord
  self.record_timestamps = false # the database fills created_at
end
