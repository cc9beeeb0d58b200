#include "loading.hpp"
#include "output.hpp"
#include "terminal.hpp"

namespace cli {
namespace {

mbfl::Specification specification_for(const Request& request) {
  ProgressBar bar;
  if (!request.test_command.empty()) {
    const mbfl::TestSuite suite{
        .command = request.test_command, .selection = request.selection, .isolation = request.isolation};
    return mbfl::infer(bar.watching(suite), request.inference, bar.watching(request.options));
  }
  const LoadedCase loaded(case_of(request), request);
  return mbfl::infer(loaded.program, loaded.inputs(), request.inference, bar.watching(loaded.options));
}

}  // namespace

ExitStatus infer_command(const Request& request) {
  const mbfl::Specification specification = specification_for(request);
  Request printing = request;
  if (!request.output.empty() && !request.output.ends_with(".json")) {
    write_file(request.output, mbfl::checks_module(specification, request.output));
    if (request.output == "-") return success;
    printing.output.clear();
  }
  if (!printing.output.empty()) printing.report.format = "json";
  deliver(printing, mbfl::report(specification, printing.report));
  return success;
}

}  // namespace cli
