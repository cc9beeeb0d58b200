// What a search of history needs of whatever runs the tests.
#pragma once

#include "platform/file_state.hpp"
#include "testbench/test_bench.hpp"

namespace mbfl {

struct Confirmation {
  std::vector<Kill> kills;
  bool compiles = true;  ///< If not, the kills are those without a check of types.
};

/// Runs today's tests on other versions of the project. Any call that runs tests may throw `Interrupted`.
class VersionRunner {
 public:
  VersionRunner() = default;
  VersionRunner(const VersionRunner&) = delete;
  VersionRunner& operator=(const VersionRunner&) = delete;
  virtual ~VersionRunner() = default;

  /// For each version, and by test, what it does. A test that is not asked for, or does not get to run, is untried.
  virtual std::vector<std::vector<Kill>> run(std::span<const FileStates> versions, const TestList& tests) = 0;
  /// The same for one version, run the way the user would.
  virtual Confirmation confirm(const FileStates& version, const TestList& tests) = 0;
  /// By mutant, whether it seems to make the failing test pass. This is quick, and may miss some.
  virtual std::vector<bool> screen(const std::vector<Mutant>& mutants, std::size_t test) = 0;
};

}  // namespace mbfl
