#include "loading.hpp"
#include "output.hpp"
#include "ranking.hpp"
#include "terminal.hpp"

namespace cli {
namespace {

mbfl::Result localize_case(LoadedCase& loaded) {
  ProgressBar bar;
  loaded.options = bar.watching(loaded.options);
  const mbfl::Input input = loaded.failing_input();
  return mbfl::localize(loaded.program, loaded.required_oracle(), input, loaded.options);
}

}  // namespace

ExitStatus localize_command(const Request& request) {
  LoadedCase loaded(case_of(request), request);
  const auto fault = is_there(loaded.files.fault) ? mbfl::read_fault(loaded.files.fault) : std::vector<int>();
  const mbfl::Result result = localize_case(loaded);
  deliver_result(request, result,
                 fault.empty() ? std::nullopt : std::optional(mbfl::grade(result, loaded.files.program, fault)));
  if (const std::string& path = request.emitted_test; !path.empty())
    write_file(path, mbfl::regression_test(loaded.program, loaded.required_oracle(), result.reduced, path));
  return success;
}

}  // namespace cli
