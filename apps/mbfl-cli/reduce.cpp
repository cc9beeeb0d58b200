#include "output.hpp"
#include "subject.hpp"
#include "terminal.hpp"

namespace cli {

ExitStatus reduce_command(const Request& request) {
  const Subject subject(case_of(request), request);
  const mbfl::Comparison reduced =
      mbfl::reduce(subject.program, subject.oracle, subject.input, ProgressBar().watching(request.options));
  print_notes(request, reduced.notes);
  // As text it is the bare input, ready to be saved and used.
  const bool bare = request.report.format == mbfl::Format::text;
  deliver(request, bare ? mbfl::printable(reduced.input.json()) + "\n" : mbfl::report(reduced, request.report));
  return success;
}

}  // namespace cli
