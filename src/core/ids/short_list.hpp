// A list that never grows beyond its room, and so needs no heap.
#pragma once

#include <array>
#include <cstddef>
#include <initializer_list>

namespace ulid {

template <class Item, std::size_t Room>
class ShortList {
  public:
    ShortList() = default;
    ShortList(std::initializer_list<Item> items) {
        for (const Item& item : items) add(item);
    }

    // What does not fit is left out.
    void add(const Item& item) {
        if (count_ < Room) items_[count_++] = item;
    }

    bool empty() const { return count_ == 0; }
    Item* begin() { return items_.data(); }
    Item* end() { return items_.data() + count_; }
    const Item* begin() const { return items_.data(); }
    const Item* end() const { return items_.data() + count_; }

  private:
    std::array<Item, Room> items_{};
    std::size_t count_ = 0;
};

}  // namespace ulid
