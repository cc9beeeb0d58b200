#pragma once

#include <string>
#include <vector>

namespace mbfl {

/// Text in a wrong output, and what stands in its place in the right one.
struct Correction {
  std::string wrong;
  std::string right;

  bool operator==(const Correction&) const = default;
};

/// What the right outputs of failing tests tell of code that is missing.
struct Hints {
  std::vector<Correction> corrections;
  std::string missing_throw;     ///< A statement that throws the error that most of them expect, if they expect one.
  std::string expected_value{};  ///< A literal that a project's test compares with, if there is one.
};

/// `outputs` has, for each failing test, the whole of what the program gives and of what it should.
Hints hints_from(const std::vector<Correction>& outputs);

}  // namespace mbfl
