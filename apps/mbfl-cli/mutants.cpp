#include "loading.hpp"
#include "output.hpp"

namespace cli {

ExitStatus mutants_command(const Request& request) {
  const mbfl::Case files = case_of(request);
  const mbfl::Program program = load_program(files.program, request);
  mbfl::MutantOptions wanted{.wide = request.wide};
  if (!request.input.empty() || is_there(files.input)) wanted.example = load_input(files.input, request.options.stop);
  deliver(request,
          request.mutant_id.empty()
              ? mbfl::report(mbfl::list_mutants(program, wanted, request.options), request.report)
              : mbfl::report(mbfl::show_mutant(program, request.mutant_id, wanted, request.options), request.report));
  return success;
}

}  // namespace cli
