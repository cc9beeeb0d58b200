#include "loading.hpp"
#include "output.hpp"

namespace cli {

ExitStatus mutants_command(const Request& request) {
  const mbfl::Case files = case_of(request);
  const auto program = mbfl::Program::from_file(files.program, request.entry, request.selection);
  mbfl::MutantOptions options{.wide = request.wide};
  if (!request.input.empty() || is_there(files.input)) options.example = load_input(files.input);
  deliver(request, request.mutant_id.empty()
                       ? mbfl::report(mbfl::list_mutants(program, options), request.report)
                       : mbfl::report(mbfl::show_mutant(program, request.mutant_id, options), request.report));
  return success;
}

}  // namespace cli
