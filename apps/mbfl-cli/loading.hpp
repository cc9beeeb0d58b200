// From what a request names to what the library takes.
#pragma once

#include "request.hpp"

namespace cli {

bool is_there(const std::filesystem::path& path);

/// The files that a request is about.
mbfl::Case case_of(const Request& request);

/// `source` is a file, "-" for stdin, or else JSON itself.
mbfl::Input load_input(const std::filesystem::path& source);

/// A case, loaded but for its inputs.
class LoadedCase {
 public:
  LoadedCase(mbfl::Case case_files, const Request& request);

  /// Throws `mbfl::Error` if there is none.
  [[nodiscard]] const mbfl::Oracle& required_oracle() const;
  /// The input that the request names, or else all that the case has, the failing ones first.
  [[nodiscard]] std::vector<mbfl::Input> inputs() const;
  /// The input that the request names or the case's input file holds, or else a failing one that a search finds.
  /// The time that the search takes comes off `options`.
  mbfl::Input failing_input();

  const mbfl::Case files;
  const mbfl::Program program;
  const std::optional<mbfl::Oracle> oracle;
  mbfl::Options options;  ///< The request's, with the case's grammar.

 private:
  bool has_named_input_;
};

}  // namespace cli
