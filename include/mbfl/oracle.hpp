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

class OracleBackend;

/// Tells right outputs from wrong ones. The localizer can call it and nothing else.
/// Cheap to copy and safe to share between threads.
class Oracle {
 public:
  /// Returns the output as text: the value as Node's `util.inspect` prints it, "throw: Name: message", or "timeout"
  /// for an input on which it has no answer.
  using Function = std::function<std::string(const Input&)>;

  /// The correct program. Throws `Error` as `Program::from_file` does.
  static Oracle from_file(const std::filesystem::path& path, const std::string& entry = {});
  static Oracle from_program(const Program& correct);
  /// `program` as git has it at `revision`. The repository is only read. What has changed since is evidence.
  static Oracle from_revision(const Program& program, const std::string& revision);
  /// A shell command. For each line that it reads, a JSON array of arguments, it writes a line: the result as JSON,
  /// "throw: Name: message", or "undefined" if it has no answer. Each thread starts its own.
  static Oracle from_command(const std::string& command);
  /// The entry point of `check` is called with the arguments, the result and whether that was thrown. It returns
  /// true for a right result, false for a wrong one, and undefined if it cannot tell. It needs Node.js.
  /// A module from `checks_module` is taken for its conditions, here and by `from_program`.
  static Oracle from_check(const Program& check);
  /// A run is wrong if it hangs or ends with an error that the engine raised.
  static Oracle no_crash();
  /// The right result for the failing input alone. Throws `Error`, calling the text `name`, unless it is JSON.
  static Oracle expecting(std::string_view json, const std::string& name = "the expected result");

  /// Any callable. Calls may come from any thread, but one at a time. What it throws reaches the caller of `localize`.
  template <typename Callable>
  requires std::is_invocable_r_v<std::string, Callable&, const Input&> Oracle(Callable callable)
      : Oracle(from_function(std::move(callable))) {}

 private:
  explicit Oracle(std::shared_ptr<const OracleBackend> backend) : backend_(std::move(backend)) {}
  static Oracle from_function(Function function);
  friend const OracleBackend& backend_of(const Oracle& oracle);
  friend Oracle oracle_of(std::shared_ptr<const OracleBackend> backend);

  std::shared_ptr<const OracleBackend> backend_;
};

}  // namespace mbfl
