#include "loading.hpp"
#include "output.hpp"
#include "terminal.hpp"

namespace cli {

ExitStatus fuzz_command(const Request& request) {
  const LoadedCase loaded(case_of(request), request);
  if (!loaded.options.grammar) throw mbfl::Error(loaded.files.grammar, "no such file; name a grammar with --grammar");
  const mbfl::Samples samples = mbfl::fuzz(loaded.program, loaded.oracle, *loaded.options.grammar, request.count,
                                           ProgressBar().watching(loaded.options));
  deliver(request, mbfl::report(samples, request.report));
  return success;
}

}  // namespace cli
