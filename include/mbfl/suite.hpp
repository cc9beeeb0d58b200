#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "mbfl/options.hpp"
#include "mbfl/program.hpp"
#include "mbfl/result.hpp"

namespace mbfl {

/// A project's own tests.
struct TestSuite {
  /// What runs them, such as {"npm", "test"}. No shell reads it.
  std::vector<std::string> command;
  /// Where the command is run. It is only read: the tests run in a copy.
  std::filesystem::path folder = ".";
  FileSelection selection{};
  /// If given, only the failing tests whose name holds this text, or matches it as a regular expression, count.
  std::string test_pattern{};
  /// Gets the ranking by Ochiai, on the calling thread, after the first test run and before any mutant.
  std::function<void(const Result&)> on_spectrum{};
};

/// Ranks the lines of the source files that the tests load. Mutated code runs with the caller's rights.
/// Throws `Error` if the tests cannot be run or none fails, and `Cancelled` if it is stopped during their first run.
Result localize(const TestSuite& suite, const Options& options = {});

}  // namespace mbfl
