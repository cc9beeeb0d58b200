#pragma once

#include "request.hpp"

namespace cli {

/// The files that a request is about.
mbfl::Case case_of(const Request& request);

/// `source` is a file, "-" for stdin, or else JSON itself.
mbfl::Input load_input(const std::filesystem::path& source);

/// A case, loaded.
struct Subject {
  Subject(const mbfl::Case& files, const Request& request);

  mbfl::Program program;
  mbfl::Oracle oracle;
  mbfl::Input input;
};

}  // namespace cli
