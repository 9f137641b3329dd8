#pragma once

#include "pg/server/postgres_api.hpp"

namespace ulid {

// The length of a unit of date_trunc(), if it has such a unit.
std::optional<Interval> length_of_unit(std::string_view unit);

}  // namespace ulid
