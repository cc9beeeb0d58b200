#include "loading.hpp"
#include "output.hpp"

namespace cli {

ExitStatus run_command(const Request& request) {
  const LoadedCase loaded(case_of(request), request);
  const mbfl::Oracle& oracle = loaded.required_oracle();
  const std::vector<mbfl::Input> inputs = loaded.inputs();
  const mbfl::Input input = inputs.empty() ? load_input(loaded.files.input, request.options.stop) : inputs.front();
  const mbfl::Comparison comparison = mbfl::compare(loaded.program, oracle, input, loaded.options);
  print_notes(request, comparison.notes);
  deliver(request, mbfl::report(comparison, request.report));
  return request.exit_code && !comparison.agree() ? disagreement : success;
}

}  // namespace cli
