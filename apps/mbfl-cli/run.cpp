#include "output.hpp"
#include "subject.hpp"

namespace cli {

ExitStatus run_command(const Request& request) {
  const Subject subject(case_of(request), request);
  const mbfl::Comparison comparison = mbfl::compare(subject.program, subject.oracle, subject.input, request.options);
  print_notes(request, comparison.notes);
  deliver(request, mbfl::report(comparison, request.report));
  return request.exit_code && !comparison.agree() ? disagreement : success;
}

}  // namespace cli
