// Windows of time: those that a CHECK of id_time_within() allows, and those that cover a list.
#pragma once

#include "core/ids/windows.hpp"
#include "pg/planner/catalog/type_facts.hpp"
#include "pg/server/lists.hpp"
#include "pg/types/time_within.hpp"

namespace ulid {

// Where the tied column lies in a row with that id, or in one whose id is at least or at most that.
Window tied_window(const TypeFacts& type, Datum id, bool is_equal, const Tie& tie);

// Windows in order, and at most so many, that cover all of these. It changes them in place.
Span<Window> covering_windows(Span<Window> windows, std::size_t most);

// The same for an array of timestamps, of either type.
Span<Window> windows_of_times(Datum array, std::size_t most);

}  // namespace ulid
