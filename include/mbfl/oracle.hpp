#pragma once

#include <concepts>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <type_traits>
#include <utility>

#include "mbfl/input.hpp"
#include "mbfl/program.hpp"

namespace mbfl {

class Authority;

/// The right output for any input. The localizer can call it and nothing else.
/// Cheap to copy and safe to share between threads.
class Oracle {
 public:
  /// Returns the output as text: the value as Node's `util.inspect` prints it, "throw: Name: message", or "timeout"
  /// for an input on which it has no answer.
  using Function = std::function<std::string(const Input&)>;

  /// The correct program. Throws `Error` as `Program::from_file` does, or if no engine can run it.
  static Oracle from_file(const std::filesystem::path& path, const std::string& entry = {});
  static Oracle from_program(const Program& correct);

  /// Any callable. Calls may come from any thread, but one at a time. What it throws reaches the caller of `localize`.
  template <typename Callable>
  requires std::is_invocable_r_v<std::string, Callable&, const Input&> Oracle(Callable callable)
      : Oracle(from_function(std::move(callable))) {}

 private:
  explicit Oracle(std::shared_ptr<const Authority> authority) : authority_(std::move(authority)) {}
  static Oracle from_function(Function function);
  friend const Authority& authority_of(const Oracle& oracle);

  std::shared_ptr<const Authority> authority_;
};

}  // namespace mbfl
