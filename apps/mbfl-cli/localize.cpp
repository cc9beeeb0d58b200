#include "output.hpp"
#include "ranking.hpp"
#include "subject.hpp"
#include "terminal.hpp"

namespace cli {

ExitStatus localize_command(const Request& request) {
  const mbfl::Case files = case_of(request);
  const Subject subject(files, request);
  std::error_code ignored;
  const auto fault = std::filesystem::exists(files.fault, ignored) ? mbfl::read_fault(files.fault) : std::vector<int>();

  const mbfl::Result result =
      mbfl::localize(subject.program, subject.oracle, subject.input, ProgressBar().watching(request.options));

  deliver_result(request, result, fault.empty() ? std::nullopt : std::optional(mbfl::grade(result, fault)));
  if (const std::string& path = request.emitted_test; !path.empty())
    write_file(path, mbfl::regression_test(subject.program, subject.oracle, result.reduced, path));
  return success;
}

}  // namespace cli
