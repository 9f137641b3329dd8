#pragma once

#include "pg/server/postgres_api.hpp"

namespace ulid {

// Measures by the steady clock, since the real one may step back, or stand still.
class Stopwatch {
  public:
    Stopwatch() { INSTR_TIME_SET_CURRENT(start_); }

    std::int64_t millis() const {
        instr_time passed;
        INSTR_TIME_SET_CURRENT(passed);
        INSTR_TIME_SUBTRACT(passed, start_);
        return static_cast<std::int64_t>(INSTR_TIME_GET_MILLISEC(passed));
    }

  private:
    instr_time start_{};
};

}  // namespace ulid
