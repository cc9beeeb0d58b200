#pragma once

#include <stdexcept>
#include <string>

namespace mbfl {

/// Unusable input or a wrong call. `what()` reads "file:line: cause", less the parts that do not apply.
class Error : public std::runtime_error {
 public:
  explicit Error(const std::string& cause) : std::runtime_error(cause) {}
  Error(const std::string& file, const std::string& cause) : Error(file + ": " + cause) {}
  Error(const std::string& file, int line, const std::string& cause)
      : Error(file + ":" + std::to_string(line), cause) {}
};

/// A search for a failing input found none.
class NoFailure : public Error {
 public:
  using Error::Error;
};

/// A call was stopped through `Options::stop` before it had anything to return.
class Cancelled : public std::runtime_error {
 public:
  Cancelled() : std::runtime_error("cancelled") {}
};

}  // namespace mbfl
