# frozen_string_literal: true

class Note < ApplicationRecord
  belongs_to :order
  belongs_to :event
end
