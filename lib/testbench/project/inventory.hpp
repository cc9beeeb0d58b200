// Which of a project's files are sources, which are tests, and which cannot be ranked.
#pragma once

#include <map>
#include <mbfl/program.hpp>

#include "testbench/project/project.hpp"

namespace mbfl::suite {

/// Why each file is not ranked, by its name.
using Reasons = std::map<std::string, std::string>;

struct Inventory {
  std::vector<std::string> sources;
  std::vector<std::string> typescript;  ///< The sources and tests that a compiler may check.
  Reasons unranked;                     ///< Code that is no test's, and is no source either.
};

/// `names` are all the project's files, in order.
Inventory take_inventory(const std::vector<std::string>& names, const Project& project, const FileSelection& selection);

/// Whether its name marks it as a test, or as data or a snapshot of one.
bool is_named_as_test(const std::string& name);

/// Whether the file is one of `test_files`, or shares a folder such as `tests` with one.
bool belongs_to_tests(const std::string& name, const std::vector<std::string>& test_files);

}  // namespace mbfl::suite
