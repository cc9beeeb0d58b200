#pragma once

#include <cstdint>

#include "instrument/probes.hpp"

namespace mbfl {

struct Effort {
  std::int64_t mutants = 0;
  std::int64_t invalid = 0;  ///< Mutants that did not compile.
  std::int64_t pairs = 0;    ///< Mutant-test outcomes decided.
  std::int64_t runs = 0;
  std::int64_t timeouts = 0;  ///< Of those runs.
  Steps work = 0;             ///< Steps, and compiling counted in steps. The same on every machine.

  Effort& operator+=(const Effort& other) {
    mutants += other.mutants;
    invalid += other.invalid;
    pairs += other.pairs;
    runs += other.runs;
    timeouts += other.timeouts;
    work += other.work;
    return *this;
  }
};

}  // namespace mbfl
