// The server's lists and arrays in range-based loops. The list must not grow meanwhile.
#pragma once

#include "pg/server/postgres_api.hpp"

namespace ulid {

template <class Item>
struct Span {
    Item* items;
    std::size_t count;

    Item* begin() const { return items; }
    Item* end() const { return items + count; }
};

// The tag that each item must have, in a list of these. Node, Expr and Path stand for many.
template <class Pointee>
inline constexpr NodeTag kTagOf = T_Invalid;

#define HAS_TAG(Kind) \
    template <>       \
    inline constexpr NodeTag kTagOf<Kind> = T_##Kind
HAS_TAG(AlterTableCmd);
HAS_TAG(EquivalenceClass);
HAS_TAG(EquivalenceMember);
HAS_TAG(IndexClause);
HAS_TAG(IndexOptInfo);
HAS_TAG(List);
HAS_TAG(ParamPathInfo);
HAS_TAG(PathKey);
HAS_TAG(RangeTblEntry);
HAS_TAG(RestrictInfo);
#undef HAS_TAG

// As castNode() does, this checks the tag on a server with assertions.
template <class Pointee>
Pointee* item_as(void* item) {
    Assert(kTagOf<Pointee> == T_Invalid || item == nullptr || nodeTag(item) == kTagOf<Pointee>);
    return static_cast<Pointee*>(item);
}

template <class Pointee>
Pointee* item_at(const List* list, int index) {
    return item_as<Pointee>(list_nth(list, index));
}

template <class Item>
class ListItems {
  public:
    struct Iterator {
        const ListCell* cell;

        Item operator*() const {
            if constexpr (std::is_pointer_v<Item>) {
                return item_as<std::remove_pointer_t<Item>>(cell->ptr_value);
            } else {
                return cell->oid_value;
            }
        }
        void operator++() { ++cell; }
        bool operator!=(Iterator other) const { return cell != other.cell; }
    };

    explicit ListItems(const List* list) : first_(list_head(list)), count_(list_length(list)) {}

    Iterator begin() const { return {first_}; }
    Iterator end() const { return {first_ + count_}; }

  private:
    const ListCell* first_;
    int count_;
};

template <class Pointee>
ListItems<Pointee*> each(const List* list) {
    return ListItems<Pointee*>{list};
}

inline ListItems<Oid> each_oid(const List* list) { return ListItems<Oid>{list}; }

// A copy in the current memory context, as for a list.
template <class Item>
Item* boxed(const Item& item) {
    return static_cast<Item*>(std::memcpy(palloc(sizeof item), &item, sizeof item));
}

}  // namespace ulid
