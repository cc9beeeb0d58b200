// Folders of cases as a benchmark for any debugging tool.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "mbfl/cases.hpp"
#include "mbfl/input.hpp"

namespace mbfl {

struct InitialInputs {
  std::vector<Input> passing;
  std::vector<Input> failing;
};

/// What a case's inputs file holds, with its one failing input, if it has that file, first. Throws `Error` if one is
/// malformed.
InitialInputs read_inputs(const Case& files);

/// A program in one or more faulty versions, which share an oracle, a grammar and inputs.
struct Subject {
  std::string name;
  std::vector<Case> versions;
  InitialInputs inputs;
};

/// The subjects directly in `folder`, by name. Throws `Error` if there is none.
std::vector<Subject> find_subjects(const std::filesystem::path& folder);

}  // namespace mbfl
