#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "mbfl/options.hpp"
#include "mbfl/program.hpp"
#include "mbfl/result.hpp"

namespace mbfl {

/// How mutated code is kept from doing harm.
struct Isolation {
  /// Whether to run the tests in a sandbox, where the system allows one. Otherwise they run in copies of the project.
  bool sandbox = true;
  /// Whether they may get the host's network, if they fail without it. If not, the lack of a sandbox is an error.
  bool host_network = true;
  /// Files and folders outside the project that the tests, and so the mutants, may really change.
  std::vector<std::filesystem::path> writable_paths{};
};

/// A project's own tests.
struct TestSuite {
  /// What runs them, such as {"npm", "test"}. No shell reads it.
  std::vector<std::string> command;
  /// Where the command is run. It is only read.
  std::filesystem::path folder = ".";
  FileSelection selection{};
  /// If given, only the failing tests whose name holds this text, or matches it as a regular expression, count.
  std::string test_pattern{};
  /// Gets the ranking by Ochiai, on the calling thread, after the first test run and before the search.
  std::function<void(const Result&)> on_spectrum{};
  Isolation isolation{};
  /// Gets each note about isolation, such as that there is no sandbox, on the calling thread and before any mutant
  /// that it concerns.
  std::function<void(const std::string&)> on_notice{};
  /// Whether the time limit leaves out the tests' own time. It then grows by four times what their first run takes.
  bool scales_time_limit = false;
  /// Whether to look in git for a recent version on which the failing tests pass, and for the change that broke them.
  bool uses_history = true;
  /// If given, the only revision that is tried for that.
  std::string since{};
};

/// Ranks the lines of the source files that the tests load.
/// Throws `Error` if the tests cannot be run or none fails, and `Cancelled` if it is stopped during their first run.
Result localize(const TestSuite& suite, const Options& options = {});

}  // namespace mbfl
