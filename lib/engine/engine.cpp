#include "engine/engine.hpp"

#include "base/inspect.hpp"

namespace mbfl {

Run printed(Run run, Printing printing) {
  try {
    if (run.ending == Ending::returned && printing == Printing::inspected_json)
      run.output = inspect_json(run.output, "result");
    return run;
  } catch (const Error&) {
    return Run::timeout(run.steps);  // It nests too deeply.
  }
}

void throw_refusal(const Codebase& code, const Run& run) {
  std::string place = code.module_or_main(run.error_module).file->name();
  if (run.error_line > 0) place += ":" + std::to_string(run.error_line);
  if (run.ending == Ending::unsupported) throw NeedsNode(place, run.output);
  throw Error(place, run.output);
}

}  // namespace mbfl
