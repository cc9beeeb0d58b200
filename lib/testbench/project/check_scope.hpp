// Which tests are run again before any mutant.
#pragma once

#include "testbench/project/baseline.hpp"
#include "testbench/project/replayer.hpp"

namespace mbfl::suite {

struct CheckScope {
  TestList judged;
  TestList observed;  ///< Their values tell what mutants can be made.
};

CheckScope all_tests_of(const Baseline& baseline);
/// Those that a search for repairs rests on from its start.
CheckScope needed_tests_of(const Baseline& baseline);

}  // namespace mbfl::suite
