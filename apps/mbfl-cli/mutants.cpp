#include "loading.hpp"
#include "output.hpp"

namespace cli {

ExitStatus mutants_command(const Request& request) {
  const LoadedCase loaded(case_of(request), request);
  mbfl::MutantOptions wanted{.wide = request.wide};
  if (!request.input.empty() || is_there(loaded.files.input))
    wanted.example = load_input(loaded.files.input, request.options.stop);
  deliver(request, request.mutant_id.empty()
                       ? mbfl::report(mbfl::list_mutants(loaded.program, wanted, loaded.options), request.report)
                       : mbfl::report(mbfl::show_mutant(loaded.program, request.mutant_id, wanted, loaded.options),
                                      request.report));
  return success;
}

}  // namespace cli
