#include "loading.hpp"
#include "output.hpp"
#include "terminal.hpp"

namespace cli {

ExitStatus reduce_command(const Request& request) {
  LoadedCase loaded(case_of(request), request);
  const mbfl::Input input = loaded.failing_input();
  const mbfl::Comparison reduced =
      mbfl::reduce(loaded.program, loaded.required_oracle(), input, ProgressBar().watching(loaded.options));
  print_notes(request, reduced.notes);
  // As text it is the bare input, ready to be saved and used.
  const bool bare = request.report.format == "text";
  deliver(request, bare ? mbfl::printable(reduced.input.json()) + "\n" : mbfl::report(reduced, request.report));
  return success;
}

}  // namespace cli
