// Which tests are run again before any mutant.
#pragma once

#include "testbench/project/survey.hpp"
#include "testbench/test_bench.hpp"

namespace mbfl::suite {

struct VettingScope {
  TestList judged;
  TestList observed;  ///< Their values tell what mutants can be made.
};

VettingScope all_tests_of(const Survey& survey);
/// Those that a search for repairs rests on from its start.
VettingScope needed_tests_of(const Survey& survey);

}  // namespace mbfl::suite
